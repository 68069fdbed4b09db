/* The page of an SVG picture, and users' text on it. Lengths run right and down. */
#ifndef TEXT_SVG_H
#define TEXT_SVG_H

#include "io/output.h"

#define INK "#17508f"

void svg_begin(struct output *output, int width, int height, const char *title);
void svg_end(struct output *output);

/* Any bytes, as the content of an element. Escapes markup, replaces what XML cannot hold (control
 * characters, bytes that are not UTF-8), and cuts a long text short with an ellipsis. */
void svg_text(struct output *output, const char *text);

#endif
