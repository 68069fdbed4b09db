#include "io/phrase.h"

#include "io/utf8.h"
#include "support/bits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_QUOTE = 72, LONGEST_LINE = 200, LONGEST_ESCAPE = 12 };

/* The categories Cc, Cf and Z of Unicode 15, in order, without the plain space. */
static const struct {
    uint32_t first, last;
} invisible[] = {
    {0x0, 0x1f},        {0x7f, 0xa0},       {0xad, 0xad},       {0x600, 0x605},
    {0x61c, 0x61c},     {0x6dd, 0x6dd},     {0x70f, 0x70f},     {0x890, 0x891},
    {0x8e2, 0x8e2},     {0x1680, 0x1680},   {0x180e, 0x180e},   {0x2000, 0x200f},
    {0x2028, 0x202f},   {0x205f, 0x2064},   {0x2066, 0x206f},   {0x3000, 0x3000},
    {0xfeff, 0xfeff},   {0xfff9, 0xfffb},   {0x110bd, 0x110bd}, {0x110cd, 0x110cd},
    {0x13430, 0x1343f}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0001, 0xe0001},
    {0xe0020, 0xe007f},
};

bool is_invisible(uint32_t code_point) {
    for (size_t i = 0; i < COUNT_OF(invisible) && invisible[i].first <= code_point; i++)
        if (code_point <= invisible[i].last)
            return true;
    return false;
}

/* Shows the first character of `*text` and drops it from there; returns the bytes written. */
static size_t show_character(pk_string *text, char out[LONGEST_ESCAPE]) {
    const uint8_t *bytes = (const uint8_t *)text->data;
    uint32_t code_point = 0;
    size_t length = decode_utf8(*text, &code_point);
    size_t used = length > 0 ? length : 1;
    *text = (pk_string){text->data + used, text->size - used};
    if (length > 0 && !is_invisible(code_point)) {
        memcpy(out, bytes, used);
        return used;
    }
    if (used > 1)
        return (size_t)snprintf(out, LONGEST_ESCAPE, "\\u%04" PRIx32, code_point);
    const char *name = *bytes == '\t' ? "t" : *bytes == '\n' ? "n" : *bytes == '\r' ? "r" : NULL;
    return (size_t)(name ? snprintf(out, LONGEST_ESCAPE, "\\%s", name)
                         : snprintf(out, LONGEST_ESCAPE, "\\x%02x", *bytes));
}

static struct phrase show(pk_string text, size_t limit, const char *mark) {
    struct phrase phrase;
    size_t length = (size_t)snprintf(phrase.text, sizeof phrase.text, "%s", mark);
    while (text.size > 0 && length < limit)
        length += show_character(&text, phrase.text + length);
    snprintf(phrase.text + length, sizeof phrase.text - length, "%s%s", text.size > 0 ? "..." : "",
             mark);
    return phrase;
}

struct phrase quote(pk_string text) {
    return show(text, LONGEST_QUOTE, "'");
}

struct phrase quote_text(const char *text) {
    return quote(string_of(text));
}

struct phrase show_path(const char *path) {
    return show(string_of(path), sizeof(struct phrase) - (size_t)2 * LONGEST_ESCAPE, "");
}

struct phrase show_line(pk_string line) {
    return show(line, LONGEST_LINE, "");
}

struct phrase counted(uint64_t count, const char *noun) {
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRIu64 " %s%s", count, noun,
             count == 1 ? "" : "s");
    return phrase;
}

void phrase_add(struct phrase *phrase, const char *format, ...) {
    size_t length = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
    va_end(arguments);
}
