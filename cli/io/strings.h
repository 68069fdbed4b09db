/* Small operations on byte strings. */
#ifndef IO_STRINGS_H
#define IO_STRINGS_H

#include "permkit.h"
#include "support/strings.h"

#include <string.h>

#define LINE_ENDS "\r\n"
#define COMMAS ",;"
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

static inline bool is_one_of(char byte, const char *bytes) {
    while (*bytes && *bytes != byte)
        bytes++;
    return *bytes != '\0';
}

/* In a list. Where the comma is the decimal mark, a semicolon stands in for it. */
static inline bool is_comma(char byte) {
    return (byte == ',') | (byte == ';');
}

static inline pk_string string_of(const char *text) {
    return (pk_string){text, strlen(text)};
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

/* Without a pair of double quotes around it. */
static inline pk_string without_quotes(pk_string text) {
    bool is_quoted = text.size >= 2 && *text.data == '"' && end_of(text)[-1] == '"';
    return is_quoted ? between(text.data + 1, end_of(text) - 1) : text;
}

/* Up to the first white space. */
static inline pk_string first_word(pk_string text) {
    size_t size = 0;
    while (size < text.size && !is_space(text.data[size]))
        size++;
    return (pk_string){text.data, size};
}

#endif
