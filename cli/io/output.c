#include "io/output.h"

#include "io/codecs.h"
#include "io/descriptor.h"
#include "io/paths.h"
#include "io/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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
    struct stat state;
    return isatty(file) || (fstat(file, &state) == 0 && S_ISFIFO(state.st_mode));
}

bool output_open(struct output *output, const char *path) {
    output->path = is_standard_stream(path) ? NULL : path;
    output->buffered = 0;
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

struct output *output_open_side(struct output *result, const char *path) {
    struct output *side = malloc(sizeof *side);
    bool ok = side ? output_open(side, path) : fail_no_memory();
    if (!ok) {
        free(side);
        return NULL;
    }
    side->context = result->context;
    side->side = result->side;
    result->side = side;
    return side;
}

int output_send(struct output *output, const void *bytes, size_t size) {
    if (!output->encoder)
        return write_all(output->destination.file, bytes, size);
    if (!output->compressor)
        output->compressor = compressor_new(output->encoder, output->destination.file,
                                            pk_context_threads(output->context));
    return output->compressor ? compressor_write(output->compressor, bytes, size) : ENOMEM;
}

static void write_out(struct output *output, const void *bytes, size_t size) {
    if (report_has_fatal_warning())
        output->error = ECANCELED;
    if (output->may_reach_terminal)
        progress_pause();
    if (!output->error)
        output->error = output_send(output, bytes, size);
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

/* Takes a step for each output, the result last, and stops at the first that fails. */
static bool step_all(struct output *output, int step(struct output *)) {
    if (output->side && !step_all(output->side, step))
        return false;
    int error = step(output);
    return !error || fail_to_write(output, error);
}

static int finish(struct output *output) {
    output_flush(output);
    if (!output->error && output->compressor)
        output->error = compressor_finish(output->compressor);
    return output->error ? output->error : destination_finish(&output->destination);
}

static int publish(struct output *output) {
    return destination_publish(&output->destination);
}

bool output_commit(struct output *output) {
    bool ok = step_all(output, finish) && step_all(output, publish);
    output_discard(output);
    return ok;
}

void output_discard(struct output *output) {
    if (output->side)
        output_discard(output->side);
    free(output->side);
    compressor_free(output->compressor);
    destination_close(&output->destination);
}
