/* UTF-16 and UTF-32, as Windows programs save text. */
#ifndef IO_ENCODINGS_H
#define IO_ENCODINGS_H

#include "io/input_text.h"

/* Whether the bytes start with the byte order mark of either. */
bool is_wide_unicode(pk_string bytes);

/* Appends the text, with its byte order mark, to `out` as UTF-8. */
bool convert_to_utf8(const struct input *input, struct store *out);

#endif
