#include "text/svg.h"

#include "io/utf8.h"

enum { MOST_CHARACTERS = 64 };

static const char REPLACEMENT_CHARACTER[] = "\xef\xbf\xbd";
static const char ELLIPSIS[] = "\xe2\x80\xa6";

/* NULL for a character that stands for itself. */
static const char *substitute_for(uint32_t code_point) {
    switch (code_point) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case 0xfffe:
    case 0xffff:
        return REPLACEMENT_CHARACTER;
    default:
        return code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0) ? REPLACEMENT_CHARACTER
                                                                             : NULL;
    }
}

/* Returns the bytes used. */
static size_t write_character(struct output *output, const char *text, size_t size) {
    uint32_t code_point;
    size_t length = decode_utf8((pk_string){text, size}, &code_point);
    const char *substitute = length > 0 ? substitute_for(code_point) : REPLACEMENT_CHARACTER;
    if (substitute)
        output_text(output, substitute);
    else
        output_bytes(output, text, length);
    return length > 0 ? length : 1;
}

void svg_text(struct output *output, const char *text) {
    size_t size = strlen(text);
    size_t done = 0;
    for (size_t count = 0; done < size && count < MOST_CHARACTERS; count++)
        done += write_character(output, text + done, size - done);
    if (done < size)
        output_text(output, ELLIPSIS);
}

void svg_begin(struct output *output, int width, int height, const char *title) {
    output_format(output,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n<title>",
                  width, height, width, height);
    svg_text(output, title);
    output_text(output, "</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n");
}

void svg_end(struct output *output) {
    output_text(output, "</svg>\n");
}
