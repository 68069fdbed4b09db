#include "io/input_text.h"

#include "io/lines.h"

size_t input_line_of(const struct input *input, const char *at) {
    const char *end = input->text.data + input->text.size;
    size_t line = input->lines_before + 1;
    for (const char *byte = input->text.data; byte < at; byte++)
        line += line_end_size(byte, end) == 1; /* the last byte of a line end */
    return line;
}
