/* From the file upwards: ordered writes on threads, compression, the buffer, and the commit. */
#include "io/output.h"

#include "io/progress.h"
#include "support/bits.h"
#include "support/pages.h"
#include "support/parallel.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Chunks that are filled on several threads and sent in order: those of a long result, or the
 * compressed blocks of any. */
struct chunk_queue {
    struct output *output;
    size_t count;
    chunk_fill_fn *fill;
    const void *shared;
    int (*send)(struct output *output, const void *bytes, size_t size); /* 0 or an errno value */
    char *buffers;                                                      /* one for each thread */
    size_t buffer_size;
    bool shows_progress;
    atomic_int error;
    atomic_size_t next;
    struct counter sent;
};

static void send_chunk(struct chunk *chunk) {
    struct chunk_queue *queue = chunk->queue;
    pk_counter_await(&queue->sent, chunk->index);
    if (!queue->error)
        queue->error =
            queue->send(queue->output, chunk->buffer, (size_t)(chunk->next - chunk->buffer));
    chunk->next = chunk->buffer;
}

void chunk_overflow(struct chunk *chunk, const char *bytes, size_t size) {
    for (size_t done = 0, part; done < size; done += part) {
        send_chunk(chunk);
        part = min_size(size - done, chunk->queue->buffer_size);
        memcpy(chunk->next, bytes + done, part);
        chunk->next += part;
    }
}

/* Chunks are taken one at a time and in order, since each must wait for the one before. */
static void take_chunks(void *shared, size_t task, uint32_t worker) {
    (void)task;
    struct chunk_queue *queue = shared;
    char *buffer = queue->buffers + worker * queue->buffer_size;
    for (size_t index; (index = queue->next++) < queue->count;) {
        struct chunk chunk = {buffer, buffer + queue->buffer_size, buffer, index, worker, queue};
        if (!queue->error)
            queue->fill(queue->shared, index, &chunk);
        send_chunk(&chunk);
        if (queue->shows_progress)
            progress_update(NULL, index + 1, queue->count);
        pk_counter_advance(&queue->sent);
    }
}

/* One thread works outside any task, so that what it sends can be compressed on several. */
static int run_queue(struct chunk_queue *queue, uint32_t threads) {
    if (threads == 1)
        take_chunks(queue, 0, 0);
    else
        pk_run_tasks(threads, threads, take_chunks, queue);
    return queue->error;
}

enum { BATCH_PER_THREAD = 1 << 20 };

struct compressor {
    const struct encoder *encoder;
    uint32_t threads;
    char *batch; /* the blocks that wait to be compressed */
    size_t size, capacity;
    char *results; /* room for one block's on each thread */
    void *states[PK_MAX_THREADS];
    bool has_written;
};

static void compressor_free(struct compressor *compressor) {
    if (!compressor)
        return;
    for (size_t i = 0; i < compressor->threads; i++)
        if (compressor->states[i])
            compressor->encoder->free_state(compressor->states[i]);
    free(compressor->results);
    free(compressor->batch);
    free(compressor);
}

/* NULL without memory. */
static struct compressor *compressor_new(const struct encoder *encoder, uint32_t threads) {
    struct compressor *compressor = malloc(sizeof *compressor);
    if (!compressor)
        return NULL;
    threads = (uint32_t)min_size(threads, PK_MAX_THREADS);
    size_t capacity = threads * round_up(BATCH_PER_THREAD, encoder->block_size);
    *compressor = (struct compressor){
        .encoder = encoder,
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

/* Leaves the chunk empty without memory. */
static void compress_block(const void *shared, size_t index, struct chunk *chunk) {
    const struct output *output = shared;
    struct compressor *compressor = output->compressor;
    const struct encoder *encoder = compressor->encoder;
    void **state = &compressor->states[chunk->worker];
    if (!*state && !(*state = encoder->new_state()))
        return;
    size_t start = index * encoder->block_size;
    size_t size = min_size(compressor->size - start, encoder->block_size);
    chunk->next +=
        encoder->encode(*state, (pk_string){compressor->batch + start, size}, chunk->next);
}

static int send_block(struct output *output, const void *bytes, size_t size) {
    return size > 0 ? write_all(output->destination.file, bytes, size) : ENOMEM;
}

/* An empty batch gives one empty block. */
static int write_batch(struct output *output) {
    struct compressor *compressor = output->compressor;
    struct chunk_queue queue = {
        .output = output,
        .count = max_size(divide_up(compressor->size, compressor->encoder->block_size), 1),
        .fill = compress_block,
        .shared = output,
        .send = send_block,
        .buffers = compressor->results,
        .buffer_size = compressor->encoder->largest_result,
        .sent = COUNTER_AT_ZERO,
    };
    int error = run_queue(&queue, (uint32_t)min_size(compressor->threads, queue.count));
    compressor->size = 0;
    compressor->has_written = true;
    return error;
}

static int add_to_batch(struct output *output, const char *bytes, size_t size) {
    struct compressor *compressor = output->compressor;
    int error = 0;
    for (size_t done = 0, part; done < size && !error; done += part) {
        part = min_size(size - done, compressor->capacity - compressor->size);
        memcpy(compressor->batch + compressor->size, bytes + done, part);
        compressor->size += part;
        if (compressor->size == compressor->capacity)
            error = write_batch(output);
    }
    return error;
}

static int write_last_batch(struct output *output) {
    const struct compressor *compressor = output->compressor;
    int error = compressor->size > 0 ? write_batch(output) : 0;
    if (!error && (compressor->encoder->ends_with_empty_block || !compressor->has_written))
        error = write_batch(output);
    return error;
}

/* Passes bytes on to the file, compressed if its name asks for that. */
static int send_bytes(struct output *output, const void *bytes, size_t size) {
    if (!output->encoder)
        return write_all(output->destination.file, bytes, size);
    if (!output->compressor)
        output->compressor = compressor_new(output->encoder, pk_context_threads(output->context));
    return output->compressor ? add_to_batch(output, bytes, size) : ENOMEM;
}

static bool fail_to_write(const struct output *output, int cause) {
    if (cause == EPIPE)
        return false; /* the reader has all that it wants, as with `head` */
    if (cause == ENOMEM)
        return fail_no_memory();
    return fail("%s: cannot write: %s",
                show_path(output->path ? output->path : "standard output").text, strerror(cause));
}

/* The other end of a pipe is often a pager. */
static bool may_reach_terminal(int file) {
    struct file_state state;
    return is_terminal(file) || (examine_file(file, &state) == 0 && state.kind == PIPE_FILE);
}

bool output_open(struct output *output, const char *path) {
    output->path = is_standard_stream(path) ? NULL : path;
    output->buffered = 0;
    output->has_ended = false;
    output->side = NULL;
    const struct codec *codec = codec_of_path(path);
    output->encoder = codec ? codec->encoder : NULL;
    output->compressor = NULL;
    output->context = NULL;
    output->error = destination_open(&output->destination, path);
    if (output->error)
        return fail_to_write(output, output->error);
    output->may_reach_terminal = may_reach_terminal(output->destination.file);
    return true;
}

static bool append_side(struct output *result, struct output *side) {
    struct output *last = result;
    while (last->side && !destinations_collide(&last->destination, &side->destination))
        last = last->side;
    if (destinations_collide(&last->destination, &side->destination))
        return fail("cannot write both %s and %s: they are one file", show_path(last->path).text,
                    show_path(side->path).text);
    last->side = side;
    side->context = result->context;
    return true;
}

struct output *output_open_side(struct output *result, const char *path) {
    const size_t path_size = strlen(path) + 1;
    struct output *side = malloc(sizeof *side + path_size);
    if (side ? output_open(side, memcpy(side + 1, path, path_size)) : fail_no_memory()) {
        if (append_side(result, side))
            return side;
        output_discard(side);
    }
    free(side);
    return NULL;
}

static void write_out(struct output *output, const void *bytes, size_t size) {
    if (report_has_fatal_warning())
        output->error = ECANCELED;
    if (output->may_reach_terminal)
        progress_pause();
    if (!output->error)
        output->error = send_bytes(output, bytes, size);
}

void output_flush(struct output *output) {
    write_out(output, output->buffer, output->buffered);
    output->buffered = 0;
}

void output_bytes(struct output *output, const void *bytes, size_t size) {
    if (size > OUTPUT_BUFFER - output->buffered)
        output_flush(output);
    if (size > OUTPUT_BUFFER) {
        write_out(output, bytes, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->buffered, bytes, size);
        output->buffered += size;
    }
}

void output_text(struct output *output, const char *text) {
    output_bytes(output, text, strlen(text));
}

void output_format(struct output *output, const char *format, ...) {
    char text[OUTPUT_BUFFER];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < OUTPUT_BUFFER)
        output_bytes(output, text, (size_t)length);
    else
        output->error = EOVERFLOW;
}

void output_chunks(const pk_context *context, struct output *output, size_t count,
                   chunk_fill_fn *fill, const void *shared) {
    progress_stage("writing");
    output_flush(output);
    /* Compression runs tasks of its own, which no task may do. It takes far longer than filling, so
     * it gets the threads. */
    uint32_t threads = output->encoder ? 1 : (uint32_t)min_size(count, MOST_WRITERS);
    if (threads > 1) /* counting the cores takes time */
        threads = (uint32_t)min_size(threads, pk_context_threads(context));
    struct chunk_queue queue = {
        .output = output,
        .count = count,
        .fill = fill,
        .shared = shared,
        .send = send_bytes,
        .buffers = pk_pages_new(threads, CHUNK_BUFFER),
        .buffer_size = CHUNK_BUFFER,
        .shows_progress = true,
        .error = output->error,
        .sent = COUNTER_AT_ZERO,
    };
    output->error = queue.buffers ? run_queue(&queue, threads) : ENOMEM;
    pk_pages_free(queue.buffers);
}

void output_end(struct output *output) {
    if (output->has_ended)
        return;
    output_flush(output);
    if (!output->error && output->compressor)
        output->error = write_last_batch(output);
    compressor_free(output->compressor);
    output->compressor = NULL;
    output->has_ended = true;
}

typedef int step_fn(struct destination *destination);

static bool take_step(struct output *output, step_fn *step) {
    int error = output->error ? output->error : step(&output->destination);
    return !error || fail_to_write(output, error);
}

/* Takes a step for each output, the result last, and stops at the first that fails. */
static bool step_all(struct output *result, step_fn *step) {
    for (struct output *side = result->side; side; side = side->side)
        if (!take_step(side, step))
            return false;
    return take_step(result, step);
}

/* The result comes last, since a stream cannot be taken back. */
static bool finish_all(struct output *result) {
    for (struct output *side = result->side; side; side = side->side) {
        output_end(side);
        if (!take_step(side, destination_finish))
            return false;
    }
    output_end(result);
    return take_step(result, destination_finish);
}

static void restore(struct output *output) {
    struct destination *destination = &output->destination;
    const bool had_backup = destination->has_backup;
    int error = destination_restore(destination);
    if (error)
        fail("%s: cannot undo the writing: %s", show_path(output->path).text, strerror(error));
    if (error && had_backup)
        explain("The old file is now %s.", show_path(destination->backup).text);
}

/* A lone rename is all or nothing by itself. */
static bool publish_all(struct output *result) {
    size_t files = 0;
    for (const struct output *each = result; each; each = each->side)
        files += !is_stream(&each->destination);
    bool ok = (files <= 1 || step_all(result, destination_back_up)) &&
              step_all(result, destination_rename) && step_all(result, destination_overwrite);
    for (struct output *each = result; !ok && each; each = each->side)
        restore(each);
    return ok;
}

bool output_commit(struct output *output) {
    bool ok = finish_all(output);
    if (!ok || (is_stream(&output->destination) && !output->side)) {
        output_discard(output);
        return ok;
    }
    fatal_hold_signals();
    ok = publish_all(output);
    output_discard(output);
    fatal_release_signals();
    return ok;
}

void output_discard(struct output *output) {
    for (struct output *each = output, *next; each; each = next) {
        next = each->side;
        compressor_free(each->compressor);
        destination_close(&each->destination);
        if (each != output)
            free(each);
    }
}
