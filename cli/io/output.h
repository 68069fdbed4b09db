/* A buffered result. Writes do not fail: the first error is kept, and reported at the commit. */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include "io/codecs.h"
#include "io/destination.h"
#include "io/report.h"

enum { OUTPUT_BUFFER = 16 << 10 };

/* An open output must stay where it is. */
struct output {
    const char *path; /* NULL for standard output */
    struct destination destination;
    const struct encoder *encoder; /* if the name asks for compression */
    struct compressor *compressor; /* from the first write on */
    const pk_context *context;     /* whose threads compress; may be set before then */
    bool may_reach_terminal, has_ended;
    int error;
    struct output *side; /* the next of those that share its fate */
    size_t buffered;
    char buffer[OUTPUT_BUFFER];
};

/* NULL and "-" mean standard output. After a failure there is nothing to discard. */
bool output_open(struct output *output, const char *path);

/* Opens a further output, such as a plot, or returns NULL. Only write to it: it belongs to
 * `result`, and is committed or discarded with that. There may be any number, each for a file of
 * its own. The path is copied. */
struct output *output_open_side(struct output *result, const char *path);

/* Says that nothing more will be written, which frees the memory that compression takes. The commit
 * does this too, so it is only worth a call where there are many outputs. */
void output_end(struct output *output);

void output_bytes(struct output *output, const void *bytes, size_t size);
void output_text(struct output *output, const char *text);

/* For a reader who is waiting. */
void output_flush(struct output *output);

/* For at most OUTPUT_BUFFER - 1 bytes at a time, and so not for users' text. */
PRINTF_LIKE(2) void output_format(struct output *output, const char *format, ...);

/* Either of these ends an output and its side outputs. No old file is replaced until all are
 * written in full, and a commit that fails puts back those that it had replaced. */
bool output_commit(struct output *output);
void output_discard(struct output *output);

/* The one or the other, as the writing went. */
static inline bool output_conclude(struct output *output, bool ok) {
    if (!ok)
        output_discard(output);
    return ok && output_commit(output);
}

/* A long result is written from several threads. Each fills a buffer of its own with one numbered
 * chunk, and the chunks take turns at the file in order. A chunk may be of any length: one that
 * outgrows its buffer waits for its turn early. */
enum {
    CHUNK_BUFFER = 248 << 10,
    MOST_WRITERS = 8, /* more threads would only queue for the file */
};

struct chunk {
    char *next, *end; /* the free part of the buffer */
    char *buffer;
    size_t index;
    uint32_t worker; /* for scratch space; in output_chunks(), below MOST_WRITERS */
    struct chunk_queue *queue;
};

typedef void chunk_fill_fn(const void *shared, size_t index, struct chunk *chunk);

/* Appends chunks 0..count-1 to the output. */
void output_chunks(const pk_context *context, struct output *output, size_t count,
                   chunk_fill_fn *fill, const void *shared);

/* The slow half of chunk_append(). */
void chunk_overflow(struct chunk *chunk, const char *bytes, size_t size);

static inline void chunk_append(struct chunk *chunk, const char *bytes, size_t size) {
    if (size > (size_t)(chunk->end - chunk->next)) {
        chunk_overflow(chunk, bytes, size);
        return;
    }
    memcpy(chunk->next, bytes, size);
    chunk->next += size;
}

#endif
