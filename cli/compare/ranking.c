#include "compare/ranking.h"

#include "hints/remarks.h"
#include "keys/lookup.h"
#include "reading/items.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/number_list.h"

static bool allocate(struct ranking *ranking, size_t shared) {
    ranking->shared = shared;
    ranking->places = pk_pages_new(shared, sizeof *ranking->places);
    ranking->items = pk_pages_new(shared, sizeof *ranking->items);
    return (ranking->places && ranking->items) || fail_no_memory();
}

void ranking_free(struct ranking *ranking) {
    pk_pages_free(ranking->places);
    pk_pages_free(ranking->items);
}

/* Counts from 0; PK_NONE for a key that is no rank. */
static uint32_t rank_in(pk_string key, uint32_t base) {
    uint64_t number;
    bool is_rank = parse_decimal(key, &number) == DECIMAL_OK && number >= base && number < PK_NONE;
    return is_rank ? (uint32_t)number - base : PK_NONE;
}

/* The keys of lists that pair off without repeats are 1..n, or 0..n-1, if none is outside that. */
static bool could_be_rank_vectors(const struct join *join, uint32_t base) {
    const pk_match_result *result = &join->result;
    const struct table *ref = &join->tables[REF];
    if (result->missing + result->extra + result->ref_repeats > 0 || ref->count == 0)
        return false;
    for (size_t i = 0; i < ref->count; i++)
        if (rank_in(key_at(ref, i), base) >= ref->count)
            return false;
    return true;
}

static void note_surprises(const struct join *join) {
    if (could_be_rank_vectors(join, 1) || could_be_rank_vectors(join, 0))
        note("these numbers are read as orderings, where line k names the item in place k; if line "
             "i is the rank of item i, give --ranks");
    for (enum role role = REF; role < ROLES; role++) {
        const struct table *table = &join->tables[role];
        if (table->count == 0)
            note("%s has no keys", table->input->name.text);
        else if (unmatched_in(join, role) > 0 &&
                 find_key(table, (pk_string){"", 0}) < table->count)
            note("%s has an empty key, which matches nothing", table->input->name.text);
    }
}


/* Renumbers DATA's rows to leave out those that REF lacks. */
static bool close_gaps(const struct join *join, struct ranking *ranking) {
    size_t count = join->tables[DATA].count;
    uint32_t *place_of_row = pk_pages_new(count, sizeof *place_of_row);
    if (!place_of_row)
        return fail_no_memory();
    for (uint32_t row = 0, place = 0; row < count; row++) {
        place_of_row[row] = place;
        place += !(join->result.data_notes[row] & PK_NOTE_UNMATCHED);
    }
    for (size_t k = 0; k < ranking->shared; k++)
        ranking->places[k] = place_of_row[ranking->places[k]];
    pk_pages_free(place_of_row);
    return true;
}

bool rank_by_row_order(const struct join *join, bool is_quiet, struct ranking *ranking) {
    *ranking = (struct ranking){0};
    const pk_match_result *result = &join->result;
    if (!allocate(ranking, join->tables[REF].count - result->missing))
        return false;
    ranking->only_in_ref = result->missing;
    ranking->only_in_data = result->extra;
    for (uint32_t item = 0, k = 0; k < ranking->shared; item++) {
        ranking->items[k] = item;
        ranking->places[k] = result->positions[item];
        k += result->positions[item] != PK_NONE;
    }
    if (!is_quiet)
        note_surprises(join);
    return result->extra == 0 || close_gaps(join, ranking);
}

/* A vector pasted as one line is a list of numbers, not a key. */
static bool is_on_one_line(const struct table *table) {
    return table->count == 1 && is_list(&table->layout) &&
           table->layout.start == table->input->text.data;
}

static bool read_ranks(const struct join *join, uint32_t base, const struct table *table,
                       struct number_list *ranks) {
    if (is_on_one_line(table))
        return read_number_list(join->context, table->input, table->input->text,
                                (struct number_style){.base = base}, ranks);
    *ranks = (struct number_list){.values = pk_pages_new(table->count, sizeof *ranks->values),
                                  .count = table->count};
    if (!ranks->values)
        return fail_no_memory();
    for (size_t i = 0; i < table->count; i++)
        ranks->values[i] = rank_in(key_at(table, i), base);
    return true;
}

static pk_string written_rank(struct table *table, const struct number_list *ranks,
                              size_t index) {
    if (is_on_one_line(table))
        return number_list_entry(ranks, index);
    return fields_of(table, index, &table->arena).fields[0].content;
}

static bool check_ranks(const struct join *join, uint32_t base, struct table *table,
                        const struct number_list *ranks) {
    pk_status status = pk_validate(join->context, ranks->values, ranks->count);
    if (status != PK_OUT_OF_RANGE && status != PK_REPEATED)
        return succeeded(status);
    size_t index = pk_error_index(join->context);
    size_t first = pk_error_first_index(join->context);
    if (!find_rows(join->context, table))
        return report_fault(table);
    pk_string rank = written_rank(table, ranks, index);
    if (status == PK_REPEATED)
        return fail_at(table->input, rank.data,
                       "the rank %s is also on line %zu; ties are not taken", quote(rank).text,
                       input_line_of(table->input, written_rank(table, ranks, first).data));
    fail_at(table->input, rank.data, "expected a rank from %u to %zu, but found %s", base,
            ranks->count - 1 + base, quote(rank).text);
    return strings_equal(rank, string_of("0")) && explain("To count from 0, give --base 0.");
}

static bool combine_ranks(const struct join *join, const struct number_list ranks[ROLES],
                          struct ranking *ranking) {
    if (ranks[REF].count != ranks[DATA].count)
        return fail("%s ranks %s, but %s ranks %zu", join->tables[REF].input->name.text,
                    counted(ranks[REF].count, "item").text, join->tables[DATA].input->name.text,
                    ranks[DATA].count);
    if (!allocate(ranking, ranks[REF].count))
        return false;
    for (uint32_t item = 0; item < ranking->shared; item++) {
        ranking->items[ranks[REF].values[item]] = item;
        ranking->places[ranks[REF].values[item]] = ranks[DATA].values[item];
    }
    return true;
}

bool rank_by_rank_vectors(struct join *join, uint32_t base, bool is_quiet,
                          struct ranking *ranking) {
    *ranking = (struct ranking){0};
    struct number_list ranks[ROLES] = {0};
    bool ok = true;
    for (enum role role = REF; role < ROLES && ok; role++)
        ok = read_ranks(join, base, &join->tables[role], &ranks[role]) &&
             check_ranks(join, base, &join->tables[role], &ranks[role]);
    ok = ok && combine_ranks(join, ranks, ranking);
    if (ok && !is_list(&join->tables[DATA].layout) && !is_quiet)
        note("--ranks pairs the rows by their place alone; if they differ in order, reorder one "
             "file first");
    pk_pages_free(ranks[REF].values);
    pk_pages_free(ranks[DATA].values);
    return ok;
}
