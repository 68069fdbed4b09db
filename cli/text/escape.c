#include "text/escape.h"

#include "io/utf8.h"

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
