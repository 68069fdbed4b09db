#include "rankings/surprises.h"

#include "tables/join.h"
#include "text/decimal.h"

static bool is_line_of_numbers(const struct table *table) {
    if (table->count != 1 || !is_list(&table->layout))
        return false;
    pk_string line = key_at(table, 0);
    size_t numbers = 0;
    bool is_in_number = false;
    for (size_t i = 0; i < line.size; i++) {
        char byte = line.data[i];
        bool is_separator = byte && strchr(" \t,;()[]{}\"", byte);
        if (!is_separator && !is_digit(byte) && !(is_in_number && byte && strchr(".eE+", byte)))
            return false;
        numbers += !is_separator && !is_in_number;
        is_in_number = !is_separator;
    }
    return numbers > 1;
}

bool are_lines_of_numbers(const struct join *join) {
    return is_line_of_numbers(&join->tables[REF]) && is_line_of_numbers(&join->tables[DATA]);
}

void warn_of_lines_of_numbers(const struct join *join) {
    const struct table *ref = &join->tables[REF];
    warn_at(ref->input, NULL, "each file is one line of numbers, which is taken as a single key");
    if (starts_with(key_at(ref, 0), string_of("(")))
        explain("To compare two permutations, give --from cycles or --from one-line.");
    else
        explain(
            "To compare two permutations, give --from one-line. For rank vectors, give --ranks.");
}

/* The keys of lists that pair off without repeats are 1..n, or 0..n-1, if none is outside that. */
static bool could_be_rank_vectors(const struct join *join, uint32_t base) {
    const pk_match_result *result = &join->result;
    const struct table *ref = &join->tables[REF];
    if (result->missing + result->extra + result->ref_repeats > 0 || ref->count == 0)
        return false;
    for (size_t i = 0; i < ref->count; i++) {
        uint64_t number;
        if (parse_decimal(key_at(ref, i), &number) != DECIMAL_OK || number - base >= ref->count)
            return false;
    }
    return true;
}

static bool has_only_keys(const struct file_settings *settings) {
    return settings->column_count == settings->key_parts;
}

void note_surprises(const struct join *join) {
    if (has_only_keys(&join->settings[REF]) && has_only_keys(&join->settings[DATA]) &&
        (could_be_rank_vectors(join, 1) || could_be_rank_vectors(join, 0)))
        note("these numbers are read as orderings, where line k names the item in place k; if line "
             "i is the rank of item i, give --ranks");
    for (enum side side = REF; side < SIDES; side++) {
        const struct table *table = &join->tables[side];
        if (table->count == 0)
            note("%s has no keys", table->input->name.text);
        else if (unmatched_in(join, side) > 0 && find_key(table, (pk_string){"", 0}) < table->count)
            note("%s has an empty key, which matches nothing", table->input->name.text);
    }
}
