/* Reads any gzip, and writes BGZF: gzip in members of at most 64 KiB that each state their size, so
 * that tabix can seek in it. An empty member marks the end. */
#ifndef IO_GZIP_H
#define IO_GZIP_H

#include "io/compressor.h"
#include "io/input_text.h"

bool gzip_decode(const struct input *input, struct store *out);

extern const struct encoder bgzf_encoder;

#endif
