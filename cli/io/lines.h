/* The one rule for line ends: LF, CRLF, CR and CR CR LF each end one line. The last is what comes
 * of writing CRLF to a Windows file in text mode. */
#ifndef IO_LINES_H
#define IO_LINES_H

#include <stdbool.h>
#include <stddef.h>

/* The size of the line end that starts at `at`, in a text that stops at `end`; 0 if none does. */
static inline size_t line_end_size(const char *at, const char *end) {
    if (at >= end || *at != '\r')
        return at < end && *at == '\n';
    if (end - at >= 2 && at[1] == '\n')
        return 2;
    return end - at >= 3 && at[1] == '\r' && at[2] == '\n' ? 3 : 1;
}

/* Whether the byte at `at` is the last of a line end. */
static inline bool completes_line_end(const char *at, const char *end) {
    return line_end_size(at, end) == 1;
}

#endif
