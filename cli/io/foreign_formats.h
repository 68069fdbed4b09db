/* Files that people mistake for text. */
#ifndef IO_FOREIGN_FORMATS_H
#define IO_FOREIGN_FORMATS_H

#include "io/input_text.h"

/* Fails, naming the format and what to do, if the input is one of them. */
bool refuse_foreign_format(const struct input *input);

#endif
