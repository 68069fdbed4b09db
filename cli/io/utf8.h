/* The characters of UTF-8. */
#ifndef IO_UTF8_H
#define IO_UTF8_H

#include "permkit.h"

/* Whether a byte of UTF-8 goes on with a character that an earlier byte began. */
static inline bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* The length of the first character, or 0 if it is not UTF-8. */
static inline size_t decode_utf8(pk_string text, uint32_t *code_point) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.size == 0)
        return 0;
    uint32_t code = (uint8_t)text.data[0];
    const size_t length = code < 0x80 ? 1 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : 4;
    if (length > text.size || is_continuation(text.data[0]))
        return 0;
    code &= 0xffU >> length;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text.data[i]))
            return 0;
        code = code << 6 | (text.data[i] & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least_of_length[length] || code > 0x10ffff || is_surrogate)
        return 0;
    *code_point = code;
    return length;
}

static inline bool is_ascii(pk_string text) {
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (uint8_t)text.data[i];
    return bits < 0x80;
}

static inline bool is_utf8(pk_string text) {
    for (size_t done = 0, length; done < text.size; done += length)
        if (!(length =
                  decode_utf8((pk_string){text.data + done, text.size - done}, &(uint32_t){0})))
            return false;
    return true;
}

#endif
