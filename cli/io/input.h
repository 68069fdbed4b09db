/* A whole input, from a file or a pipe, as text. */
#ifndef IO_INPUT_H
#define IO_INPUT_H

#include "io/files.h"
#include "io/input_text.h"

/* zstd can reach 32,768 to one, and gzip 1032. */
enum { DEFAULT_EXPANSION = 33000 };

/* From now on, a compressed input is decoded on the context's threads, and may grow to `expansion`
 * times its size. */
void input_set_decoding(const pk_context *context, uint64_t expansion);

/* Reads `path` (standard input for NULL or "-"), and undoes compression, UTF-16 and a byte order
 * mark. A format that is not text is refused by name. After a failure there is nothing to close. */
bool input_open(struct input *input, const char *path);

/* The same, but leaves every byte as it is. */
bool input_open_raw(struct input *input, const char *path);

/* How far to read an input that may have no end. */
struct input_bounds {
    size_t most_bytes;
    /* Sees each new piece of a stream, and may stop the reading sooner. May be NULL. */
    bool (*is_enough)(void *user, pk_string piece);
    void *user;
};

/* As input_open_raw(), but may stop early, and then sets `is_partial`. */
bool input_open_start(struct input *input, const char *path, struct input_bounds bounds);

/* As input_open(), for bounds that stop early only in plain text. */
bool input_open_until(struct input *input, const char *path, struct input_bounds bounds);

/* As input_open(), on a copy of a raw input. Fails if that grows beyond `most_bytes`. */
bool input_open_decoded(struct input *input, const struct input *raw, size_t most_bytes);

/* As input_open(), on a copy of some bytes. */
bool input_open_memory(struct input *input, const char *name, pk_string bytes);

/* Fails if the file has changed since it was opened, since what was read cannot then be trusted. */
__attribute__((warn_unused_result)) bool input_close(struct input *input);

/* Reports the errno value `cause`. */
bool fail_to_read(const struct input *input, int cause);

#endif
