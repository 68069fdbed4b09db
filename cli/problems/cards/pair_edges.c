/* One loop over blocks of 64 bytes, with two steps that each instruction set does its own way. */
#include "problems/cards/pair_edges.h"

#include "support/bits.h"
#include "support/cpu.h"
#include "io/strings.h"

enum { BLOCK = 64, LOOKAHEAD = 2048 };

/* One bit for each byte of a block. */
struct classes {
    uint64_t spaces, line_ends; /* a line end is a space too */
};

typedef struct classes classify_fn(const char *block);

/* Writes `base` plus the index of each one, and perhaps junk after them. */
typedef void list_ones_fn(uint64_t bits, size_t base, uint16_t *offsets);

/* Moves each bit on to the next byte, and the last into the next block. */
PK_INLINE uint64_t advance(uint64_t bits, uint64_t *carry) {
    uint64_t moved = bits << 1 | *carry;
    *carry = bits >> (BLOCK - 1);
    return moved;
}

/* Adding a bit at the start of a run of ones carries it to just after the run. So one sum finds the
 * end of each line's first word; a second word must follow at once, and start nowhere else. */
PK_INLINE bool find_edges(pk_string text, uint16_t *edges, size_t *line_count,
                          classify_fn *classify, list_ones_fn *list_ones) {
    uint64_t after_word = 0; /* these four are carried from one block to the next */
    uint64_t after_line_end = 1;
    uint64_t in_first_word = 0;
    uint64_t after_gap = 0;
    uint64_t faults = 0;
    size_t count = 0;
    for (size_t at = 0; at <= text.size; at += BLOCK) {
        __builtin_prefetch(text.data + at + LOOKAHEAD);
        struct classes classes = classify(text.data + at);
        uint64_t words = ~classes.spaces;
        if (text.size - at < BLOCK)
            words &= low_ones((uint32_t)(text.size - at));
        uint64_t changes = words ^ advance(words, &after_word);
        uint64_t first_starts = words & advance(classes.line_ends, &after_line_end);
        uint64_t sum;
        in_first_word = __builtin_add_overflow(words, first_starts | in_first_word, &sum);
        faults |= (changes & words & ~first_starts) ^ advance(sum & ~words, &after_gap);
        list_ones(changes, at, edges + count);
        count += count_ones(changes);
    }
    *line_count = count / 4;
    return !faults && !after_gap;
}

/* Writes whole rounds, since a loop that ended at the exact count would often be mispredicted. */
static inline void list_ones_in_rounds(uint64_t bits, size_t base, uint16_t *offsets) {
    enum { ROUND = 10 };
    for (; bits; offsets += ROUND) {
        for (size_t i = 0; i < ROUND; i++) {
            /* Volatile, or the compiler gathers the offsets into a vector, which is slower. */
            ((volatile uint16_t *)offsets)[i] = (uint16_t)(base + lowest_one(bits | 1ULL << 63));
            bits &= bits - 1;
        }
    }
}

/* Eight bytes that are each 0 or 1, as eight bits. */
static inline uint64_t gather_bits(const uint8_t *flags) {
    return load64(flags) * UINT64_C(0x0102040810204080) >> 56;
}

static inline struct classes classify_portable(const char *block) {
    uint8_t spaces[BLOCK];
    uint8_t line_ends[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) {
        spaces[i] = is_space(block[i]);
        line_ends[i] = is_line_end(block[i]);
    }
    struct classes classes = {0};
    for (size_t i = 0; i < BLOCK; i += 8) {
        classes.spaces |= gather_bits(spaces + i) << i;
        classes.line_ends |= gather_bits(line_ends + i) << i;
    }
    return classes;
}

static bool find_edges_portable(pk_string text, uint16_t *edges, size_t *line_count) {
    return find_edges(text, edges, line_count, classify_portable, list_ones_in_rounds);
}

#ifdef PK_X86_64

#include <immintrin.h>

/* No two spaces share their low four bits, so a shuffle by those bits gives back exactly them. */
#define SPACE_BYTES _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0)
#define LINE_END_BYTES _mm_setr_epi8(-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, '\n', 0, 0, '\r', 0, 0)

PK_TARGET_AVX2 static inline uint64_t members_avx2(const char *block, __m128i set) {
    uint64_t members = 0;
    for (size_t half = 0; half < BLOCK; half += BLOCK / 2) {
        __m256i bytes = _mm256_loadu_si256((const void *)(block + half));
        __m256i found = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(set), bytes);
        members |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(found, bytes))
                   << half;
    }
    return members;
}

PK_TARGET_AVX2 static inline struct classes classify_avx2(const char *block) {
    return (struct classes){members_avx2(block, SPACE_BYTES), members_avx2(block, LINE_END_BYTES)};
}

PK_TARGET_AVX2 static bool find_edges_avx2(pk_string text, uint16_t *edges, size_t *line_count) {
    return find_edges(text, edges, line_count, classify_avx2, list_ones_in_rounds);
}

PK_TARGET_VBMI2 static inline uint64_t members_avx512(const char *block, __m128i set) {
    __m512i bytes = _mm512_loadu_si512(block);
    return _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(set), bytes), bytes);
}

PK_TARGET_VBMI2 static inline struct classes classify_avx512(const char *block) {
    return (struct classes){members_avx512(block, SPACE_BYTES),
                            members_avx512(block, LINE_END_BYTES)};
}

PK_TARGET_VBMI2 static inline void list_ones_vbmi2(uint64_t bits, size_t base, uint16_t *offsets) {
    const __m512i indexes = _mm512_setr_epi64(
        0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918,
        0x2726252423222120, 0x2f2e2d2c2b2a2928, 0x3736353433323130, 0x3f3e3d3c3b3a3938);
    __m512i ones = _mm512_mask_compress_epi8(indexes, bits, indexes);
    __m512i bases = _mm512_set1_epi16((int16_t)base);
    __m512i low = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(ones));
    _mm512_storeu_si512(offsets, _mm512_add_epi16(low, bases));
    if (count_ones(bits) > BLOCK / 2) {
        __m512i high = _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(ones, 1));
        _mm512_storeu_si512(offsets + BLOCK / 2, _mm512_add_epi16(high, bases));
    }
}

PK_TARGET_VBMI2 static bool find_edges_vbmi2(pk_string text, uint16_t *edges, size_t *line_count) {
    return find_edges(text, edges, line_count, classify_avx512, list_ones_vbmi2);
}

#endif

pair_edges_fn *pair_edges_for(const pk_context *context) {
#ifdef PK_X86_64
    pk_isa isa = pk_context_isa(context);
    if (isa >= PK_ISA_AVX512 && pk_cpu_has(PK_CPU_VBMI2))
        return find_edges_vbmi2;
    if (isa >= PK_ISA_AVX2)
        return find_edges_avx2;
#else
    (void)context;
#endif
    return find_edges_portable;
}
