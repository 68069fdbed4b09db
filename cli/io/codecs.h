/* The kinds of compression. An input's is known by its first bytes, and an output's by its name. */
#ifndef IO_CODECS_H
#define IO_CODECS_H

#include "io/compressor.h"
#include "io/input_text.h"

struct codec {
    const char *name; /* "gzip data" */
    pk_string magic;
    size_t magic_offset;
    const char *suffix; /* NULL if no name asks for it */
    /* Appends the input's content to `out`. Reports any failure but the store's. */
    bool (*decode)(const struct input *input, struct store *out);
    const struct encoder *encoder;
    const char *remedy; /* for one that has neither: how to read such a file all the same */
};

/* These return NULL if there is none. */
const struct codec *codec_of_content(pk_string bytes);
const struct codec *codec_of_path(const char *path);

/* Whether the path ends in `extension`, such as ".npy", in any case, once the suffixes that can be
 * decoded are left out. False for NULL. */
bool path_has_extension(const char *path, const char *extension);

#endif
