/* The lines of a text. LF, CRLF, CR and CR CR LF each end one. The last is what comes of writing
 * CRLF to a Windows file in text mode. */
#ifndef IO_LINES_H
#define IO_LINES_H

#include "io/strings.h"
#include "support/bits.h"

/* The size of the line end that starts at `at`, in a text that stops at `end`; 0 if none does. */
static inline size_t line_end_size(const char *at, const char *end) {
    if (at >= end || *at != '\r')
        return at < end && *at == '\n';
    if (end - at >= 2 && at[1] == '\n')
        return 2;
    return end - at >= 3 && at[1] == '\r' && at[2] == '\n' ? 3 : 1;
}

static inline bool is_lone_cr(const char *at, const char *end) {
    return *at == '\r' && line_end_size(at, end) == 1;
}

PK_INLINE const char *skip_line_end(const char *at, const char *end) {
    return at + line_end_size(at, end);
}

enum { SEARCH_STEP = 16 };

/* Moves `*at` to the first of so many bytes that is a line end, `one` or `other`, and returns true;
 * or else past them all. */
PK_INLINE bool search_step(const char **at, char one, char other) {
    char bytes __attribute__((vector_size(SEARCH_STEP)));
    memcpy(&bytes, *at, sizeof bytes);
    bytes = (bytes == '\n') | (bytes == '\r') | (bytes == one) | (bytes == other);
    uint64_t low = load64(&bytes);
    uint64_t high = load64((const char *)&bytes + sizeof low);
    if ((low | high) == 0) {
        *at += SEARCH_STEP;
        return false;
    }
    *at += (low ? lowest_one(low) : 64 + lowest_one(high)) / 8;
    return true;
}

/* From `at` up to the first line end. */
PK_INLINE pk_string line_from(const char *at, const char *end) {
    const char *stop = at;
    while (end - stop >= SEARCH_STEP)
        if (search_step(&stop, '\n', '\n'))
            return between(at, stop);
    while (stop < end && !is_line_end(*stop))
        stop++;
    return between(at, stop);
}

static inline pk_string first_line(pk_string text) {
    return line_from(text.data, end_of(text));
}

static inline bool is_one_line(pk_string text) {
    return first_line(text).size == text.size;
}

/* Where the line below the one at `at` starts. */
static inline const char *next_line(const char *at, const char *end) {
    return skip_line_end(end_of(line_from(at, end)), end);
}

/* Takes a line, and its end, off the front of a text. Returns it without that end. */
static inline pk_string take_line(pk_string *rest) {
    pk_string line = first_line(*rest);
    *rest = between(skip_line_end(end_of(line), end_of(*rest)), end_of(*rest));
    return line;
}

/* Where the line that `at` points into starts, in a text that starts at `top`. */
static inline const char *start_of_line(const char *top, const char *at) {
    while (at > top && !is_line_end(at[-1]))
        at--;
    return at;
}

/* The first line from `at` on that has more than white space and the bytes of `padding`; or `end`.
 */
static inline const char *skip_blank_lines(const char *at, const char *end, const char *padding) {
    const char *filled = at;
    while (filled < end && (is_space(*filled) || is_one_of(*filled, padding)))
        filled++;
    return filled < end ? start_of_line(at, filled) : end;
}

#endif
