/* Records where a reading may not be the one that the user expects. */
#ifndef READING_DOUBTS_H
#define READING_DOUBTS_H

#include "table/table.h"

/* Each choice that the two files could not settle between them. */
void doubt_pair(struct table tables[ROLES]);

/* Whether nothing was said of a header, and the first row looks like one. */
bool may_have_header(const struct table *table);
void doubt_first_row(struct table *table);

/* Whether a row that was not declared a header looks like one. Only ever decides a message. */
bool seems_to_be_header(struct dialect dialect, const char *at, const char *end);

#endif
