/* What the lessons of `solve --explain` share. A lesson works a small test step by step, for
 * someone who meets the problem for the first time, and stops where the answer is to be printed. */
#ifndef PROBLEMS_TEACHING_H
#define PROBLEMS_TEACHING_H

#include "io/output.h"
#include "io/phrase.h"

enum { LARGEST_LESSON = 100 };

/* A name as a message would show it, escaped and perhaps cut short, but without quotes. */
struct phrase show_name(pk_string name);

size_t count_characters(pk_string text);

/* Writes the text, and spaces up to `width` characters. */
void write_padded_to(struct output *output, const char *text, size_t width);

#endif
