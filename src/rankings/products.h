/* The products of many vectors with many others. A vector is a plane: an array of small digits, or
 * of bits, with zeros up to a whole number of units. */
#ifndef RANKINGS_PRODUCTS_H
#define RANKINGS_PRODUCTS_H

#include "base/cancel.h"

enum {
    PLANE_UNIT = 32,   /* bytes */
    DIGIT_BASE = 2048, /* a digit is an int16_t that is nearer to 0 than this */
    TILE_SIDE = 48,
    SPARE_PLANES = 3, /* these must be readable after the last plane of either side */
};

/* What the product of two planes is. */
enum product_kind { SUM_OF_DIGITS, COMMON_BITS, DIFFERING_BITS };

/* Up to TILE_SIDE planes against as many others. Each side's lie end to end. */
struct tile {
    enum product_kind kind;
    size_t plane_size; /* in bytes */
    const uint8_t *x, *y;
    size_t height, width;                   /* the planes of x and of y */
    int64_t products[TILE_SIDE][TILE_SIDE]; /* start them at 0 */
};

/* False if the pacer stopped it. */
bool pk_multiply_tile(struct pacer *pacer, struct tile *tile);

/* Pair by pair, one item takes as long as multiplying this many bytes of planes. */
size_t pk_plane_bytes_per_item(const pk_context *context);

#endif
