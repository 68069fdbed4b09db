/* A tree answers its queries in order, so one tree keeps one thread busy. To use two, a code is cut
 * into halves with a tree each; decode.c and encode.c say how the halves are joined. */
#ifndef CODES_HALVES_H
#define CODES_HALVES_H

#include "permkit.h"

/* The number of entries in the first half: n itself when a second thread would not pay. */
static inline size_t pk_first_half(const pk_context *context, size_t n) {
    enum { WORTH_A_THREAD = 1 << 16 };
    return n >= WORTH_A_THREAD && pk_context_threads(context) > 1 ? n / 2 : n;
}

#endif
