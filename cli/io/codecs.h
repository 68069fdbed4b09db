/* What a file holds other than plain text: compression, wide Unicode, or a format that people
 * mistake for text. An input is known by its first bytes, and an output by its name. */
#ifndef IO_CODECS_H
#define IO_CODECS_H

#include "io/input_text.h"

/* Appends the input's content to `out`, on at most the context's threads. Reports any failure but
 * the store's. */
typedef bool decode_fn(const struct input *input, const pk_context *context, struct store *out);

/* Compresses a stream in blocks of one size, each by itself. So the bytes depend neither on the
 * threads nor on how the stream was handed over. */
struct encoder {
    size_t block_size;
    size_t largest_result; /* of a block */
    bool ends_with_empty_block;
    void *(*new_state)(void); /* one for each thread; NULL without memory */
    void (*free_state)(void *state);
    /* Returns the size of what it wrote to `out`, or 0 without memory. */
    size_t (*encode)(void *state, pk_string block, char *out);
};

decode_fn gzip_decode, zstandard_decode;
extern const struct encoder bgzf_encoder, zstandard_encoder;

/* False in the minimal build, whose decoders only refuse and whose encoders are empty. */
static inline bool has_compression(void) {
    return bgzf_encoder.encode != NULL;
}

struct codec {
    const char *name; /* "gzip data" */
    pk_string magic;
    size_t magic_offset;
    const char *suffix; /* NULL if no name asks for it */
    decode_fn *decode;
    const struct encoder *encoder;
    const char *remedy; /* for one that has neither: how to read such a file all the same */
};

/* These return NULL if there is none. */
const struct codec *codec_of_content(pk_string bytes);
const struct codec *codec_of_path(const char *path);

/* Whether the path ends in `extension`, such as ".npy", in any case, once the suffixes that can be
 * decoded are left out. False for NULL. */
bool path_has_extension(const char *path, const char *extension);

/* "UTF-16LE" or the like, if the bytes start with the mark of UTF-16 or UTF-32; otherwise NULL. */
const char *wide_encoding_of(pk_string bytes);

/* Fails, naming the format and what to do, if the input is neither text nor ours to decode. */
bool refuse_foreign_format(const struct input *input);

/* For a decoder. `damage` says what is wrong, or is NULL if the data is only cut short. */
bool fail_to_decode(const struct input *input, const char *codec_name, const char *damage);

#endif
