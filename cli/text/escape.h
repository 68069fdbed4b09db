#ifndef TEXT_ESCAPE_H
#define TEXT_ESCAPE_H

#include "io/output.h"

/* In quotes, and always valid JSON: a byte that is not UTF-8 is read as Latin-1. */
void write_json_string(struct output *output, pk_string text);

#endif
