#include "tables/unicode.h"

#include "io/utf8.h"
#include "io/strings.h"

#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

enum { NEXT_LINE = 0x85, ZERO_WIDTH_NO_BREAK_SPACE = 0xfeff };

bool is_utf8(pk_string text) {
    return u8_check((const uint8_t *)text.data, text.size) == NULL;
}

/* The length of the first character if it is white space, and otherwise 0. */
static size_t leading_space(pk_string text) {
    uint32_t code_point;
    size_t length = decode_utf8(text, &code_point);
    if (length <= 1)
        return length == 1 && is_space(*text.data);
    bool is_white = uc_is_general_category_withtable(code_point, UC_CATEGORY_MASK_Z) ||
                    code_point == NEXT_LINE || code_point == ZERO_WIDTH_NO_BREAK_SPACE;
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

/* Folding under NFC is Unicode's canonical caseless match: the library decomposes first. */
static pk_string mapped(pk_string text, bool composes, bool folds, struct arena *arena) {
    uint8_t nearby[256];
    size_t size = sizeof nearby;
    const uint8_t *bytes = (const uint8_t *)text.data;
    uint8_t *result =
        folds ? u8_casefold(bytes, text.size, NULL, composes ? UNINORM_NFC : NULL, nearby, &size)
              : u8_normalize(UNINORM_NFC, bytes, text.size, nearby, &size);
    arena->has_failed |= !result;
    bool has_changed = result && !strings_equal((pk_string){(const char *)result, size}, text);
    char *copy = has_changed ? arena_take(arena, size) : NULL;
    if (copy)
        text = (pk_string){memcpy(copy, result, size), size};
    if (result != nearby)
        free(result);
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

static bool is_ascii(pk_string text) {
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (uint8_t)text.data[i];
    return bits < 0x80;
}

pk_string unicode_canonical(pk_string text, bool composes, bool folds, struct arena *arena) {
    if (!folds && (!composes || is_surely_composed(text)))
        return text;
    if (!is_ascii(text) && is_utf8(text))
        return mapped(text, composes, folds, arena);
    return folds ? ascii_folded(text, arena) : text;
}
