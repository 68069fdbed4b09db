#include "problems/testing/system/run.h"

#include "support/bits.h"

#include <stdlib.h>

void add_argument(struct command_line *command, const char *argument) {
    const size_t size = strlen(argument) + 1;
    if (size > sizeof command->arguments - command->arguments_size)
        abort(); /* no language has that many */
    memcpy(command->arguments + command->arguments_size, argument, size);
    command->arguments_size += size;
}

const char *next_argument(const struct command_line *command, const char *argument) {
    const char *next = argument ? argument + strlen(argument) + 1 : command->arguments;
    return next < command->arguments + command->arguments_size ? next : NULL;
}

static void keep_start(struct excerpt_of_stream *kept, const char *bytes, size_t count) {
    const size_t taken = min_size(count, sizeof kept->bytes - kept->size);
    memcpy(kept->bytes + kept->size, bytes, taken);
    kept->size += taken;
    kept->is_cut |= taken < count;
}

static void keep_end(struct excerpt_of_stream *kept, const char *bytes, size_t count) {
    const size_t taken = min_size(count, sizeof kept->bytes);
    const size_t staying = min_size(kept->size, sizeof kept->bytes - taken);
    memmove(kept->bytes, kept->bytes + kept->size - staying, staying);
    memcpy(kept->bytes + staying, bytes + count - taken, taken);
    kept->size = staying + taken;
}

void keep_errors(struct run_result *result, const char *bytes, size_t count) {
    keep_start(&result->errors, bytes, count);
    keep_end(&result->last_errors, bytes, count);
}

/* An end that fills its excerpt may start in the middle of a line. */
void finish_errors(struct run_result *result) {
    struct excerpt_of_stream *kept = &result->last_errors;
    const char *end = memchr(kept->bytes, '\n', kept->size);
    if (!end || kept->size < sizeof kept->bytes)
        return;
    kept->size -= (size_t)(end + 1 - kept->bytes);
    memmove(kept->bytes, end + 1, kept->size);
}

static bool has_written_too_much(const struct run_request *request) {
    struct file_state state;
    return examine_path(request->result.text, &state) == 0 &&
           state.size > request->limits.file_bytes;
}

enum run_end check_limits(const struct run_request *request, const struct run_result *result,
                          double clock_seconds) {
    if (result->seconds > request->limits.seconds)
        return RUN_OUT_OF_TIME;
    if (result->megabytes > request->limits.megabytes)
        return RUN_OUT_OF_MEMORY;
    if (clock_seconds > request->limits.clock_seconds)
        return RUN_OUT_OF_CLOCK;
    return has_written_too_much(request) ? RUN_TOO_MUCH_OUTPUT : RUN_EXITED;
}
