/* Takes a key out of a longer text by a regular expression. */
#ifndef TABLES_PATTERN_H
#define TABLES_PATTERN_H

#include "io/phrase.h"

/* For one thread. Returns NULL without memory, or if the expression is not valid; `*problem` then
 * says which. The expression must outlast the pattern. */
struct pattern *pattern_new(const char *expression, struct phrase *problem);
void pattern_free(struct pattern *pattern);

enum pattern_status { PATTERN_DONE, PATTERN_GAVE_UP, PATTERN_NO_MEMORY };

/* Narrows the text to the first group, or else the whole match. Without a match it stays whole.
 * Text that is not UTF-8 is matched byte by byte. It gives up after a time in proportion to the
 * text, or at a fixed amount of memory. */
enum pattern_status pattern_narrow(struct pattern *pattern, pk_string *text);

#endif
