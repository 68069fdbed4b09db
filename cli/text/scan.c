/* Two loops over blocks of 64 bytes, with two steps that each instruction set does its own way. */
#include "text/scan.h"

#include "text/ones.h"

struct byte_set byte_set_of(const char *members) {
    struct byte_set set = {0};
    for (const uint8_t *byte = (const uint8_t *)members; *byte; byte++) {
        set.by_low_nibble[*byte % 16] |= (uint8_t)(1U << *byte / 16);
        set.has[*byte] = true;
    }
    return set;
}

enum { BLOCK = 64 };

/* One bit for each byte of a block. */
typedef uint64_t members_fn(const struct byte_set *set, const char *bytes);

PK_INLINE uint64_t within_text(pk_string text, size_t at, uint64_t bits) {
    return text.size - at < BLOCK ? bits & low_ones((uint32_t)(text.size - at)) : bits;
}

PK_INLINE size_t count_words(const struct byte_set *set, pk_string text, members_fn *members_of) {
    size_t count = 0;
    uint64_t after_member = 1;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        uint64_t members = members_of(set, text.data + at);
        count += count_ones(within_text(text, at, ~members & (members << 1 | after_member)));
        after_member = members >> (BLOCK - 1);
    }
    return count;
}

PK_INLINE size_t find_edges(const struct byte_set *restrict set, pk_string text, bool in_word,
                            uint16_t *restrict offsets, members_fn *members_of,
                            list_ones_fn *list_ones) {
    size_t count = 0;
    uint64_t after_member = !in_word;
    for (size_t at = 0; at < text.size; at += BLOCK) {
        uint64_t members = members_of(set, text.data + at);
        uint64_t edges = within_text(text, at, members ^ (members << 1 | after_member));
        if (edges) /* most blocks of a long line have none */
            list_ones(edges, at, offsets + count);
        count += count_ones(edges);
        after_member = members >> (BLOCK - 1);
    }
    return count;
}

static inline uint64_t members_portable(const struct byte_set *set, const char *bytes) {
    uint64_t members = 0;
    for (size_t group = 0; group < 64; group += 8) {
        uint64_t eight = 0;
        for (size_t i = 8; i-- > 0;)
            eight = 2 * eight + is_in(set, bytes[group + i]);
        members |= eight << group;
    }
    return members;
}

static size_t count_words_portable(const struct byte_set *set, pk_string text) {
    return count_words(set, text, members_portable);
}

static size_t find_edges_portable(const struct byte_set *restrict set, pk_string text, bool in_word,
                                  uint16_t *restrict offsets) {
    return find_edges(set, text, in_word, offsets, members_portable, list_ones_portable);
}

const struct scanner scanner_portable = {count_words_portable, find_edges_portable};

#ifdef PK_X86_64

/* One shuffle looks up each byte's low nibble in the set, and another turns its high nibble into
 * the bit to test there. */
PK_TARGET_AVX2 PK_INLINE uint64_t members_of_half(const struct byte_set *set, const char *bytes) {
    __m256i rows = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->by_low_nibble));
    __m256i bits = _mm256_set1_epi64x((int64_t)UINT64_C(0x8040201008040201));
    __m256i text = _mm256_loadu_si256((const void *)bytes);
    __m256i row = _mm256_shuffle_epi8(rows, text); /* 0 for a byte outside ASCII */
    __m256i high = _mm256_and_si256(_mm256_srli_epi16(text, 4), _mm256_set1_epi8(0x0f));
    __m256i bit = _mm256_shuffle_epi8(bits, high);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit));
}

PK_TARGET_AVX2 static inline uint64_t members_avx2(const struct byte_set *set, const char *bytes) {
    return members_of_half(set, bytes) | members_of_half(set, bytes + 32) << 32;
}

PK_TARGET_AVX2 static size_t count_words_avx2(const struct byte_set *set, pk_string text) {
    return count_words(set, text, members_avx2);
}

PK_TARGET_AVX2 static size_t find_edges_avx2(const struct byte_set *restrict set, pk_string text,
                                             bool in_word, uint16_t *restrict offsets) {
    return find_edges(set, text, in_word, offsets, members_avx2, list_ones_avx2);
}

const struct scanner scanner_avx2 = {count_words_avx2, find_edges_avx2};

PK_TARGET_AVX512 static inline uint64_t members_avx512(const struct byte_set *set,
                                                       const char *bytes) {
    __m512i rows = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)set->by_low_nibble));
    __m512i bits = _mm512_set1_epi64((int64_t)UINT64_C(0x8040201008040201));
    __m512i text = _mm512_loadu_si512(bytes);
    __m512i high = _mm512_and_si512(_mm512_srli_epi16(text, 4), _mm512_set1_epi8(0x0f));
    return _mm512_test_epi8_mask(_mm512_shuffle_epi8(rows, text), _mm512_shuffle_epi8(bits, high));
}

PK_TARGET_AVX512 static size_t count_words_avx512(const struct byte_set *set, pk_string text) {
    return count_words(set, text, members_avx512);
}

PK_TARGET_AVX512 static size_t find_edges_avx512(const struct byte_set *restrict set,
                                                 pk_string text, bool in_word,
                                                 uint16_t *restrict offsets) {
    return find_edges(set, text, in_word, offsets, members_avx512, list_ones_avx2);
}

static const struct scanner scanner_avx512 = {count_words_avx512, find_edges_avx512};

#endif

const struct scanner *scanner_for(const pk_context *context) {
    switch (pk_context_isa(context)) {
#ifdef PK_X86_64
    case PK_ISA_AVX512:
        return &scanner_avx512;
    case PK_ISA_AVX2:
        return &scanner_avx2;
#endif
    default:
        return &scanner_portable;
    }
}
