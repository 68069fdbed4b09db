/* Reads and writes zstd, in any number of frames. */
#ifndef IO_ZSTANDARD_H
#define IO_ZSTANDARD_H

#include "io/compressor.h"
#include "io/input_text.h"

bool zstandard_decode(const struct input *input, struct store *out);

extern const struct encoder zstandard_encoder;

#endif
