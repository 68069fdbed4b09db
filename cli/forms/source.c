#include "forms/source.h"

#include "forms/faults.h"
#include "io/progress.h"
#include "support/pages.h"
#include "text/strings.h"

static bool read_array(struct source *source) {
    enum form from = source->slice.settings->from;
    if (!form_table[from].is_list)
        return fail_at(&source->input, NULL,
                       "a .npy file holds a list of numbers, and cannot be read with --from %s",
                       form_names[from]);
    return read_npy_numbers(&source->input, 1, &source->array);
}

bool source_open(struct source *source, pk_context *context, const struct form_settings *settings,
                 const char *path) {
    *source = (struct source){.slice = {context, settings}};
    if (!require_form_limit(settings->to, settings->size) ||
        !require_form_limit(settings->from, settings->size) || !input_open(&source->input, path))
        return false;
    source->slice.input = &source->input;
    return !is_npy(source->input.text) || read_array(source);
}

/* An empty input more often comes from a program that failed than from a list of no items. */
bool source_require_content(const struct source *source) {
    const struct form_settings *settings = source->slice.settings;
    if (trimmed(source->input.text).size > 0 || (settings->has_size && settings->size == 0))
        return true;
    fail_at(&source->input, NULL, "the input is empty; expected a permutation");
    return !settings->has_size && explain("If it has no items, add --size 0.");
}

bool source_parse(struct source *source) {
    enum form from = source->slice.settings->from;
    if (source->array.data)
        source->slice.run = npy_row(&source->array, 0);
    else
        source->slice.text = trimmed(source->input.text);
    if (!form_table[from].parse(&source->slice, &source->draft))
        return false;
    source->n = source->draft.n;
    source->form = list_form(from);
    source->values = source->draft.values;
    source->is_checked = !form_table[from].is_list;
    return require_form_limit(source->slice.settings->to, source->n);
}

static bool build(struct source *source) {
    source->draft.n = source->n;
    bool ok = source_prepare_result(source) && form_table[source->slice.settings->from].build(
                                                   &source->slice, &source->draft, source->result);
    cycles_free(&source->draft.cycles);
    source->values = source->result;
    source->result = NULL;
    return ok;
}

typedef pk_status conversion_fn(pk_context *context, const uint32_t *in, size_t n, uint32_t *out);

static conversion_fn *conversion(enum form from, enum form to) {
    if (from == FORM_ONE_LINE)
        return to == FORM_LEHMER ? pk_to_lehmer : pk_to_inversion_table;
    if (to == FORM_ONE_LINE)
        return from == FORM_LEHMER ? pk_from_lehmer : pk_from_inversion_table;
    return from == FORM_LEHMER ? pk_lehmer_to_inversion_table : pk_inversion_table_to_lehmer;
}

bool source_convert(struct source *source, enum form form) {
    if (!source->values && !build(source))
        return false;
    if (source->form == form)
        return true;
    conversion_fn *convert = conversion(source->form, form);
    source->form = form;
    progress_stage("converting");
    return source_prepare_result(source) &&
           source_replace(
               source, convert(source->slice.context, source->values, source->n, source->result));
}

bool source_prepare_result(struct source *source) {
    source->result = pk_pages_new(source->n, sizeof *source->result);
    return source->result || fail_no_memory();
}

bool source_replace(struct source *source, pk_status status) {
    if (!source_accept(source, status))
        return false;
    pk_pages_free(source->values);
    source->values = source->result;
    source->result = NULL;
    return true;
}

bool source_accept(struct source *source, pk_status status) {
    if (status == PK_OUT_OF_RANGE || status == PK_REPEATED)
        return fail_bad_entry(&source->slice, source->values, source->n, status);
    source->is_checked |= status == PK_OK;
    return succeeded(status);
}

bool source_check(struct source *source) {
    enum form form = source->form;
    if (source->is_checked)
        return true;
    if (is_code(form))
        return source_convert(source, FORM_ONE_LINE) && source_convert(source, form);
    progress_stage("checking");
    return source_accept(source, pk_validate(source->slice.context, source->values, source->n));
}

bool source_close(struct source *source, bool ok) {
    return (!source->slice.input || input_close(&source->input)) && ok;
}

void source_free(struct source *source) {
    cycles_free(&source->draft.cycles);
    pk_pages_free(source->values);
    pk_pages_free(source->result);
}
