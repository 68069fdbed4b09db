#include "io/report.h"

#include "io/files.h"
#include "io/input_text.h"
#include "io/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* On the stack, since the message may be that memory has run out. */
enum { LONGEST_MESSAGE = 4096 };

static struct {
    report_handler *handler;
    void *user;
} redirection;

static const char *message_prefix = "permkit: ";
static const struct input *last_subject;
static bool is_strict, has_fatal_warning;

const struct input *report_last_subject(void) {
    return last_subject;
}

void report_make_strict(void) {
    is_strict = true;
}

bool report_has_fatal_warning(void) {
    return has_fatal_warning;
}

void report_set_prefix(const char *prefix) {
    message_prefix = prefix;
}

void report_redirect(report_handler *handler, void *user) {
    redirection.handler = handler;
    redirection.user = user;
}

struct heading {
    const struct input *input;
    const char *at;
    const char *label;
    bool is_explanation;
};

static size_t format_heading(char *message, struct heading heading) {
    const struct input *input = heading.input;
    if (!input)
        return (size_t)snprintf(message, LONGEST_MESSAGE, "%s", heading.label);
    if (!heading.at)
        return (size_t)snprintf(message, LONGEST_MESSAGE, "%s: %s", input->name.text,
                                heading.label);
    return (size_t)snprintf(message, LONGEST_MESSAGE, "%s:%zu: %s", input->name.text,
                            input_line_of(input, heading.at), heading.label);
}

__attribute__((format(PRINTF_DIALECT, 2, 0))) static void
emit(struct heading heading, const char *format, va_list arguments) {
    char message[LONGEST_MESSAGE];
    size_t length = format_heading(message, heading);
    vsnprintf(message + length, sizeof message - length, format, arguments);
    if (!heading.is_explanation)
        last_subject = heading.input;
    progress_pause();
    if (redirection.handler)
        redirection.handler(redirection.user, message);
    else
        print_to_stderr("%s%s\n", heading.is_explanation ? "" : message_prefix, message);
}

#define EMIT(format, ...)                                       \
    do {                                                        \
        va_list arguments;                                      \
        va_start(arguments, format);                            \
        emit((struct heading){__VA_ARGS__}, format, arguments); \
        va_end(arguments);                                      \
    } while (0)

bool fail(const char *format, ...) {
    EMIT(format, .label = "");
    return false;
}

bool fail_at(const struct input *input, const char *at, const char *format, ...) {
    EMIT(format, .input = input, .at = at, .label = "");
    return false;
}

bool explain(const char *format, ...) {
    EMIT(format, .label = "  ", .is_explanation = true);
    return false;
}

void warn_at(const struct input *input, const char *at, const char *format, ...) {
    EMIT(format, .input = input, .at = at, .label = is_strict ? "" : "warning: ");
    has_fatal_warning |= is_strict;
}

void note_at(const struct input *input, const char *at, const char *format, ...) {
    EMIT(format, .input = input, .at = at, .label = "note: ");
}

void note(const char *format, ...) {
    EMIT(format, .label = "note: ");
}

bool succeeded(pk_status status) {
    return status == PK_OK || fail("%s", pk_status_text(status));
}

bool require_item_limit(uint64_t count) {
    return count <= PK_MAX_ITEMS ||
           fail("too many items: %" PRIu64 "%s, and the limit is %" PRIu32, count,
                count == UINT64_MAX ? " or more" : "", PK_MAX_ITEMS);
}
