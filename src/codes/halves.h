/* A tree answers its queries in order, so one tree keeps one thread busy. To use two, a code is cut
 * into halves with a tree each; decode.c and encode.c say how the halves are joined. */
#ifndef CODES_HALVES_H
#define CODES_HALVES_H

#include "base/ranges.h"

/* The number of entries in the first half: n itself unless each half gets `least` or more. */
static inline size_t pk_first_half(const pk_context *context, size_t n, size_t least) {
    return pk_threads_for(context, n, least) > 1 ? n / 2 : n;
}

#endif
