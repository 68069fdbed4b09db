/* First the kernel that finds the words: one loop over blocks of 64 bytes, with two steps that each
 * instruction set does its own way. Then the index, which threads make of pieces of the text. */
#include "problems/cards/word_pairs.h"

#include "io/progress.h"
#include "io/strings.h"
#include "support/bits.h"
#include "support/cpu.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "text/ones.h"
#include "text/pieces.h"

#include <stdatomic.h>

#ifdef PK_X86_64
#include <immintrin.h>
#endif

/* The longest text for one call, and the room that its edges need. */
enum { LONGEST_PAIR_TEXT = 40 << 10, PAIR_EDGES_ROOM = LONGEST_PAIR_TEXT + 128 };

/* For each line of `text`, which must start one, lists four offsets: where each word starts and
 * has ended. Returns false unless every line that has words starts with the first, and has one
 * blank before its second and last. May read 64 bytes past the text. */
typedef bool pair_edges_fn(pk_string text, uint16_t *edges, size_t *line_count);

enum { BLOCK = 64, LOOKAHEAD = 2048 };

/* One bit for each byte of a block. */
struct classes {
    uint64_t spaces, line_ends; /* a line end is a space too */
};

typedef struct classes classify_fn(const char *block);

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
    return find_edges(text, edges, line_count, classify_portable, list_ones_portable);
}

#ifdef PK_X86_64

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
    return find_edges(text, edges, line_count, classify_avx2, list_ones_avx2);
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

static pair_edges_fn *pair_edges_for(const pk_context *context) {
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

enum { PIECE_SIZE = 32 << 10, PIECES_PER_THREAD = 16, SHORTEST_LINE = 4, LINES_PER_SIGNPOST = 128 };

/* A line is packed into 32 bits: its offset in its piece, and then the sizes of its words. */
enum { OFFSET_MASK = 0xffff, FIRST_SIZE_SHIFT = 16, SECOND_SIZE_SHIFT = 24, SIZE_MASK = 0xff };

struct pair_piece {
    const char *text;
    const uint32_t *lines;
    size_t first, count;
};

struct indexing {
    const struct word_pairs *pairs;
    pair_edges_fn *find_edges;
    pk_string text;
    atomic_size_t lines_taken;
    atomic_bool has_failed;
};

static const char *piece_start(pk_string text, size_t index) {
    size_t at = min_size(index * PIECE_SIZE, text.size);
    size_t limit = min_size(at + LONGEST_PAIR_TEXT - PIECE_SIZE, text.size);
    while (at > 0 && at < limit && !is_line_end(text.data[at - 1]))
        at++;
    return text.data + at;
}

/* A word's offset, and its size above that. Both halves in one sum make for quick vector code. */
static uint32_t span_of(const uint16_t edges[2]) {
    uint32_t both = edges[0] | (uint32_t)edges[1] << FIRST_SIZE_SHIFT;
    return both - (both << FIRST_SIZE_SHIFT);
}

/* Returns false if a word is too long. */
static bool pack_lines(const uint16_t *edges, size_t count, uint32_t *restrict lines) {
    uint32_t all_spans = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t first = span_of(edges + 4 * i);
        uint32_t second = span_of(edges + 4 * i + 2);
        all_spans |= first | second;
        lines[i] = first | second >> FIRST_SIZE_SHIFT << SECOND_SIZE_SHIFT;
    }
    return all_spans >> FIRST_SIZE_SHIFT <= SIZE_MASK;
}

/* Pieces take their share of the lines' array in the order in which they come for it. */
static bool take_piece(struct indexing *job, size_t index) {
    const struct word_pairs *pairs = job->pairs;
    pk_string text = between(piece_start(job->text, index), piece_start(job->text, index + 1));
    bool is_whole = end_of(text) == end_of(job->text) || is_line_end(end_of(text)[-1]);
    uint16_t edges[PAIR_EDGES_ROOM];
    size_t count;
    if (!is_whole || !job->find_edges(text, edges, &count))
        return false;
    size_t place = atomic_fetch_add(&job->lines_taken, count);
    if (place + count > pairs->count)
        return false;
    pairs->pieces[index] = (struct pair_piece){text.data, pairs->lines + place, .count = count};
    return pack_lines(edges, count, pairs->lines + place);
}

static void index_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    struct indexing *job = shared;
    if (!job->has_failed && !take_piece(job, index))
        job->has_failed = true;
    progress_update(NULL, index, job->pairs->piece_count);
}

/* Long words are asked for singly and at random, so a line's piece must be quick to find. */
static void number_lines(const struct word_pairs *pairs) {
    for (size_t index = 0, line = 0, post = 0; index < pairs->piece_count; index++) {
        pairs->pieces[index].first = line;
        line += pairs->pieces[index].count;
        for (; post * LINES_PER_SIGNPOST < line; post++)
            pairs->signposts[post] = (uint32_t)index;
    }
}

bool word_pairs_index(struct word_pairs *pairs, const pk_context *context, pk_string text,
                      size_t count) {
    *pairs = (struct word_pairs){count, pk_context_isa(context),
                                 .piece_count = divide_up(text.size, PIECE_SIZE)};
    if (count > divide_up(text.size, SHORTEST_LINE))
        return false;
    pairs->pieces = pk_pages_new(pairs->piece_count, sizeof *pairs->pieces);
    pairs->lines = pk_pages_new(count, sizeof *pairs->lines);
    pairs->signposts = pk_pages_new(divide_up(count, LINES_PER_SIGNPOST), sizeof *pairs->signposts);
    struct indexing job = {pairs, pair_edges_for(context), text,
                           .has_failed = !pairs->pieces || !pairs->lines || !pairs->signposts};
    pk_run_tasks(threads_for(context, pairs->piece_count / PIECES_PER_THREAD), pairs->piece_count,
                 index_piece, &job);
    if (job.has_failed || job.lines_taken != count) {
        word_pairs_free(pairs);
        return false;
    }
    number_lines(pairs);
    return true;
}

static const struct pair_piece *piece_with(const struct word_pairs *pairs, size_t line) {
    const struct pair_piece *piece = &pairs->pieces[pairs->signposts[line / LINES_PER_SIGNPOST]];
    while (line >= piece->first + piece->count)
        piece++;
    return piece;
}

#ifdef PK_X86_64

/* Copies each of two lines into a lane of 16 bytes, and shuffles its fields to where a pk_string
 * has them. Returns how many lines it did. */
PK_TARGET_AVX2 static size_t unpack_avx2(const char *text, const uint32_t *lines, size_t count,
                                         size_t column, pk_string *words) {
    const int64_t zeros_above = -0x100; /* in a shuffle, for all of a word but its lowest byte */
    const int64_t offset = (zeros_above | 1) * 0x100;
    const int64_t first_size = zeros_above | FIRST_SIZE_SHIFT / 8;
    const int64_t size = first_size + (int64_t)column;
    const int64_t skip = column == 0 ? -1 : first_size;
    const __m256i fields = _mm256_setr_epi64x(offset, size, offset + 0x404, size + 4);
    const __m256i skips = _mm256_setr_epi64x(skip, -1, column == 0 ? -1 : skip + 4, -1);
    const intptr_t start = (intptr_t)(text + column);
    const __m256i starts = _mm256_setr_epi64x(start, 0, start, 0);
    size_t done = 0;
#pragma GCC unroll 2
    for (; done + 2 <= count; done += 2) {
        __m256i two = _mm256_set1_epi64x((int64_t)load64(lines + done));
        __m256i views =
            _mm256_add_epi64(_mm256_shuffle_epi8(two, fields), _mm256_shuffle_epi8(two, skips));
        _mm256_storeu_si256((void *)(words + done), _mm256_add_epi64(views, starts));
    }
    return done;
}

#endif

static void unpack(const struct word_pairs *pairs, const char *text, const uint32_t *lines,
                   size_t count, size_t column, pk_string *restrict words) {
    size_t i = 0;
#ifdef PK_X86_64
    if (pairs->isa >= PK_ISA_AVX2 && count > 1)
        i = unpack_avx2(text, lines, count, column, words);
#else
    (void)pairs;
#endif
    for (; i < count; i++) {
        uint32_t start = lines[i] & OFFSET_MASK;
        uint32_t first_size = lines[i] >> FIRST_SIZE_SHIFT & SIZE_MASK;
        words[i].data = text + (column == 0 ? start : start + first_size + 1);
        words[i].size = column == 0 ? first_size : lines[i] >> SECOND_SIZE_SHIFT;
    }
}

void word_pairs_get(const struct word_pairs *pairs, size_t column, size_t first, size_t count,
                    pk_string *words) {
    const struct pair_piece *piece = piece_with(pairs, first);
    __builtin_prefetch(piece->lines + (first - piece->first));
    for (; count > 0; piece++) {
        size_t skipped = first - piece->first;
        size_t run = min_size(count, piece->count - skipped);
        unpack(pairs, piece->text, piece->lines + skipped, run, column, words);
        first += run;
        words += run;
        count -= run;
    }
}

void word_pairs_free(struct word_pairs *pairs) {
    pk_pages_free(pairs->pieces);
    pk_pages_free(pairs->lines);
    pk_pages_free(pairs->signposts);
    *pairs = (struct word_pairs){0};
}
