#include "problems/cards/word_pairs.h"

#include "io/progress.h"
#include "problems/cards/pair_edges.h"
#include "support/bits.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "text/pieces.h"
#include "io/strings.h"

#include <stdatomic.h>

#ifdef PK_X86_64
#include <immintrin.h>
#endif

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

/* Returns false if a word is too long. */
static bool pack_lines(const uint16_t *edges, size_t count, uint32_t *restrict lines) {
    uint16_t all_sizes = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *edge = &edges[4 * i];
        uint16_t first = (uint16_t)(edge[1] - edge[0]);
        uint16_t second = (uint16_t)(edge[3] - edge[2]);
        all_sizes |= first | second;
        lines[i] =
            edge[0] | (uint32_t)first << FIRST_SIZE_SHIFT | (uint32_t)second << SECOND_SIZE_SHIFT;
    }
    return all_sizes <= SIZE_MASK;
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

/* Copies each of four lines into a lane of 16 bytes, and shuffles its fields to where a pk_string
 * has them. Returns how many lines it did. */
PK_TARGET_AVX512 static size_t unpack_avx512(const char *text, const uint32_t *lines, size_t count,
                                             size_t column, pk_string *words) {
    enum { LANES = 4 };
    const int64_t zeros_above = -0x100; /* in a shuffle, for all of a word but its lowest byte */
    const int64_t offset = (zeros_above | 1) * 0x100;
    const int64_t first_size = zeros_above | FIRST_SIZE_SHIFT / 8;
    const int64_t size = first_size + (int64_t)column;
    const int64_t skip = column == 0 ? -1 : first_size;
    const __m512i spread = _mm512_setr_epi64(0, 0, 1, 0, 2, 0, 3, 0);
    const __m512i fields = _mm512_set4_epi64(size, offset, size, offset);
    const __m512i skips = _mm512_set4_epi64(-1, skip, -1, skip);
    const __m512i starts = _mm512_maskz_set1_epi64(0x55, (intptr_t)(text + column));
    size_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        __m512i four = _mm512_permutexvar_epi32(
            spread, _mm512_castsi128_si512(_mm_loadu_si128((const void *)(lines + done))));
        __m512i views =
            _mm512_add_epi64(_mm512_shuffle_epi8(four, fields), _mm512_shuffle_epi8(four, skips));
        _mm512_storeu_si512(words + done, _mm512_add_epi64(views, starts));
    }
    return done;
}

#endif

static void unpack(const struct word_pairs *pairs, const char *text, const uint32_t *lines,
                   size_t count, size_t column, pk_string *restrict words) {
    size_t i = 0;
#ifdef PK_X86_64
    if (pairs->isa >= PK_ISA_AVX512 && count > 1)
        i = unpack_avx512(text, lines, count, column, words);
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
