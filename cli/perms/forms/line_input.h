/* Gets the lines of an input ready to be parsed: joins those that GAP has broken, and takes those
 * of a long stream a block at a time. */
#ifndef PERMS_FORMS_LINE_INPUT_H
#define PERMS_FORMS_LINE_INPUT_H

#include "io/input.h"

/* GAP ends a line in a backslash to continue it, even inside a number. If the input has such lines,
 * this points its text at a copy in which they are joined, and all others keep their numbers. Free
 * `*copy`, which is otherwise NULL, with pk_pages_free(). */
bool join_continued_lines(struct input *input, char **copy);

/* For a command that needs only one pass. It then takes no room in proportion to the stream, and
 * works while the writer does. All zeros is a stream that has nothing to free. */
struct line_stream {
    char *buffer; /* with padding at both ends */
    size_t room, size;
    size_t given;       /* the bytes of the current block */
    bool has_gap_lists; /* no block may end within one; set this before opening */
};

/* As input_open(), but the input's text may be only a first block, and it is then `is_partial`.
 * Files, and streams that need decoding, come whole. After a failure the input is closed. */
bool line_stream_open(struct line_stream *stream, struct input *input, const char *path);

/* Replaces the text of a partial input with the next block. Unless it is the last, a block ends in
 * a line that is neither blank nor continued. */
bool line_stream_advance(struct line_stream *stream, struct input *input);

void line_stream_free(struct line_stream *stream);

#endif
