#include "perms/forms/faults.h"

#include "io/lines.h"
#include "support/pages.h"
#include "text/number_list.h"

#include <inttypes.h>

struct list {
    const struct slice *slice;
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
    struct npy_run run = list->slice->run;
    if (run.array)
        return (struct entry){
            quote_text(show_npy_entry(run.array, run.first + index * run.step).text), position,
            NULL};
    pk_string word = number_list_entry(&(struct number_list){.text = list->slice->text}, index);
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
    fail_at(list->slice->input, entry.at,
            "position %zu holds %s, but its entry is at least 0 and at most %zu", entry.position,
            entry.text.text, bound);
    if (fits_a_code(list, 0, list->n + 1))
        explain("If the last entry is left out, as in SymPy's inversion vectors, append a 0.");
    if (list->slice->settings->from == FORM_LEHMER)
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
    fail_at(list->slice->input, entry.at,
            "position %zu holds %s, but a permutation of %s has the values %" PRIu32 " to %zu",
            entry.position, entry.text.text, counted(list->n, "item").text, list->base,
            list->n - 1 + list->base);
}

static void report_repeat(const struct list *list, struct entry entry) {
    struct entry first = find_entry(list, pk_error_first_index(list->slice->context));
    fail_at(list->slice->input, entry.at, "the value %s stands twice, at positions %zu and %zu",
            entry.text.text, first.position, entry.position);
    if (first.at && !is_one_line(between(first.at, entry.at)))
        explain("The first is on line %zu.", input_line_of(list->slice->input, first.at));
}

bool fail_bad_entry(const struct slice *slice, const uint32_t *values, size_t n, pk_status status) {
    const struct list *list = &(struct list){slice, values, n, slice->settings->base};
    size_t index = pk_error_index(list->slice->context);
    if (is_code(list->slice->settings->from))
        return fail_bad_code_entry(list, index);
    struct entry entry = find_entry(list, index);
    if (status == PK_REPEATED)
        report_repeat(list, entry);
    else
        report_out_of_range(list, entry);
    return explain_other_readings(list, index);
}

bool fail_bad_position(const struct slice *slice, const uint32_t *values, size_t index,
                       size_t rows) {
    uint32_t base = slice->settings->base;
    struct entry entry = find_entry(&(struct list){.slice = slice, .base = base}, index);
    fail_at(slice->input, entry.at,
            "position %zu holds %s, but the file to take from has %s, counted from %" PRIu32,
            entry.position, entry.text.text, counted(rows, "row").text, base);
    return base == 1 && values[index] == PK_NONE && explain_zero();
}

static bool can_stand_in_list(char byte) {
    return is_digit(byte) || is_space(byte) || byte == ',' || byte == ';';
}

bool explain_bad_list(pk_string text) {
    const char *at = text.data;
    while (at < end_of(text) && can_stand_in_list(*at))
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
    if (!is_code(settings->from))
        return pk_validate(NULL, values, n) == PK_OK;
    for (size_t i = 0; i < n; i++)
        if (values[i] >= n - i)
            return false;
    return true;
}

bool has_list_on_each_line(const struct slice *slice) {
    pk_string rest = trimmed(slice->input->text);
    if (is_one_line(rest))
        return false;
    size_t lines = 0;
    bool is_valid = true;
    while (is_valid && rest.size > 0) {
        pk_string line = trimmed(take_line(&rest));
        if (entries_of(line).size == 0)
            continue;
        uint32_t *values = pk_pages_new(room_for_list(line), sizeof *values);
        is_valid = values && is_valid_list(slice->settings, line, values);
        pk_pages_free(values);
        lines++;
    }
    return is_valid && lines >= 2;
}
