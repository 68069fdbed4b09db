/* An open input, as messages and decoders see it. io/input.h, which opens one, is built on them. */
#ifndef IO_INPUT_TEXT_H
#define IO_INPUT_TEXT_H

#include "io/fatal.h"
#include "io/lines.h"
#include "io/phrase.h"
#include "io/store.h"
#include "system/files.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* An open input must stay where it is: the handler for a shrinking file points at its name. */
struct input {
    struct phrase name;
    const char *path;    /* as it was given; NULL for standard input or memory */
    pk_string text;      /* STORE_PADDING bytes can be read on either side */
    size_t lines_before; /* if `text` is a later part of a stream */
    struct store store;
    struct watch watch;
    struct file_state file_state;
    int file;
    bool had_bom;       /* `text` starts after it */
    bool is_partial;    /* reading was stopped before the end */
    bool has_plain_crs; /* a lone CR ends no line */
    bool is_watched;    /* `store` maps the user's file, which was as in `file_state` */
};

/* The number, from 1, of the line that `at` points into. */
static inline size_t input_line_of(const struct input *input, const char *at) {
    const char *end = input->text.data + input->text.size;
    size_t line = input->lines_before + 1;
    for (const char *byte = input->text.data; byte < at; byte++)
        line += *byte == '\n' || (is_lone_cr(byte, end) && !input->has_plain_crs);
    return line;
}

#endif
