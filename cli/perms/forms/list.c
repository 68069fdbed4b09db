/* The forms that are lists of numbers: one-line and the two codes. First what to say of a faulty
 * list, then reading, then writing. */
#include "io/lines.h"
#include "perms/forms/form.h"
#include "support/pages.h"
#include "text/number_list.h"
#include "text/number_runs.h"

#include <inttypes.h>

struct list {
    const struct excerpt *excerpt;
    const uint32_t *values;
    size_t n;
    uint32_t base;
};

/* As the user knows it. */
struct entry {
    struct phrase text;
    size_t position;
    const char *at; /* NULL in a .npy file, which has no lines */
};

static struct entry find_entry(const struct list *list, size_t index) {
    size_t position = index + list->base;
    struct npy_run run = list->excerpt->run;
    if (run.array)
        return (struct entry){
            quote_text(show_npy_entry(run.array, run.first + index * run.step).text), position,
            NULL};
    pk_string word = number_list_entry(&(struct number_list){.text = list->excerpt->text}, index);
    return (struct entry){quote(word), position, word.data};
}

/* Whether the entries would be a code of `n` items, with zeros for any that they lack. */
static bool fits_a_code(const struct list *list, uint32_t base, size_t n) {
    for (size_t i = 0; i < list->n; i++)
        if ((uint32_t)(list->values[i] + base) >= n - i)
            return false;
    return true;
}

static bool fail_bad_code_entry(const struct list *list, size_t index) {
    struct entry entry = find_entry(list, index);
    size_t bound = list->n - 1 - index;
    fail_at(list->excerpt->input, entry.at,
            "position %zu holds %s, but its entry is at least 0 and at most %zu", entry.position,
            entry.text.text, bound);
    if (fits_a_code(list, 0, list->n + 1))
        explain("If the last entry is left out, as in SymPy's inversion vectors, append a 0.");
    if (list->excerpt->settings->from == FORM_LEHMER)
        return explain("An entry of a Lehmer code counts smaller values to the right, and this one "
                       "has %s to its right.",
                       counted(bound, "position").text);
    return explain("An entry of an inversion table counts greater values to the left, and this "
                   "one's value has %s above it.",
                   counted(bound, "value").text);
}

static bool fits_base_one(const struct list *list) {
    for (size_t i = 0; i < list->n; i++)
        if (list->values[i] < 1 || list->values[i] > list->n)
            return false;
    return true;
}

static bool starts_with_count(const struct list *list) {
    return list->n > 1 && list->values[0] + list->base == list->n - 1 &&
           pk_validate(NULL, list->values + 1, list->n - 1) == PK_OK;
}

bool explain_zero(void) {
    return explain("If the values count from 0, add --base 0.");
}

static bool explain_other_readings(const struct list *list, size_t index) {
    if (list->base == 1 && list->values[index] == PK_NONE) /* a 0 has wrapped */
        explain_zero();
    if (list->base == 0 && fits_base_one(list))
        explain("If the values count from 1, leave out --base 0.");
    if (starts_with_count(list))
        explain("If the first number is the count of the others, remove it.");
    if (fits_a_code(list, list->base, list->n))
        explain("If this is a code, add --from lehmer or --from inversion-table.");
    return false;
}

static void report_out_of_range(const struct list *list, struct entry entry) {
    fail_at(list->excerpt->input, entry.at,
            "position %zu holds %s, but a permutation of %s has the values %" PRIu32 " to %zu",
            entry.position, entry.text.text, counted(list->n, "item").text, list->base,
            list->n - 1 + list->base);
}

static void report_repeat(const struct list *list, struct entry entry) {
    struct entry first = find_entry(list, pk_error_first_index(list->excerpt->context));
    fail_at(list->excerpt->input, entry.at, "the value %s stands twice, at positions %zu and %zu",
            entry.text.text, first.position, entry.position);
    if (first.at && !is_one_line(between(first.at, entry.at)))
        explain("The first is on line %zu.", input_line_of(list->excerpt->input, first.at));
}

bool fail_bad_value(const struct excerpt *excerpt, const uint32_t *values, size_t n,
                    pk_status status) {
    const struct list *list = &(struct list){excerpt, values, n, excerpt->settings->base};
    size_t index = pk_error_index(list->excerpt->context);
    if (is_code(list->excerpt->settings->from))
        return fail_bad_code_entry(list, index);
    struct entry entry = find_entry(list, index);
    if (status == PK_REPEATED)
        report_repeat(list, entry);
    else
        report_out_of_range(list, entry);
    return explain_other_readings(list, index);
}

bool fail_bad_position(const struct excerpt *excerpt, const uint32_t *values, size_t index,
                       size_t rows) {
    uint32_t base = excerpt->settings->base;
    struct entry entry = find_entry(&(struct list){.excerpt = excerpt, .base = base}, index);
    fail_at(excerpt->input, entry.at,
            "position %zu holds %s, but the file to take from has %s, counted from %" PRIu32,
            entry.position, entry.text.text, counted(rows, "row").text, base);
    return base == 1 && values[index] == PK_NONE && explain_zero();
}

static bool can_stand_in_list(char byte) {
    return is_digit(byte) || is_space(byte) || is_comma(byte);
}

/* Adds a hint, if there is one, to the report that a text is not a list of numbers. */
static bool explain_bad_list(pk_string text) {
    const char *at = text.data;
    while (at < end_of(text) &&
           (can_stand_in_list(*at) || (*at == '+' && at + 1 < end_of(text) && is_digit(at[1]))))
        at++;
    pk_string rest = between(at, end_of(text));
    if (starts_with(rest, string_of("NA")) && (rest.size == 2 || can_stand_in_list(at[2])))
        return explain("NA is what 'match --missing fill' prints for a key without a row. Only a "
                       "one-to-one match is a permutation; 'reorder' can fill or skip such keys.");
    if (rest.size > 0 && (*at == '(' || *at == ')'))
        return explain("If these are cycles, give --from cycles.");
    if (starts_with(rest, string_of("...")))
        return explain("NumPy shortens a long array when it prints one. Use numpy.save().");
    if (starts_with(text, string_of("[1] ")))
        return explain("R labels the lines that it prints. Write the numbers with cat().");
    if (at == text.data && text.size > 0 && *at != '-' && *at != '[' && !is_one_line(text))
        return explain("If the first line is a header, remove it.");
    return false;
}

static bool is_valid_list(const struct form_settings *settings, pk_string line, uint32_t *values) {
    size_t n;
    if ((!settings->has_from && *line.data == '(') ||
        !read_short_list(&line, base_of(settings, settings->from), values, &n) || n < 2)
        return false;
    return is_code(settings->from) ? fits_a_code(&(struct list){.values = values, .n = n}, 0, n)
                                   : pk_validate(NULL, values, n) == PK_OK;
}

bool has_list_on_each_line(const struct excerpt *excerpt) {
    pk_string rest = trimmed(excerpt->input->text);
    if (is_one_line(rest))
        return false;
    size_t lines = 0;
    bool is_valid = true;
    while (is_valid && rest.size > 0) {
        pk_string line = trimmed(take_line(&rest));
        if (entries_of(line).size == 0)
            continue;
        uint32_t *values = pk_pages_new(room_for_list(line), sizeof *values);
        is_valid = values && is_valid_list(excerpt->settings, line, values);
        pk_pages_free(values);
        lines++;
    }
    return is_valid && lines >= 2;
}

/* A longer line repays the start of the reader that uses vectors and threads. */
enum { LONGEST_SHORT_LINE = 1024 };

static bool refuse_round_brackets(const struct excerpt *excerpt) {
    if (excerpt->settings->has_from || !starts_with(excerpt->text, string_of("(")))
        return true;
    fail_at(excerpt->input, excerpt->text.data,
            "%s has round brackets, so it could be a cycle or a list", quote(excerpt->text).text);
    return explain("Say which, with --from cycles or --from one-line.");
}

/* Codes that are joined make a valid code, so nothing else would show the mistake. */
static void warn_of_several_codes(const struct excerpt *excerpt, struct parsed *parsed) {
    const struct form_settings *settings = excerpt->settings;
    if (!settings->offers_each || !is_code(settings->from) || settings->has_size ||
        !has_list_on_each_line(excerpt))
        return;
    parsed->has_warned = true;
    warn_at(excerpt->input, excerpt->text.data,
            "each line is a code by itself, but all are read as one");
    explain("Add --each to read them one by one, or --size %zu to read them as one.", parsed->n);
}

static bool parse_any_text(struct excerpt *excerpt, uint32_t base, struct parsed *parsed) {
    struct number_style style = {.base = base, .is_lenient = true};
    struct number_list list;
    if (!read_number_list(excerpt->context, excerpt->input, excerpt->text, style, &list))
        return explain_bad_list(list.text);
    /* With one number a line, as --lines writes them, a large first one is no sign of a count. */
    if (base == 0 && has_lone_count(&list) && shares_line(&list, 1))
        warn_of_lone_count(excerpt->input, &list);
    buffer_free(&parsed->list);
    parsed->list = (struct buffer){list.values, list.count};
    parsed->n = list.count;
    excerpt->text = list.text;
    warn_of_several_codes(excerpt, parsed);
    return true;
}

static bool parse_text(struct excerpt *excerpt, struct parsed *parsed) {
    uint32_t base = base_of(excerpt->settings, excerpt->settings->from);
    if (!excerpt->settings->is_each || excerpt->text.size > LONGEST_SHORT_LINE)
        return parse_any_text(excerpt, base, parsed);
    return buffer_reserve(&parsed->list, room_for_list(excerpt->text)) &&
           (read_short_list(&excerpt->text, base, parsed->list.values, &parsed->n) ||
            parse_any_text(excerpt, base, parsed));
}

bool parse_list(struct excerpt *excerpt, struct parsed *parsed) {
    const struct form_settings *settings = excerpt->settings;
    if (excerpt->run.array)
        parsed->n = excerpt->run.count;
    else if (!refuse_round_brackets(excerpt) || !parse_text(excerpt, parsed))
        return false;
    return !settings->has_size || settings->size == parsed->n ||
           fail_at(excerpt->input, settings->is_each ? excerpt->text.data : NULL,
                   "the list has %s, but --size is %zu", counted(parsed->n, "number").text,
                   (size_t)settings->size);
}

bool build_list(const struct excerpt *excerpt, const struct parsed *parsed, uint32_t *values) {
    (void)parsed;
    read_npy_values(excerpt->context, excerpt->run,
                    base_of(excerpt->settings, excerpt->settings->from), values);
    return true;
}

/* As format_decimals(), for numbers below 100. */
static char *format_small_numbers(char *out, const uint32_t *values, size_t n, uint32_t base) {
    for (size_t i = 0; i < n; i++) {
        uint32_t value = values[i] + base;
        *out = (char)('0' + value / 10);
        out += value >= 10;
        *out++ = (char)('0' + value % 10);
        *out++ = ' ';
    }
    return out;
}

static void write_short_list(struct output *output, const uint32_t *values, size_t n,
                             uint32_t base) {
    char text[SHORT_OUTPUT * (LONGEST_DECIMAL + 1)];
    char *out = n < 100 ? format_small_numbers(text, values, n, base)
                        : format_decimals(text, values, n, base, ' ');
    out -= n > 0;
    *out++ = '\n';
    output_bytes(output, text, (size_t)(out - text));
}

bool write_list(const struct form_writer *writer, const uint32_t *values, size_t n) {
    const struct form_settings *settings = writer->settings;
    uint32_t base = base_of(settings, settings->to);
    if (settings->writes_npy)
        write_npy_values(writer->context, writer->output, values, n, base);
    else if (n == 0 ? !settings->has_lines : settings->is_each && n <= SHORT_OUTPUT)
        write_short_list(writer->output, values, n, base);
    else if (n > 0)
        write_number_list(writer->context, writer->output, values, n, base,
                          settings->has_lines ? '\n' : ' ');
    return true;
}
