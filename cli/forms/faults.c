#include "forms/faults.h"

#include "call/common_options.h"
#include "npy/numbers.h"
#include "text/number_list.h"
#include "text/strings.h"

#include <inttypes.h>

/* As the user knows it. */
struct entry {
    struct shown text;
    size_t position;
    const char *at; /* NULL in a .npy file, which has no lines */
};

static struct entry find_entry(const struct source *source, size_t index) {
    size_t position = index + call_base(source->call);
    if (source->array.data)
        return (struct entry){quote_text(show_npy_entry(&source->array, index).text), position,
                              NULL};
    pk_string word = number_list_entry(&(struct number_list){.text = source->list_text}, index);
    return (struct entry){quote(word), position, word.data};
}

/* Whether the entries would be a code of `n` items, with zeros for any that they lack. */
static bool fits_a_code(const struct source *source, uint32_t base, size_t n) {
    for (size_t i = 0; i < source->n; i++)
        if ((uint32_t)(source->values[i] + base) >= n - i)
            return false;
    return true;
}

static bool fail_bad_code_entry(const struct source *source, size_t index) {
    struct entry entry = find_entry(source, index);
    size_t bound = source->n - 1 - index;
    fail_at(&source->input, entry.at,
            "position %zu holds %s, but its entry is at least 0 and at most %zu", entry.position,
            entry.text.text, bound);
    if (fits_a_code(source, 0, source->n + 1))
        explain("If the last entry is left out, as in SymPy's inversion vectors, append a 0.");
    if (call_from(source->call) == FORM_LEHMER)
        return explain("An entry of a Lehmer code counts smaller values to the right, and this one "
                       "has %s to its right.",
                       counted(bound, "position").text);
    return explain("An entry of an inversion table counts greater values to the left, and this "
                   "one's value has %s above it.",
                   counted(bound, "value").text);
}

static bool fits_base_one(const struct source *source) {
    for (size_t i = 0; i < source->n; i++)
        if (source->values[i] < 1 || source->values[i] > source->n)
            return false;
    return true;
}

static bool starts_with_count(const struct source *source) {
    return source->n > 1 && source->values[0] + call_base(source->call) == source->n - 1 &&
           pk_validate(NULL, source->values + 1, source->n - 1) == PK_OK;
}

bool explain_zero(void) {
    return explain("If the values count from 0, add --base 0.");
}

static bool explain_other_readings(const struct source *source, size_t index) {
    if (call_base(source->call) == 1 && source->values[index] == PK_NONE) /* a 0 has wrapped */
        explain_zero();
    if (call_base(source->call) == 0 && fits_base_one(source))
        explain("If the values count from 1, leave out --base 0.");
    if (starts_with_count(source))
        explain("If the first number is the count of the others, remove it.");
    if (fits_a_code(source, call_base(source->call), source->n))
        explain("If this is a code, add --from lehmer or --from inversion-table.");
    return false;
}

static void report_out_of_range(const struct source *source, struct entry entry) {
    uint32_t base = call_base(source->call);
    fail_at(&source->input, entry.at,
            "position %zu holds %s, but a permutation of %s has the values %" PRIu32 " to %zu",
            entry.position, entry.text.text, counted(source->n, "item").text, base,
            source->n - 1 + base);
}

static void report_repeat(const struct source *source, struct entry entry) {
    struct entry first = find_entry(source, pk_error_first_index(source->call->context));
    fail_at(&source->input, entry.at, "the value %s stands twice, at positions %zu and %zu",
            entry.text.text, first.position, entry.position);
    if (first.at && !is_one_line(between(first.at, entry.at)))
        explain("The first is on line %zu.", input_line_of(&source->input, first.at));
}

bool fail_bad_entry(const struct source *source, pk_status status) {
    size_t index = pk_error_index(source->call->context);
    if (is_code(call_from(source->call)))
        return fail_bad_code_entry(source, index);
    struct entry entry = find_entry(source, index);
    if (status == PK_REPEATED)
        report_repeat(source, entry);
    else
        report_out_of_range(source, entry);
    return explain_other_readings(source, index);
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
