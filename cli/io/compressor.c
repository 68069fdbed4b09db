#include "io/compressor.h"

#include "io/descriptor.h"
#include "support/bits.h"
#include "support/parallel.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_PER_THREAD = 1 << 20 };

struct compressor {
    const struct encoder *encoder;
    int file;
    uint32_t threads;
    char *batch; /* the blocks that wait to be compressed */
    size_t size, capacity;
    char *results; /* room for one block's on each thread */
    void *states[PK_MAX_THREADS];
    bool has_written;
};

/* A batch on its way to the file. */
struct batch_job {
    struct compressor *compressor;
    size_t blocks;
    atomic_size_t next;
    struct counter written;
    int error; /* belongs to the thread whose turn it is */
};

struct compressor *compressor_new(const struct encoder *encoder, int file, uint32_t threads) {
    struct compressor *compressor = malloc(sizeof *compressor);
    if (!compressor)
        return NULL;
    threads = (uint32_t)min_size(threads, PK_MAX_THREADS);
    size_t capacity = threads * round_up(BATCH_PER_THREAD, encoder->block_size);
    *compressor = (struct compressor){
        .encoder = encoder,
        .file = file,
        .threads = threads,
        .batch = malloc(capacity),
        .capacity = capacity,
        .results = malloc(threads * encoder->largest_result),
    };
    if (compressor->batch && compressor->results)
        return compressor;
    compressor_free(compressor);
    return NULL;
}

static size_t encode_block(struct compressor *compressor, size_t index, uint32_t worker,
                           char *out) {
    const struct encoder *encoder = compressor->encoder;
    void **state = &compressor->states[worker];
    if (!*state && !(*state = encoder->new_state()))
        return 0;
    size_t start = index * encoder->block_size;
    size_t size = min_size(compressor->size - start, encoder->block_size);
    return encoder->encode(*state, (pk_string){compressor->batch + start, size}, out);
}

/* Blocks are taken one at a time and in order, since each must wait for the one before. */
static void write_blocks(void *shared, size_t task, uint32_t worker) {
    (void)task;
    struct batch_job *job = shared;
    struct compressor *compressor = job->compressor;
    char *result = compressor->results + worker * compressor->encoder->largest_result;
    for (size_t index; (index = job->next++) < job->blocks;) {
        size_t size = encode_block(compressor, index, worker, result);
        pk_counter_await(&job->written, index);
        if (!job->error)
            job->error = size > 0 ? write_all(compressor->file, result, size) : ENOMEM;
        pk_counter_advance(&job->written);
    }
}

/* An empty batch gives one empty block. */
static int write_batch(struct compressor *compressor) {
    struct batch_job job = {
        .compressor = compressor,
        .blocks = max_size(divide_up(compressor->size, compressor->encoder->block_size), 1),
        .written = COUNTER_AT_ZERO,
    };
    uint32_t threads = (uint32_t)min_size(compressor->threads, job.blocks);
    pk_run_tasks(threads, threads, write_blocks, &job);
    compressor->size = 0;
    compressor->has_written = true;
    return job.error;
}

int compressor_write(struct compressor *compressor, const void *bytes, size_t size) {
    int error = 0;
    for (size_t done = 0, part; done < size && !error; done += part) {
        part = min_size(size - done, compressor->capacity - compressor->size);
        memcpy(compressor->batch + compressor->size, (const char *)bytes + done, part);
        compressor->size += part;
        if (compressor->size == compressor->capacity)
            error = write_batch(compressor);
    }
    return error;
}

int compressor_finish(struct compressor *compressor) {
    int error = compressor->size > 0 ? write_batch(compressor) : 0;
    if (!error && (compressor->encoder->ends_with_empty_block || !compressor->has_written))
        error = write_batch(compressor);
    return error;
}

void compressor_free(struct compressor *compressor) {
    if (!compressor)
        return;
    for (size_t i = 0; i < compressor->threads; i++)
        if (compressor->states[i])
            compressor->encoder->free_state(compressor->states[i]);
    free(compressor->results);
    free(compressor->batch);
    free(compressor);
}
