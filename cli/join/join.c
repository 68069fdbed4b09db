#include "join/join.h"

#include "support/pages.h"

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

bool join_keys(struct join *join) {
    const struct table *ref = &join->tables[REF];
    const struct table *data = &join->tables[DATA];
    const pk_match_policy lenient = {join->policy.duplicates, true, true, true};
    if (!allocate_result(join))
        return false;
    pk_status status = pk_match_with(join->context, ref->keys, ref->count, data->keys, data->count,
                                     &lenient, &join->result);
    join->fault = (struct join_fault){
        .has_missing = join->policy.missing == MISSING_ERROR && join->result.missing > 0,
        .has_extra = join->policy.extra == EXTRA_ERROR && join->result.extra > 0,
        .has_repeats = status == PK_REPEATED,
    };
    return status == PK_OK || status == PK_REPEATED;
}

void join_free(struct join *join) {
    table_clear(&join->tables[REF]);
    table_clear(&join->tables[DATA]);
    pk_pages_free(join->result.positions);
    pk_pages_free(join->result.next);
    pk_pages_free(join->result.ref_notes);
}
