/* Small operations on byte strings. */
#ifndef IO_STRINGS_H
#define IO_STRINGS_H

#include "permkit.h"
#include "support/strings.h"

#include <string.h>

#define LINE_ENDS "\r\n"
#define WHITE_SPACE " \t\v\f" LINE_ENDS

static inline bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* In a list. Where the comma is the decimal mark, a semicolon stands in for it. */
static inline bool is_comma(char byte) {
    return (byte == ',') | (byte == ';');
}

static inline const char *end_of(pk_string text) {
    return text.data + text.size;
}

static inline pk_string between(const char *begin, const char *end) {
    return (pk_string){begin, (size_t)(end - begin)};
}

static inline bool has_byte(pk_string text, char byte) {
    return text.size > 0 && memchr(text.data, byte, text.size);
}

static inline bool starts_with(pk_string text, pk_string prefix) {
    return text.size >= prefix.size && strings_equal((pk_string){text.data, prefix.size}, prefix);
}

static inline bool ends_with(pk_string text, pk_string suffix) {
    return text.size >= suffix.size &&
           strings_equal((pk_string){end_of(text) - suffix.size, suffix.size}, suffix);
}

/* Without its outer ASCII white space. */
static inline pk_string trimmed(pk_string text) {
    while (text.size > 0 && is_space(text.data[0]))
        text = (pk_string){text.data + 1, text.size - 1};
    while (text.size > 0 && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* Up to the first line end. */
static inline pk_string first_line(pk_string text) {
    size_t size = 0;
    while (size < text.size && !is_line_end(text.data[size]))
        size++;
    return (pk_string){text.data, size};
}

static inline bool is_one_line(pk_string text) {
    return first_line(text).size == text.size;
}

/* Up to the first white space. */
static inline pk_string first_word(pk_string text) {
    size_t size = 0;
    while (size < text.size && !is_space(text.data[size]))
        size++;
    return (pk_string){text.data, size};
}

#endif
