/* Cuts a text into pieces for threads to share. Each piece finds its own ends, so that no thread
 * has to touch, and so fault in, the whole text first. */
#ifndef TEXT_PIECES_H
#define TEXT_PIECES_H

#include "support/parallel.h"
#include "text/scan.h"

size_t count_pieces(pk_string text);

/* Every piece but the first starts at the start of a word, so a very long word leaves some
 * empty. */
pk_string nth_piece(pk_string text, size_t index, const struct byte_set *separators);

/* As many of the context's threads as there are shares of work; at least 1. Counting the cores
 * means reading the cgroup's files, which a single share is spared. */
uint32_t threads_for(const pk_context *context, size_t shares);

/* Runs a task for each piece, on as many threads as that much text repays. */
void run_on_pieces(const pk_context *context, size_t count, pk_task_fn *task, void *shared);

#endif
