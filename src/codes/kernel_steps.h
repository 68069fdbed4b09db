/* Pieces that several free-slot kernels share. */
#ifndef CODES_KERNEL_STEPS_H
#define CODES_KERNEL_STEPS_H

#include "codes/slots.h"
#include "support/bits.h"
#include "support/ones_of_byte.h"

/* What a search finds in a node. The vector kernels read `free_before` before they store the node,
 * since reading part of a fresh vector stalls. */
struct child {
    size_t index, free_before;
};

#define FOUR_ONES 1, 1, 1, 1
#define SIXTEEN_ONES FOUR_ONES, FOUR_ONES, FOUR_ONES, FOUR_ONES

/* A node's worth of lanes that are 1 after `child` and 0 up to it: a window on a single step. */
PK_INLINE const uint16_t *narrow_ones_after(uint32_t child) {
    static const uint16_t step[2 * NARROW_FANOUT] = {[NARROW_FANOUT] = SIXTEEN_ONES, SIXTEEN_ONES};
    return step + NARROW_FANOUT - 1 - child;
}

PK_INLINE const uint32_t *wide_ones_after(uint32_t child) {
    static const uint32_t step[2 * WIDE_FANOUT] = {[WIDE_FANOUT] = SIXTEEN_ONES};
    return step + WIDE_FANOUT - 1 - child;
}

/* How many bytes of `counts` are at most `limit`; all must be below 128. */
PK_INLINE uint32_t bytes_at_most(uint64_t counts, uint32_t limit) {
    uint64_t at_most = ((limit | 0x80) * EACH_BYTE - counts) >> 7 & EACH_BYTE;
    return (uint32_t)(at_most * EACH_BYTE >> 56);
}

/* The index of the one with `rank` ones below it. The running counts tell its byte. */
PK_INLINE uint32_t nth_one_by_bytes(uint64_t word, uint32_t rank) {
    uint64_t counts = running_byte_counts(word);
    uint32_t shift = 8 * bytes_at_most(counts, rank);
    rank -= (uint32_t)(counts << 8 >> shift & 0xff);
    return shift + pk_ones_of_byte[word >> shift & 0xff][rank];
}

#endif
