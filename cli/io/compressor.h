/* Compresses a stream on several threads. It is cut into blocks of one size, and each is compressed
 * alone, so the bytes depend neither on the threads nor on how the stream was handed over. */
#ifndef IO_COMPRESSOR_H
#define IO_COMPRESSOR_H

#include "permkit.h"

struct encoder {
    size_t block_size;
    size_t largest_result; /* of a block */
    bool ends_with_empty_block;
    void *(*new_state)(void); /* one for each thread; NULL without memory */
    void (*free_state)(void *state);
    /* Returns the size of what it wrote to `out`, or 0 without memory. */
    size_t (*encode)(void *state, pk_string block, char *out);
};

/* NULL without memory. */
struct compressor *compressor_new(const struct encoder *encoder, int file, uint32_t threads);

/* These return 0 or an errno value. They run tasks, so no task may call them. */
int compressor_write(struct compressor *compressor, const void *bytes, size_t size);
int compressor_finish(struct compressor *compressor);

/* NULL is allowed. */
void compressor_free(struct compressor *compressor);

#endif
