/* Counts how often each distinct record occurs, in memory for only the distinct ones. */
#ifndef PERMS_TALLY_H
#define PERMS_TALLY_H

#include "permkit.h"

struct tally_entry {
    uint64_t count;
    size_t size;
    uint32_t record[];
};

/* All zeros is an empty tally. */
struct tally {
    struct tally_entry **slots; /* a hash table, at most half full */
    size_t slot_count, distinct;
};

bool tally_add(struct tally *tally, const uint32_t *record, size_t size);

/* Puts the entries into the first `distinct` slots, in the ascending order of their words. No more
 * can be added after that. */
void tally_sort(struct tally *tally);

void tally_free(struct tally *tally);

#endif
