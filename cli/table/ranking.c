#include "table/ranking.h"

#include "call/common_options.h"
#include "hints/header_guess.h"
#include "support/pages.h"
#include "table/options.h"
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
static bool could_be_rank_vectors(const struct pairing *pairing, uint32_t base) {
    const pk_match_result *result = &pairing->result;
    const struct table *ref = &pairing->tables[REF];
    if (result->missing + result->extra + result->ref_repeats > 0 || ref->count == 0)
        return false;
    for (size_t i = 0; i < ref->count; i++)
        if (rank_in(ref->keys[i], base) >= ref->count)
            return false;
    return true;
}

static bool has_empty_key(const struct table *table) {
    for (size_t item = 0; item < table->count; item++)
        if (table->keys[item].size == 0)
            return true;
    return false;
}

static void note_surprises(const struct pairing *pairing) {
    if (could_be_rank_vectors(pairing, 1) || could_be_rank_vectors(pairing, 0))
        note("these numbers are read as orderings, where line k names the item in place k; if line "
             "i is the rank of item i, give --ranks");
    for (enum role role = REF; role < ROLES; role++) {
        const struct table *table = &pairing->tables[role];
        if (table->count == 0)
            note("%s has no keys", table->input->name.text);
        else if (unmatched_in(pairing, role) > 0 && has_empty_key(table))
            note("%s has an empty key, which matches nothing", table->input->name.text);
    }
}

static bool starts_with_undeclared_header(const struct table *table) {
    const struct layout *layout = &table->layout;
    const char *first = next_filled_row(layout->dialect, layout->body, layout->end).start;
    return seems_to_be_header(layout->dialect, first, layout->end);
}

static void warn_of_shared_header(const struct pairing *pairing) {
    for (enum role role = REF; role < ROLES; role++) {
        const struct table *table = &pairing->tables[role];
        if (table->layout.header || table->settings->header != HEADER_UNSAID || table->count < 2)
            return;
    }
    const struct table *ref = &pairing->tables[REF];
    if (pairing->result.positions[0] != 0 ||
        !(starts_with_undeclared_header(ref) ||
          starts_with_undeclared_header(&pairing->tables[DATA])))
        return;
    struct row_shape row = next_filled_row(ref->layout.dialect, ref->layout.body, ref->layout.end);
    warn_at(ref->input, row.start,
            "both files seem to start with a header, which is being ranked: %s",
            quote(between(row.start, row.line_end)).text);
    explain("Give --header if it is one, or --no-header if it is not.");
}

/* Renumbers DATA's rows to leave out those that REF lacks. */
static bool close_gaps(const struct pairing *pairing, struct ranking *ranking) {
    size_t count = pairing->tables[DATA].count;
    uint32_t *place_of_row = pk_pages_new(count, sizeof *place_of_row);
    if (!place_of_row)
        return fail_no_memory();
    for (uint32_t row = 0, place = 0; row < count; row++) {
        place_of_row[row] = place;
        place += !(pairing->result.data_notes[row] & PK_NOTE_UNMATCHED);
    }
    for (size_t k = 0; k < ranking->shared; k++)
        ranking->places[k] = place_of_row[ranking->places[k]];
    pk_pages_free(place_of_row);
    return true;
}

bool rank_by_row_order(struct pairing *pairing, struct ranking *ranking) {
    *ranking = (struct ranking){0};
    const pk_match_result *result = &pairing->result;
    if (!pair_keys(pairing) || !allocate(ranking, pairing->tables[REF].count - result->missing))
        return false;
    ranking->only_in_ref = result->missing;
    ranking->only_in_data = result->extra;
    for (uint32_t item = 0, k = 0; k < ranking->shared; item++) {
        ranking->items[k] = item;
        ranking->places[k] = result->positions[item];
        k += result->positions[item] != PK_NONE;
    }
    warn_of_shared_header(pairing);
    if (!call_has(pairing->call, &option_quiet))
        note_surprises(pairing);
    return result->extra == 0 || close_gaps(pairing, ranking);
}

/* A vector pasted as one line is a list of numbers, not a key. */
static bool is_on_one_line(const struct table *table) {
    return table->count == 1 && is_list(&table->layout) &&
           table->layout.body == table->input->text.data;
}

static bool read_ranks(const struct call *call, const struct table *table,
                       struct number_list *ranks) {
    if (is_on_one_line(table))
        return read_number_list(call->context, table->input, table->input->text,
                                (struct number_style){.base = call_base(call)}, ranks);
    *ranks = (struct number_list){.values = pk_pages_new(table->count, sizeof *ranks->values),
                                  .count = table->count};
    if (!ranks->values)
        return fail_no_memory();
    for (size_t i = 0; i < table->count; i++)
        ranks->values[i] = rank_in(table->keys[i], call_base(call));
    return true;
}

static pk_string written_rank(const struct table *table, const struct number_list *ranks,
                              size_t index) {
    if (is_on_one_line(table))
        return number_list_entry(ranks, index);
    struct field fields[MOST_KEY_COLUMNS];
    key_fields(table, index, fields);
    return fields[0].content;
}

static bool check_ranks(const struct call *call, struct table *table,
                        const struct number_list *ranks) {
    pk_status status = pk_validate(call->context, ranks->values, ranks->count);
    if (status != PK_OUT_OF_RANGE && status != PK_REPEATED)
        return succeeded(status);
    size_t index = pk_error_index(call->context);
    size_t first = pk_error_first_index(call->context);
    if (!table_find_rows(call->context, table))
        return false;
    pk_string rank = written_rank(table, ranks, index);
    if (status == PK_REPEATED)
        return fail_at(table->input, rank.data,
                       "the rank %s is also on line %zu; ties are not taken", quote(rank).text,
                       input_line_of(table->input, written_rank(table, ranks, first).data));
    fail_at(table->input, rank.data, "expected a rank from %u to %zu, but found %s",
            call_base(call), ranks->count - 1 + call_base(call), quote(rank).text);
    return strings_equal(rank, string_of("0")) && explain("To count from 0, give --base 0.");
}

static bool combine_ranks(const struct pairing *pairing, const struct number_list ranks[ROLES],
                          struct ranking *ranking) {
    if (ranks[REF].count != ranks[DATA].count)
        return fail("%s ranks %s, but %s ranks %zu", pairing->inputs[REF].name.text,
                    counted(ranks[REF].count, "item").text, pairing->inputs[DATA].name.text,
                    ranks[DATA].count);
    if (!allocate(ranking, ranks[REF].count))
        return false;
    for (uint32_t item = 0; item < ranking->shared; item++) {
        ranking->items[ranks[REF].values[item]] = item;
        ranking->places[ranks[REF].values[item]] = ranks[DATA].values[item];
    }
    return true;
}

bool rank_by_rank_vectors(struct pairing *pairing, struct ranking *ranking) {
    *ranking = (struct ranking){0};
    struct number_list ranks[ROLES] = {0};
    bool ok = true;
    for (enum role role = REF; role < ROLES && ok; role++)
        ok = read_ranks(pairing->call, &pairing->tables[role], &ranks[role]) &&
             check_ranks(pairing->call, &pairing->tables[role], &ranks[role]);
    ok = ok && combine_ranks(pairing, ranks, ranking);
    if (ok && !is_list(&pairing->tables[DATA].layout) && !call_has(pairing->call, &option_quiet))
        note("--ranks pairs the rows by their place alone; if they differ in order, reorder one "
             "file first");
    pk_pages_free(ranks[REF].values);
    pk_pages_free(ranks[DATA].values);
    return ok;
}
