#include "tables/join.h"

#include "support/pages.h"

static void get_keys(void *user, size_t first, size_t count, pk_string *keys) {
    const struct table *table = user;
    const char *file = table->input->text.data;
    const union span *spans = table->keys + first;
    __builtin_prefetch(spans); /* all that a count of 0 asks for */
    for (size_t i = 0; i < count; i++)
        keys[i] = span_text(file, spans[i]);
}

pk_keys library_keys(const struct table *table) {
    /* get_keys() only reads through the pointer. */
    return (pk_keys){
        .layout = PK_KEYS_CALLBACK, .count = table->count, .get = get_keys, .user = (void *)table};
}

size_t find_key(const struct table *table, pk_string key) {
    size_t item = 0;
    while (item < table->count && !strings_equal(key_at(table, item), key))
        item++;
    return item;
}

struct match_counts count_matches(pk_context *context, struct table *ref,
                                  const struct table *data) {
    static const pk_match_policy lenient = {PK_DUPLICATES_FIRST, true, true, true};
    const pk_keys keys[SIDES] = {library_keys(ref), library_keys(data)};
    pk_match_result result = {.positions = pk_pages_new(ref->count, sizeof *result.positions)};
    bool ok = (result.positions &&
               pk_match_keys(context, &keys[REF], &keys[DATA], &lenient, &result) == PK_OK) ||
              run_out_of_memory(ref);
    pk_pages_free(result.positions);
    if (!ok)
        return (struct match_counts){0};
    return (struct match_counts){
        .met = data->count - result.extra - result.passed_over,
        .unmatched = result.missing + result.extra,
        .repeats = result.ref_repeats + result.data_repeats,
    };
}

static bool allocate_result(struct join *join) {
    size_t ref_count = join->tables[REF].count;
    size_t data_count = join->tables[DATA].count;
    bool needs_chains = join->policy.duplicates == PK_DUPLICATES_ALL;
    pk_match_result *result = &join->result;
    result->positions = pk_pages_new(ref_count, sizeof *result->positions);
    result->next = needs_chains ? pk_pages_new(data_count, sizeof *result->next) : NULL;
    result->ref_notes = pk_pages_new(ref_count + data_count, 1);
    if (!result->positions || (needs_chains && !result->next) || !result->ref_notes)
        return false;
    result->data_notes = result->ref_notes + ref_count;
    return true;
}

/* Rows that are dropped anyway cannot be mistaken for each other. */
static void forgive_dropped_repeats(pk_match_result *result, size_t data_count) {
    for (size_t row = 0; row < data_count && result->data_repeats > 0; row++) {
        if (result->data_notes[row] == (PK_NOTE_UNMATCHED | PK_NOTE_REPEATED)) {
            result->data_notes[row] = PK_NOTE_UNMATCHED;
            result->data_repeats--;
        }
    }
}

bool join_keys(struct join *join) {
    const struct policy policy = join->policy;
    const pk_match_policy lenient = {policy.duplicates, true, true, true};
    const pk_keys keys[SIDES] = {library_keys(&join->tables[REF]),
                                 library_keys(&join->tables[DATA])};
    pk_match_result *result = &join->result;
    if (!allocate_result(join))
        return false;
    pk_status status = pk_match_keys(join->context, &keys[REF], &keys[DATA], &lenient, result);
    if (status == PK_REPEATED && policy.extra == EXTRA_DROP)
        forgive_dropped_repeats(result, keys[DATA].count);
    join->fault = (struct join_fault){
        .has_missing = policy.missing == MISSING_ERROR && result->missing > 0,
        .has_extra = policy.extra == EXTRA_ERROR && result->extra > 0,
        .has_repeats = status == PK_REPEATED && result->ref_repeats + result->data_repeats > 0,
    };
    return status == PK_OK || status == PK_REPEATED;
}

void join_free(struct join *join) {
    pk_pages_free(join->result.positions);
    pk_pages_free(join->result.next);
    pk_pages_free(join->result.ref_notes);
}
