/* Messages on standard error. Only the main thread reports.
 *
 * A function that can fail reports the cause itself and returns false, and its callers only pass
 * that on. The reporting functions return false too, so that `return fail(...)` does both. */
#ifndef IO_REPORT_H
#define IO_REPORT_H

#include "io/phrase.h"
#include "permkit.h"

struct input;

/* "permkit: message" */
PRINTF_LIKE(1) bool fail(const char *format, ...);

/* "permkit: FILE:LINE: message", for the line that `at` points into; NULL leaves the line out. */
PRINTF_LIKE(3) bool fail_at(const struct input *input, const char *at, const char *format, ...);

/* An indented line under the last message: more detail, or how to mend it. */
PRINTF_LIKE(1) bool explain(const char *format, ...);

/* For a run that goes on. Warn before writing the result, which a fatal warning withholds. */
PRINTF_LIKE(3) void warn_at(const struct input *input, const char *at, const char *format, ...);
PRINTF_LIKE(3) void note_at(const struct input *input, const char *at, const char *format, ...);
PRINTF_LIKE(1) void note(const char *format, ...);

/* True for PK_OK; any other status is reported in the library's words. */
bool succeeded(pk_status status);

static inline bool fail_no_memory(void) {
    succeeded(PK_NO_MEMORY);
    return false;
}

/* Fails unless `count` items are within the limit. */
bool require_item_limit(uint64_t count);

/* The input that the last message was about, or NULL if it was about none, as a lack of memory is.
 * Only good for comparing, since that input may be gone. */
const struct input *report_last_subject(void);

/* From now on a warning is fatal: it is printed as an error, and no output takes another byte. Its
 * caller goes on as usual, and main() fails the run. */
void report_make_strict(void);
bool report_has_fatal_warning(void);

/* Starts each later message with `prefix` in place of "permkit: ". */
void report_set_prefix(const char *prefix);

/* Receives each message in place of standard error, without "permkit: " and the line end. */
typedef void report_handler(void *user, const char *message);

/* NULL restores standard error. */
void report_redirect(report_handler *handler, void *user);

#endif
