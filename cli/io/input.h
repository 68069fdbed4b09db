/* A whole input, from a file or a pipe, as text. */
#ifndef IO_INPUT_H
#define IO_INPUT_H

#include "io/input_text.h"
#include "io/paths.h"

/* Reads `path` (standard input for NULL or "-"), and undoes gzip, UTF-16 and a byte order mark. A
 * format that is not text is refused by name. After a failure there is nothing to close. */
bool input_open(struct input *input, const char *path);

/* The same, but leaves every byte as it is. */
bool input_open_raw(struct input *input, const char *path);

/* As input_open(), on a copy of some bytes. */
bool input_open_memory(struct input *input, const char *name, pk_string bytes);

/* Fails if the file has changed since it was opened, since what was read cannot then be trusted. */
__attribute__((warn_unused_result)) bool input_close(struct input *input);

#endif
