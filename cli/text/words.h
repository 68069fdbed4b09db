/* Splits a text into words, on several threads. A first pass counts the words of each piece, so the
 * caller can allocate exactly, and the second pass knows every word's index. */
#ifndef TEXT_WORDS_H
#define TEXT_WORDS_H

#include "text/scan.h"

/* The lines or words of a text, as strings that point into it. */
struct string_list {
    pk_string *strings; /* free with pk_pages_free() */
    size_t count;
};

enum split_rule {
    SPLIT_WORDS,
    SPLIT_TRIMMED_LINES, /* without outer white space */
    SPLIT_WHOLE_LINES,   /* without the line end only */
};

/* Splits a part of an input. Lines that are only white space are left out. */
bool split_text(const pk_context *context, pk_string text, enum split_rule rule,
                struct string_list *list);

/* Takes up to `most` words, the first of which has index `first`, straight from the front of a
 * text, and moves that past them. Returns their number. It is called on any thread. */
typedef size_t word_run_fn(void *shared, size_t first, size_t most, pk_string *text);

/* For a caller that makes something else of the words than a list of strings. */
struct word_scan {
    size_t count;
    const pk_context *context;
    pk_string text;
    struct byte_set separators;
    struct word_piece *pieces;
    size_t piece_count;
    word_run_fn *take_run; /* may be set, to get each piece before word_scan_run() splits it */
};

/* Counts the words of a part of an input, and fails if they are too many. Free the scan even so. */
bool word_scan_begin(struct word_scan *scan, const pk_context *context, pk_string text,
                     const char *separators);

/* Takes `count` words, the first of which has index `first`, and returns how many it accepts. It is
 * called on any thread. */
typedef size_t word_batch_fn(void *shared, size_t first, const pk_string *words, size_t count);

/* Passes every word to `take`. Returns false, and reports nothing, if one is not accepted; then
 * `*rejected` is the first such. */
bool word_scan_run(struct word_scan *scan, word_batch_fn *take, void *shared, pk_string *rejected);

void word_scan_free(struct word_scan *scan);

/* The word with a given index, by a slow walk for the sake of a message. */
pk_string nth_word(pk_string text, const char *separators, size_t index);

#endif
