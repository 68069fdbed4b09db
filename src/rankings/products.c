#include "rankings/products.h"

/* Planes are taken a slice at a time, so that a tile's slices stay in the cache. The products of a
 * slice's digits add up within 32 bits, and the bits of one byte of each unit within 8. */
enum { SLICE_SIZE = 31 * PLANE_UNIT };

_Static_assert(SLICE_SIZE / sizeof(int16_t) * DIGIT_BASE * DIGIT_BASE <= INT32_MAX, "digits");

/* Adds to the tile's products those of the `size` bytes from `offset` on. */
typedef void multiply_fn(struct tile *tile, size_t offset, size_t size);

/* ---- Plain C, in loops that a compiler can vectorise ---- */

static int32_t multiply_digits(const int16_t *x, const int16_t *y, size_t count) {
    int32_t sum = 0;
#pragma GCC unroll 4
    for (size_t k = 0; k < count; k++)
        sum += x[k] * y[k];
    return sum;
}

/* Each step adds neighbouring counts: of bits, of pairs, of nibbles, and at last of bytes. */
PK_INLINE int32_t multiply_bits(enum product_kind kind, const uint64_t *x, const uint64_t *y,
                                size_t count) {
    const uint64_t ones = UINT64_MAX;
    uint64_t quarters = 0;
    for (size_t k = 0; k < count; k++) {
        uint64_t bits = kind == COMMON_BITS ? x[k] & y[k] : x[k] ^ y[k];
        uint64_t pairs = bits - (bits >> 1 & ones / 3);
        uint64_t nibbles = (pairs & ones / 5) + (pairs >> 2 & ones / 5);
        uint64_t bytes = (nibbles + (nibbles >> 4)) & ones / 17;
        quarters += (bytes + (bytes >> 8)) & ones / 257;
    }
    return (int32_t)(quarters * (ones / UINT16_MAX) >> 48);
}

static void multiply_portably(struct tile *tile, size_t offset, size_t size) {
    for (size_t i = 0; i < tile->height; i++) {
        const void *x = tile->x + i * tile->plane_size + offset;
        for (size_t j = 0; j < tile->width; j++) {
            const void *y = tile->y + j * tile->plane_size + offset;
            tile->products[i][j] += tile->kind == SUM_OF_DIGITS
                                        ? multiply_digits(x, y, size / sizeof(int16_t))
                                        : multiply_bits(tile->kind, x, y, size / sizeof(uint64_t));
        }
    }
}

/* ---- AVX2 ---- */

#ifdef PK_X86_64

#include <immintrin.h>

/* Two planes against four keep their eight sums in registers. */
enum { BLOCK_HEIGHT = 2, BLOCK_WIDTH = SPARE_PLANES + 1 };

/* Digits are summed in lanes of 32 bits. Bits are summed in bytes, from a table of nibbles. */
PK_TARGET_AVX2 PK_INLINE __m256i add_product(enum product_kind kind, __m256i sum, __m256i x,
                                             __m256i y) {
    if (kind == SUM_OF_DIGITS)
        return _mm256_add_epi32(sum, _mm256_madd_epi16(x, y));
    const __m256i ones_of_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i bits = kind == COMMON_BITS ? _mm256_and_si256(x, y) : _mm256_xor_si256(x, y);
    __m256i low = _mm256_and_si256(bits, nibble);
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(bits, 4), nibble);
    return _mm256_add_epi8(sum, _mm256_add_epi8(_mm256_shuffle_epi8(ones_of_nibble, low),
                                                _mm256_shuffle_epi8(ones_of_nibble, high)));
}

/* Adds the lanes of each of four sums to its product. */
PK_TARGET_AVX2 PK_INLINE void add_lanes(enum product_kind kind, __m256i sums[BLOCK_WIDTH],
                                        int64_t *products) {
    for (size_t j = 0; kind != SUM_OF_DIGITS && j < BLOCK_WIDTH; j++)
        sums[j] = _mm256_sad_epu8(sums[j], _mm256_setzero_si256());
    __m256i halves =
        _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
    __m256i totals = _mm256_cvtepi32_epi64(
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
    _mm256_storeu_si256((void *)products,
                        _mm256_add_epi64(_mm256_loadu_si256((const void *)products), totals));
}

PK_TARGET_AVX2 PK_INLINE void multiply_block(enum product_kind kind, struct tile *tile, size_t top,
                                             size_t left, size_t offset, size_t size) {
    const size_t stride = tile->plane_size;
    const uint8_t *x = tile->x + top * stride + offset;
    const uint8_t *y = tile->y + left * stride + offset;
    __m256i sums[BLOCK_HEIGHT][BLOCK_WIDTH] = {0};
    for (size_t at = 0; at < size; at += PLANE_UNIT)
        for (size_t j = 0; j < BLOCK_WIDTH; j++)
            for (size_t i = 0; i < BLOCK_HEIGHT; i++)
                sums[i][j] = add_product(kind, sums[i][j],
                                         _mm256_loadu_si256((const void *)(x + i * stride + at)),
                                         _mm256_loadu_si256((const void *)(y + j * stride + at)));
    for (size_t i = 0; i < BLOCK_HEIGHT; i++)
        add_lanes(kind, sums[i], &tile->products[top + i][left]);
}

PK_TARGET_AVX2 static void multiply_with_avx2(struct tile *tile, size_t offset, size_t size) {
    for (size_t left = 0; left < tile->width; left += BLOCK_WIDTH) {
        for (size_t top = 0; top < tile->height; top += BLOCK_HEIGHT) {
            if (tile->kind == SUM_OF_DIGITS)
                multiply_block(SUM_OF_DIGITS, tile, top, left, offset, size);
            else if (tile->kind == COMMON_BITS)
                multiply_block(COMMON_BITS, tile, top, left, offset, size);
            else
                multiply_block(DIFFERING_BITS, tile, top, left, offset, size);
        }
    }
}

#endif

/* ---- The choice ---- */

struct product_kernel {
    multiply_fn *multiply;
    size_t bytes_per_item;
};

static struct product_kernel kernel_for(const pk_context *context) {
#ifdef PK_X86_64
    if (pk_context_isa(context) >= PK_ISA_AVX2)
        return (struct product_kernel){multiply_with_avx2, 128};
#endif
    (void)context;
    return (struct product_kernel){multiply_portably, 48};
}

size_t pk_plane_bytes_per_item(const pk_context *context) {
    return kernel_for(context).bytes_per_item;
}

bool pk_multiply_tile(struct pacer *pacer, struct tile *tile) {
    multiply_fn *multiply = kernel_for(pacer->context).multiply;
    for (size_t offset = 0; offset < tile->plane_size; offset += SLICE_SIZE) {
        if (!may_take(pacer, tile->height * tile->width))
            return false;
        multiply(tile, offset, min_size(SLICE_SIZE, tile->plane_size - offset));
    }
    return true;
}
