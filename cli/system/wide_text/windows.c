/* Windows converts only its own UTF-16, and does not say where that is damaged. So the characters
 * are gathered in that form first. */
#include "support/bits.h"
#include "system/wide_text.h"
#include "system/windows/calls.h"

enum { MOST_UNITS = 4096, FIRST_PAIRED = 0x10000, LAST_CODE = 0x10ffff };

struct form {
    size_t width;
    bool is_big_endian;
};

static uint32_t load_code(struct form form, const char *bytes) {
    uint32_t code = 0;
    for (size_t i = 0; i < form.width; i++)
        code = code << 8 | (uint8_t)bytes[form.is_big_endian ? i : form.width - 1 - i];
    return code;
}

/* Moves the first character of `*text` to `*next`, as one unit or two. */
static enum wide_status take_character(struct form form, pk_string *text, wchar_t **next) {
    if (text->size < form.width)
        return WIDE_CUT_SHORT;
    const uint32_t code = load_code(form, text->data);
    const bool is_pair = form.width == 2 && IS_HIGH_SURROGATE(code);
    const size_t size = is_pair ? 4 : form.width;
    if (text->size < size)
        return WIDE_CUT_SHORT;
    const uint32_t second = is_pair ? load_code(form, text->data + 2) : 0;
    if (is_pair ? !IS_LOW_SURROGATE(second)
                : IS_HIGH_SURROGATE(code) || IS_LOW_SURROGATE(code) || code > LAST_CODE)
        return WIDE_DAMAGED;
    if (code >= FIRST_PAIRED) {
        *(*next)++ = (wchar_t)(HIGH_SURROGATE_START + ((code - FIRST_PAIRED) >> 10));
        *(*next)++ = (wchar_t)(LOW_SURROGATE_START + (code & 0x3ff));
    } else {
        *(*next)++ = (wchar_t)code;
    }
    if (is_pair)
        *(*next)++ = (wchar_t)second;
    *text = (pk_string){text->data + size, text->size - size};
    return WIDE_OK;
}

enum wide_status convert_wide_text(const char *encoding, pk_string *text, char **out, size_t room) {
    const struct form form = {strstr(encoding, "16") ? 2 : 4, strstr(encoding, "BE") != NULL};
    const size_t most = min_size(room / MOST_BYTES_PER_UNIT, MOST_UNITS);
    wchar_t units[MOST_UNITS], *next = units;
    enum wide_status status = WIDE_OK;
    while (status == WIDE_OK && text->size > 0 && (size_t)(next - units) + 2 <= most)
        status = take_character(form, text, &next);
    *out += WideCharToMultiByte(CP_UTF8, 0, units, (int)(next - units), *out,
                                (int)(most * MOST_BYTES_PER_UNIT), NULL, NULL);
    return status;
}
