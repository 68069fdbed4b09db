#include "text/escape.h"

#include "io/lines.h"
#include "io/utf8.h"

#include <ctype.h>

void write_json_string(struct output *output, pk_string text) {
    output_text(output, "\"");
    for (size_t at = 0; at < text.size;) {
        const uint8_t *bytes = (const uint8_t *)text.data + at;
        size_t length = decode_utf8((pk_string){text.data + at, text.size - at}, &(uint32_t){0});
        if (length == 0 || *bytes < ' ' || *bytes == 0x7f)
            output_format(output, "\\u%04x", *bytes);
        else if (*bytes == '"' || *bytes == '\\')
            output_format(output, "\\%c", *bytes);
        else
            output_bytes(output, bytes, length);
        at += length > 0 ? length : 1;
    }
    output_text(output, "\"");
}

void append_in_quotes(append_fn *append, void *target, pk_string text, char escape) {
    append(target, "\"", 1);
    for (const char *at = text.data; at < end_of(text); at++) {
        if (*at == '"')
            append(target, &escape, 1);
        append(target, at, 1);
    }
    append(target, "\"", 1);
}

static void append_to_output(void *output, const char *bytes, size_t size) {
    output_bytes(output, bytes, size);
}

void append_to_chunk(void *chunk, const char *bytes, size_t size) {
    if (size > 0)
        chunk_append(chunk, bytes, size);
}

static void append_tsv_field(append_fn *append, void *target, pk_string text) {
    if (has_byte(text, '\t') || has_byte(text, '"') || !is_one_line(text))
        append_in_quotes(append, target, text, '"');
    else
        append(target, text.data, text.size);
}

void write_tsv_field(struct output *output, pk_string text) {
    append_tsv_field(append_to_output, output, text);
}

void chunk_tsv_field(struct chunk *chunk, pk_string text) {
    append_tsv_field(append_to_chunk, chunk, text);
}

/* The size of the character at `at`, or 0 unless it is printable. */
static size_t printable_size(const char *at, const char *end) {
    uint32_t code_point = 0;
    size_t size = decode_utf8(between(at, end), &code_point);
    return is_invisible(code_point) ? 0 : size;
}

bool is_printable(pk_string text) {
    size_t size = 1;
    for (const char *at = text.data; at < end_of(text) && size > 0; at += size)
        size = printable_size(at, end_of(text));
    return size > 0;
}

/* Bytes are escaped, and not characters, since a shell's \u depends on its locale. */
static void write_with_escapes(struct output *output, pk_string text) {
    output_text(output, "$'");
    for (const char *at = text.data; at < end_of(text);) {
        size_t size = printable_size(at, end_of(text));
        if (is_one_of(*at, "'\\"))
            output_text(output, "\\");
        if (size > 0)
            output_bytes(output, at, size);
        else
            output_format(output, *at == '\t' ? "\\t" : "\\x%02x", (uint8_t)*at);
        at += size > 0 ? size : 1;
    }
    output_text(output, "'");
}

static void write_in_single_quotes(struct output *output, pk_string text) {
    output_text(output, "'");
    for (const char *at = text.data; at < end_of(text); at++)
        output_format(output, *at == '\'' ? "'\\%c'" : "%c", *at);
    output_text(output, "'");
}

void write_shell_word(struct output *output, pk_string text) {
    bool is_plain = text.size > 0;
    for (const char *at = text.data; at < end_of(text); at++)
        is_plain &= isalnum((uint8_t)*at) || is_one_of(*at, "-_.,:/");
    if (is_plain)
        output_bytes(output, text.data, text.size);
    else if (is_printable(text))
        write_in_single_quotes(output, text);
    else
        write_with_escapes(output, text);
}

void write_quotation(struct output *output, pk_string text) {
    output_text(output, quote(text).text);
}
