/* Following a cycle is a chain of loads, each of which waits for the one before: in a large array,
 * a full trip to memory for every element. So one element of each block is made a marker, which
 * cuts the long cycles into segments from one marker to the next. Many segments can be followed at
 * once, and their cache misses overlap. */
#ifndef PERM_SEGMENTS_H
#define PERM_SEGMENTS_H

#include "permkit.h"

enum { MARKER_BITS = 6, MARKER_BLOCK = 1 << MARKER_BITS, MOST_SEGMENTS_AT_ONCE = 1024 };

/* A segment holds its marker and the elements before the next. One that was too long to measure
 * has the length PK_NONE, and so fits nowhere. */
struct segment {
    uint32_t length, next_marker;
};

struct segments {
    const uint32_t *perm;
    size_t n;
    struct segment *by_block;
};

/* The place within the block is scrambled, so that no rotation or stride misses every marker. */
static inline uint32_t marker_of_block(uint32_t block) {
    return block << MARKER_BITS | block * UINT32_C(0x9e3779b1) >> (32 - MARKER_BITS);
}

static inline bool is_marker(uint32_t element) {
    return element == marker_of_block(element >> MARKER_BITS);
}

/* Measures the segments of a permutation. Release `by_block` even after a failure. */
pk_status pk_measure_segments(pk_context *context, const uint32_t *perm, size_t n,
                              struct segments *segments);

/* Lists the elements of some consecutive segments, the first of which starts at `*marker`: as many
 * as fit in `room`, short of the segment that ends at `last_marker`. Returns the number of
 * elements, which may be 0, and moves `*marker` past them. */
size_t pk_follow_segments(const struct segments *segments, uint32_t *marker, uint32_t last_marker,
                          size_t room, uint32_t *elements);

#endif
