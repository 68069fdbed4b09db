#include "perms/forms/source.h"

#include "io/lines.h"
#include "perms/forms/gap_list.h"
#include "perms/forms/line_input.h"
#include "support/bits.h"
#include "support/pages.h"

static bool read_array(struct source *source) {
    const struct form_settings *settings = source->excerpt.settings;
    if (!form_table[settings->from].is_list)
        return fail_at(&source->input, NULL,
                       "a .npy file holds a list of numbers, and cannot be read with --from %s",
                       form_names[settings->from]);
    if (read_npy_numbers(&source->input, settings->is_each ? 2 : 1, &source->array))
        return true;
    return settings->offers_each && source->array.shape.axes == 2 &&
           explain("If each row is a permutation, add --each.");
}

/* A line without numbers is a permutation only where that is the size asked for. */
static bool skips_blank_lines(const struct form_settings *settings) {
    return settings->is_each && !(settings->has_size && settings->size == 0);
}

/* The blank lines that joining leaves are not the user's. */
static void pass_blank_lines(struct source *source) {
    const char *first = source->rest.data;
    const char *end = end_of(source->rest);
    if (skips_blank_lines(source->excerpt.settings))
        source->rest = between(skip_blank_lines(first, end, COMMAS), end);
    if (source->rest.data == first || source->rest.size == 0 || source->has_warned_of_blank_line ||
        source->joined_text)
        return;
    source->has_warned_of_blank_line = true;
    warn_at(&source->input, first, "blank lines are left out, and give no line of the result");
    explain("Remove them, or write [] for a permutation of no items.");
}

static bool takes_gap_lists(const struct form_settings *settings) {
    return settings->is_each && settings->from == FORM_GAP;
}

static void advance_to_content(struct source *source) {
    while (source->members.size == 0) {
        pass_blank_lines(source);
        if (!takes_gap_lists(source->excerpt.settings) ||
            !take_gap_list(&source->rest, &source->members))
            return;
    }
}

void source_rewind(struct source *source) {
    source->taken = 0;
    source->rest = source->input.text;
    source->members = (pk_string){0};
    advance_to_content(source);
}

bool source_open(struct source *source, pk_context *context, const struct form_settings *settings,
                 const char *path) {
    *source = (struct source){.excerpt = {.context = context, .settings = settings},
                              .stream = {.has_gap_lists = takes_gap_lists(settings)}};
    if (!require_form_limit(settings->to, settings->size) ||
        !require_form_limit(settings->from, settings->size) ||
        !(settings->is_one_pass ? line_stream_open(&source->stream, &source->input, path)
                                : input_open(&source->input, path)))
        return false;
    source->excerpt.input = &source->input;
    if (is_npy(source->input.text) ? !read_array(source)
                                   : !join_continued_lines(&source->input, &source->joined_text))
        return false;
    source_rewind(source);
    return true;
}

bool source_refill(struct source *source) {
    bool ok = line_stream_advance(&source->stream, &source->input);
    pk_pages_free(source->joined_text);
    source->joined_text = NULL;
    if (!ok || !join_continued_lines(&source->input, &source->joined_text))
        return false;
    source_rewind(source);
    return true;
}

/* An empty input more often comes from a program that failed than from a list of no items. */
bool source_require_content(const struct source *source) {
    const struct form_settings *settings = source->excerpt.settings;
    if (source->members.data || trimmed(source->rest).size > 0 ||
        (settings->has_size && settings->size == 0))
        return true;
    fail_at(&source->input, NULL, "the input is empty; expected a permutation");
    return !settings->has_size && explain("If it has no items, add --size 0.");
}

bool source_has_more(const struct source *source) {
    if (source->array.shape.axes == 2)
        return source->taken < source->array.shape.lengths[0];
    if (source->array.data || !source->excerpt.settings->is_each)
        return source->taken == 0;
    return source->members.size > 0 || source->rest.size > 0;
}

static void take_excerpt(struct source *source) {
    if (source->array.data) {
        source->excerpt.run = npy_row(&source->array, source->taken);
    } else if (source->excerpt.settings->is_each) {
        source->excerpt.text = source->members.size > 0 ? take_gap_member(&source->members)
                                                        : trimmed(take_line(&source->rest));
        advance_to_content(source);
    } else {
        source->excerpt.text = trimmed(source->rest);
    }
    source->taken++;
}

struct phrase source_place(const struct source *source) {
    const struct form_settings *settings = source->excerpt.settings;
    struct phrase place = source->input.name;
    if (source->array.shape.axes == 2)
        phrase_add(&place, ", row %zu", source->taken - 1 + settings->base);
    else if (settings->is_each && !source->array.data)
        phrase_add(&place, ":%zu", input_line_of(&source->input, source->excerpt.text.data));
    return place;
}

/* For a message that has no line of its own. */
static bool explain_place(const struct source *source) {
    return source->excerpt.settings->is_each &&
           explain("This is in %s.", source_place(source).text);
}

bool source_parse(struct source *source) {
    const struct form_settings *settings = source->excerpt.settings;
    const struct form_methods *methods = &form_table[settings->from];
    take_excerpt(source);
    if (!methods->parse(&source->excerpt, &source->parsed))
        return false;
    source->n = source->parsed.n;
    source->form = list_form(settings->from);
    source->values = methods->is_list && !source->array.data ? source->parsed.list.values : NULL;
    source->is_checked = !methods->is_list;
    return require_form_limit(settings->to, source->n) || explain_place(source);
}

static bool build(struct source *source) {
    struct parsed *parsed = &source->parsed;
    parsed->n = source->n;
    if (!buffer_reserve(&parsed->list, parsed->n))
        return false;
    source->values = parsed->list.values;
    bool ok =
        form_table[source->excerpt.settings->from].build(&source->excerpt, parsed, source->values);
    cycles_free(&parsed->cycles);
    return ok;
}

bool source_convert(struct source *source, enum form form) {
    if (!source->values && !build(source))
        return false;
    if (source->form == form)
        return true;
    conversion_fn *convert = list_conversion(source->form, form);
    source->form = form;
    announce_stage(source->excerpt.settings, "converting");
    return source_prepare_result(source) &&
           source_replace(source, convert(source->excerpt.context, source->values, source->n,
                                          source->result.values));
}

bool source_prepare_result(struct source *source) {
    return buffer_reserve(&source->result, source->n);
}

bool source_replace(struct source *source, pk_status status) {
    if (!source_accept(source, status))
        return false;
    struct buffer old = source->parsed.list;
    source->parsed.list = source->result;
    source->values = source->result.values;
    source->result = old;
    if (!source->excerpt.settings->is_each)
        buffer_free(&source->result);
    return true;
}

bool source_accept(struct source *source, pk_status status) {
    if (status == PK_OK)
        return source->is_checked = true;
    if (status != PK_OUT_OF_RANGE && status != PK_REPEATED)
        return succeeded(status);
    fail_bad_value(&source->excerpt, source->values, source->n, status);
    return source->array.data && explain_place(source);
}

bool source_check(struct source *source) {
    enum form form = source->form;
    if (source->is_checked)
        return true;
    if (is_code(form))
        return source_convert(source, FORM_ONE_LINE) && source_convert(source, form);
    announce_stage(source->excerpt.settings, "checking");
    return source_accept(source, pk_validate(source->excerpt.context, source->values, source->n));
}

/* Several lists in one file can fail in many ways, so the hint follows any failure. */
static void explain_several_lists(const struct source *source) {
    const struct form_settings *settings = source->excerpt.settings;
    if (settings->offers_each && form_table[settings->from].is_list && !source->array.data &&
        !source->parsed.has_warned && has_list_on_each_line(&source->excerpt))
        explain("If each line of %s is a permutation, add --each.", source->input.name.text);
}

bool source_close(struct source *source, bool ok) {
    if (!source->excerpt.input)
        return ok;
    if (!ok)
        explain_several_lists(source);
    pk_pages_free(source->joined_text);
    line_stream_free(&source->stream);
    return input_close(&source->input) && ok;
}

void source_free(struct source *source) {
    cycles_free(&source->parsed.cycles);
    buffer_free(&source->parsed.list);
    buffer_free(&source->result);
}

/* Ends the source, and leaves its values to the caller. */
static bool hand_over(struct source *source, bool ok, struct permutation *result) {
    *result = (struct permutation){0};
    ok = source_close(source, ok);
    if (ok) {
        *result = (struct permutation){source->values, source->n};
        source->parsed.list = (struct buffer){0};
    }
    source_free(source);
    return ok;
}

static bool build_and_check(struct source *source) {
    return source_convert(source, FORM_ONE_LINE) && source_check(source);
}

/* A list is checked at once, since its fault often explains a wrong size. */
bool begin_loading(struct source *source, pk_context *context, const struct form_settings *settings,
                   const char *path, size_t expected) {
    bool may_be_empty = expected == 0 && !settings->has_size;
    if (!source_open(source, context, settings, path) ||
        !(may_be_empty || source_require_content(source)) || !source_parse(source))
        return false;
    if (is_cycles(settings->from) && !settings->has_size)
        source->n = max_size(source->n, expected);
    return !form_table[settings->from].is_list || build_and_check(source);
}

bool finish_loading(struct source *source, bool ok, struct permutation *perm) {
    return hand_over(source, ok && build_and_check(source), perm);
}

bool load_permutation(pk_context *context, const struct form_settings *settings, const char *path,
                      struct permutation *perm) {
    struct source source;
    return finish_loading(&source, begin_loading(&source, context, settings, path, 1), perm);
}

bool load_positions(pk_context *context, const struct form_settings *settings, const char *path,
                    size_t rows, struct permutation *positions) {
    struct source source;
    bool ok = source_open(&source, context, settings, path) && source_require_content(&source) &&
              source_parse(&source) && source_convert(&source, FORM_ONE_LINE);
    for (size_t i = 0; ok && i < source.n; i++)
        ok = source.values[i] < rows || fail_bad_position(&source.excerpt, source.values, i, rows);
    return hand_over(&source, ok, positions);
}
