/* The characters of UTF-8. */
#ifndef IO_UTF8_H
#define IO_UTF8_H

#include "permkit.h"

#include <unistr.h>

/* The length of the first character, or 0 if it is not UTF-8. */
static inline size_t decode_utf8(pk_string text, uint32_t *code_point) {
    int length = text.size > 0 ? u8_mbtoucr(code_point, (const uint8_t *)text.data, text.size) : 0;
    return length > 0 ? (size_t)length : 0;
}

/* Whether a byte of UTF-8 goes on with a character that an earlier byte began. */
static inline bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

static inline bool is_ascii(pk_string text) {
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (uint8_t)text.data[i];
    return bits < 0x80;
}

static inline bool is_utf8(pk_string text) {
    return u8_check((const uint8_t *)text.data, text.size) == NULL;
}

#endif
