#include "perms/tally.h"

#include "io/report.h"
#include "support/bits.h"
#include "support/pages.h"

#include <stdlib.h>

static int compare_records(const uint32_t *a, size_t a_size, const uint32_t *b, size_t b_size) {
    for (size_t i = 0; i < min_size(a_size, b_size); i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return (a_size > b_size) - (a_size < b_size);
}

static uint64_t hash_record(const uint32_t *record, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ record[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

/* The slot that holds the record, or the empty one in which it belongs. */
static struct tally_entry **find_slot(const struct tally *tally, const uint32_t *record,
                                      size_t size) {
    for (size_t at = hash_record(record, size);; at++) {
        struct tally_entry **slot = &tally->slots[at & (tally->slot_count - 1)];
        if (!*slot || compare_records((*slot)->record, (*slot)->size, record, size) == 0)
            return slot;
    }
}

static bool grow(struct tally *tally) {
    enum { FIRST_SLOT_COUNT = 256 };
    struct tally grown = {NULL, max_size(2 * tally->slot_count, FIRST_SLOT_COUNT), tally->distinct};
    grown.slots = pk_pages_new(grown.slot_count, sizeof(struct tally_entry *));
    if (!grown.slots)
        return fail_no_memory();
    for (size_t i = 0; i < tally->slot_count; i++)
        if (tally->slots[i])
            *find_slot(&grown, tally->slots[i]->record, tally->slots[i]->size) = tally->slots[i];
    pk_pages_free(tally->slots);
    *tally = grown;
    return true;
}

bool tally_add(struct tally *tally, const uint32_t *record, size_t size) {
    if (2 * tally->distinct >= tally->slot_count && !grow(tally))
        return false;
    struct tally_entry **slot = find_slot(tally, record, size);
    if (!*slot) {
        *slot = calloc(1, sizeof(struct tally_entry) + size * sizeof *record);
        if (!*slot)
            return fail_no_memory();
        (*slot)->size = size;
        memcpy((*slot)->record, record, size * sizeof *record);
        tally->distinct++;
    }
    (*slot)->count++;
    return true;
}

/* Empty slots go last. */
static int compare_slots(const void *left, const void *right) {
    const struct tally_entry *a = *(struct tally_entry *const *)left;
    const struct tally_entry *b = *(struct tally_entry *const *)right;
    return a && b ? compare_records(a->record, a->size, b->record, b->size) : !a - !b;
}

void tally_sort(struct tally *tally) {
    if (tally->slots)
        qsort(tally->slots, tally->slot_count, sizeof(struct tally_entry *), compare_slots);
}

void tally_free(struct tally *tally) {
    for (size_t i = 0; i < tally->slot_count; i++)
        free(tally->slots[i]);
    pk_pages_free(tally->slots);
}
