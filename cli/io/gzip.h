#ifndef IO_GZIP_H
#define IO_GZIP_H

#include "io/input_text.h"

bool is_gzip(pk_string bytes);

/* Appends all the members' data to `out`. */
bool inflate_gzip(const struct input *input, struct store *out);

#endif
