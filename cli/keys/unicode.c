#include "keys/unicode.h"

#include "text/strings.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { NEXT_LINE = 0x85, BYTE_ORDER_MARK = 0xfeff };

/* The length of the first character, or 0 if it is not UTF-8. */
static size_t decode(pk_string text, utf8proc_int32_t *code_point) {
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, code_point);
    return length > 0 ? (size_t)length : 0;
}

bool is_utf8(pk_string text) {
    utf8proc_int32_t code_point;
    for (size_t length; (length = decode(text, &code_point)) > 0;)
        text = between(text.data + length, end_of(text));
    return text.size == 0;
}

/* The length of the first character if it is white space, and otherwise 0. */
static size_t leading_space(pk_string text) {
    utf8proc_int32_t code_point;
    size_t length = decode(text, &code_point);
    if (length <= 1)
        return length == 1 && is_space(*text.data);
    utf8proc_category_t category = utf8proc_category(code_point);
    bool is_white = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                    category == UTF8PROC_CATEGORY_ZP || code_point == NEXT_LINE ||
                    code_point == BYTE_ORDER_MARK;
    return is_white ? length : 0;
}

static size_t trailing_space(pk_string text) {
    for (size_t length = 1; length <= 3 && length <= text.size; length++)
        if (leading_space((pk_string){end_of(text) - length, length}) == length)
            return length;
    return 0;
}

pk_string unicode_trimmed(pk_string text) {
    pk_string inner = text = trimmed(text);
    for (size_t length; (length = leading_space(inner)) > 0;)
        inner = between(inner.data + length, end_of(inner));
    for (size_t length; (length = trailing_space(inner)) > 0;)
        inner.size -= length;
    /* In another encoding, the same bytes are letters. */
    return inner.size == text.size || is_utf8(text) ? inner : text;
}

static pk_string copy_of(pk_string text, struct arena *arena, pk_string fallback) {
    char *copy = arena_take(arena, text.size);
    return copy ? (pk_string){memcpy(copy, text.data, text.size), text.size} : fallback;
}

static pk_string mapped(pk_string text, utf8proc_option_t options, struct arena *arena) {
    uint8_t *bytes = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, &bytes, options);
    arena->has_failed |= size < 0 && size != UTF8PROC_ERROR_INVALIDUTF8;
    pk_string result = {(const char *)bytes, (size_t)size};
    if (size >= 0 && !strings_equal(result, text))
        text = copy_of(result, arena, text);
    free(bytes);
    return text;
}

/* NFC changes nothing in text that has only U+0000..02FF (Latin), U+0400..047F (Cyrillic) and
 * U+4000..9FFF (Chinese), which the first byte of each character tells. */
static bool is_surely_composed(pk_string text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte >= 0xcc && byte != 0xd0 && byte != 0xd1 && (byte < 0xe4 || byte > 0xe9))
            return false;
    }
    return true;
}

pk_string unicode_composed(pk_string text, struct arena *arena) {
    return is_surely_composed(text) ? text
                                    : mapped(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE, arena);
}

static bool is_capital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static pk_string ascii_folded(pk_string text, struct arena *arena) {
    size_t first = 0;
    while (first < text.size && !is_capital(text.data[first]))
        first++;
    char *copy = first < text.size ? arena_take(arena, text.size) : NULL;
    if (!copy)
        return text;
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(text.data[i] + (is_capital(text.data[i]) ? 'a' - 'A' : 0));
    return (pk_string){copy, text.size};
}

pk_string unicode_folded(pk_string text, struct arena *arena) {
    bool is_ascii = true;
    for (size_t i = 0; i < text.size; i++)
        is_ascii &= (uint8_t)text.data[i] < 0x80;
    return is_ascii || !is_utf8(text) ? ascii_folded(text, arena)
                                      : mapped(text, UTF8PROC_CASEFOLD, arena);
}
