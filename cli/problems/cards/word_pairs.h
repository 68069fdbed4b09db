/* A text with two words on each line, indexed in four bytes a line and in one pass.
 *
 * It takes only tidy text: each line starts with its first word, one blank parts the words, and
 * neither has more than 255 bytes. Line ends, blank lines and trailing blanks are free. */
#ifndef PROBLEMS_CARDS_WORD_PAIRS_H
#define PROBLEMS_CARDS_WORD_PAIRS_H

#include "permkit.h"

struct word_pairs {
    size_t count;
    pk_isa isa;
    struct pair_piece *pieces;
    size_t piece_count;
    uint32_t *lines;
    uint32_t *signposts; /* the piece of every so many lines */
};

/* Indexes a trimmed part of an input. Returns false, and reports nothing, unless it is tidy, has
 * exactly `count` lines, and memory suffices. */
bool word_pairs_index(struct word_pairs *pairs, const pk_context *context, pk_string text,
                      size_t count);

/* Lists the words of `column`, 0 or 1, on `count` lines from `first` on. A count of 0 only
 * prefetches what that line needs. */
void word_pairs_get(const struct word_pairs *pairs, size_t column, size_t first, size_t count,
                    pk_string *words);

void word_pairs_free(struct word_pairs *pairs);

#endif
