#include "io/output.h"

#include "io/progress.h"
#include "support/bits.h"
#include "support/counter.h"
#include "support/pages.h"
#include "support/parallel.h"

#include <errno.h>
#include <stdatomic.h>

struct chunk_queue {
    struct output *output;
    atomic_int error;
    size_t count;
    chunk_fill_fn *fill;
    const void *shared;
    char *buffers;
    atomic_size_t next;
    struct counter written;
};

static void flush(struct chunk *chunk) {
    struct chunk_queue *queue = chunk->queue;
    pk_counter_await(&queue->written, chunk->index);
    if (!queue->error)
        queue->error =
            output_send(queue->output, chunk->buffer, (size_t)(chunk->next - chunk->buffer));
    chunk->next = chunk->buffer;
}

void chunk_overflow(struct chunk *chunk, const char *bytes, size_t size) {
    for (size_t done = 0, part; done < size; done += part) {
        flush(chunk);
        part = min_size(size - done, CHUNK_BUFFER);
        memcpy(chunk->next, bytes + done, part);
        chunk->next += part;
    }
}

/* Chunks are taken one at a time and in order, since each must wait for the one before. */
static void write_chunks(void *shared, size_t task, uint32_t worker) {
    (void)task;
    struct chunk_queue *queue = shared;
    char *buffer = queue->buffers + (size_t)worker * CHUNK_BUFFER;
    for (size_t index; (index = queue->next++) < queue->count;) {
        struct chunk chunk = {buffer, buffer + CHUNK_BUFFER, buffer, index, worker, queue};
        if (!queue->error)
            queue->fill(queue->shared, index, &chunk);
        flush(&chunk);
        progress_update(NULL, index + 1, queue->count);
        pk_counter_advance(&queue->written);
    }
}

void output_chunks(struct output *output, uint32_t threads, size_t count, chunk_fill_fn *fill,
                   const void *shared) {
    progress_stage("writing");
    output_flush(output);
    /* Compression takes far longer than filling, so it gets the threads. */
    threads = output->encoder ? 1 : (uint32_t)min_size(min_size(threads, MOST_WRITERS), count);
    struct chunk_queue queue = {
        .output = output,
        .error = output->error,
        .count = count,
        .fill = fill,
        .shared = shared,
        .buffers = pk_pages_new(threads, CHUNK_BUFFER),
        .written = COUNTER_AT_ZERO,
    };
    if (queue.buffers && threads == 1)
        write_chunks(&queue, 0, 0);
    else if (queue.buffers)
        pk_run_tasks(threads, threads, write_chunks, &queue);
    output->error = queue.buffers ? queue.error : ENOMEM;
    pk_pages_free(queue.buffers);
}
