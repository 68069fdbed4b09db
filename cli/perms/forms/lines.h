/* The lines of a text that holds permutations. */
#ifndef PERMS_FORMS_LINES_H
#define PERMS_FORMS_LINES_H

#include "io/input.h"
#include "io/strings.h"

static inline bool is_separator(char byte) {
    return is_space(byte) || is_comma(byte);
}

/* GAP ends a line in a backslash to continue it, even inside a number. If the input has such lines,
 * this points its text at a copy in which they are joined, and all others keep their numbers. Free
 * `*copy`, which is otherwise NULL, with pk_pages_free(). */
bool join_continued_lines(struct input *input, char **copy);

/* Takes a line, and its end, off the front of a text. Returns it trimmed. */
pk_string take_line(pk_string *rest);

/* Takes off the front any lines that hold only white space and a spreadsheet's separators. Returns
 * whether there were some. */
bool skip_blank_lines(pk_string *rest);

#endif
