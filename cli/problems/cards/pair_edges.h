/* Finds the words of lines that have two each, and checks that the lines are tidy. */
#ifndef PROBLEMS_CARDS_PAIR_EDGES_H
#define PROBLEMS_CARDS_PAIR_EDGES_H

#include "permkit.h"

/* The longest text, and the room that its edges need. */
enum { LONGEST_PAIR_TEXT = 40 << 10, PAIR_EDGES_ROOM = LONGEST_PAIR_TEXT + 128 };

/* For each line of `text`, which must start one, lists four offsets: where each word starts and
 * has ended. Returns false unless every line that has words starts with the first, and has one
 * blank before its second and last. May read 64 bytes past the text. */
typedef bool pair_edges_fn(pk_string text, uint16_t *edges, size_t *line_count);

pair_edges_fn *pair_edges_for(const pk_context *context);

#endif
