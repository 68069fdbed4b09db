/* The lines of a text that holds permutations. */
#ifndef PERMS_FORMS_LINES_H
#define PERMS_FORMS_LINES_H

#include "io/input.h"
#include "io/strings.h"

/* GAP ends a line in a backslash to continue it, even inside a number. If the input has such lines,
 * this points its text at a copy in which they are joined, and all others keep their numbers. Free
 * `*copy`, which is otherwise NULL, with pk_pages_free(). */
bool join_continued_lines(struct input *input, char **copy);

#endif
