#include "match/notes.h"

#include "base/context.h"
#include "base/ranges.h"

struct tally {
    const uint8_t *notes;
    atomic_size_t unmatched, repeated, passed_over;
};

static void tally_range(void *shared, size_t begin, size_t end) {
    struct tally *tally = shared;
    uint32_t unmatched = 0;
    uint32_t repeated = 0;
    uint32_t passed_over = 0;
    const uint8_t *notes = tally->notes;
    for (size_t i = begin; i < end; i++) {
        unmatched += (notes[i] & PK_NOTE_UNMATCHED) != 0;
        repeated += (notes[i] & PK_NOTE_REPEATED) != 0;
        passed_over += (notes[i] & PK_NOTE_PASSED_OVER) != 0;
    }
    tally->unmatched += unmatched;
    tally->repeated += repeated;
    tally->passed_over += passed_over;
}

/* An unmatched key had a partner only to be confirmed. */
static void forget_partners(void *shared, size_t begin, size_t end) {
    const struct list *ref = shared;
    uint32_t *restrict positions = ref->partners;
    uint8_t *restrict notes = ref->notes;
    for (size_t i = begin; i < end; i++) {
        positions[i] |= notes[i] & PK_NOTE_UNMATCHED ? PK_NONE : 0;
        notes[i] &= (uint8_t)~NOTE_PARTNER_IN_REF;
    }
}

static pk_status finish_notes(struct matching *job, pk_match_result *result) {
    struct tally tallies[LISTS] = {{.notes = job->lists[REF].notes},
                                   {.notes = job->lists[DATA].notes}};
    for (size_t side = 0; side < LISTS; side++)
        pk_for_ranges(job->context, job->lists[side].keys->count, tally_range, &tallies[side]);
    result->missing = tallies[REF].unmatched;
    result->ref_repeats = tallies[REF].repeated;
    result->extra = tallies[DATA].unmatched;
    result->data_repeats = tallies[DATA].repeated;
    result->passed_over = tallies[DATA].passed_over;
    if (result->missing > 0 && result->ref_repeats > 0)
        pk_for_ranges(job->context, job->lists[REF].keys->count, forget_partners, &job->lists[REF]);
    return pk_cancel_status(job->context);
}

static size_t first_with_note(const pk_context *context, const struct list *list, uint8_t note) {
    size_t index = 0;
    while (!(list->notes[index] & note) && !pk_is_cancelled_at(context, index))
        index++;
    return index;
}

static size_t first_equal(const pk_context *context, const pk_keys *keys, size_t repeat) {
    pk_string wanted;
    pk_get_keys(keys, repeat, 1, &wanted);
    size_t index = 0;
    for (; index < repeat && !pk_is_cancelled_at(context, index); index++) {
        pk_string key;
        pk_get_keys(keys, index, 1, &key);
        if (keys_equal(key, wanted))
            break;
    }
    return index;
}

static pk_status fail_at_note(const struct matching *job, size_t side, pk_status status) {
    pk_context *context = job->context;
    const struct list *list = &job->lists[side];
    bool is_repeat = status == PK_REPEATED;
    size_t index = first_with_note(context, list, is_repeat ? PK_NOTE_REPEATED : PK_NOTE_UNMATCHED);
    size_t first = is_repeat ? first_equal(context, list->keys, index) : PK_NONE;
    if (pk_cancel_status(context) != PK_OK)
        return PK_CANCELLED;
    status =
        is_repeat ? pk_fail_repeated(context, index, first) : pk_fail_at(context, status, index);
    return side == DATA ? pk_blame_second_array(context, status) : status;
}

pk_status pk_judge_notes(struct matching *job, pk_match_result *result) {
    const pk_match_policy *policy = &job->policy;
    if (finish_notes(job, result) != PK_OK)
        return PK_CANCELLED;
    if (policy->duplicates == PK_DUPLICATES_ERROR && result->ref_repeats > 0)
        return fail_at_note(job, REF, PK_REPEATED);
    if (policy->duplicates == PK_DUPLICATES_ERROR && result->data_repeats > 0)
        return fail_at_note(job, DATA, PK_REPEATED);
    if (!policy->allow_missing && result->missing > 0)
        return fail_at_note(job, REF, PK_MISSING);
    if (!policy->allow_extra && result->extra > 0)
        return fail_at_note(job, DATA, PK_EXTRA);
    return PK_OK;
}
