/* Takes a key out of a longer text by a regular expression. */
#ifndef TABLES_PATTERN_H
#define TABLES_PATTERN_H

#include "io/phrase.h"

/* For one thread. Returns NULL without memory, or if the expression is not valid; `*problem` then
 * says which. */
struct pattern *pattern_new(const char *expression, struct phrase *problem);
void pattern_free(struct pattern *pattern);

enum pattern_status { PATTERN_DONE, PATTERN_GAVE_UP, PATTERN_NO_MEMORY };

/* Narrows the text to the first group, or else the whole match. Without a match it stays whole. */
enum pattern_status pattern_narrow(struct pattern *pattern, pk_string *text);

#endif
