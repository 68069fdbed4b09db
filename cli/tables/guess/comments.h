/* Lines that start with #, and are taken as rows. */
#ifndef TABLES_GUESS_COMMENTS_H
#define TABLES_GUESS_COMMENTS_H

#include "tables/table.h"

/* Records a doubt about the first that may be a comment, and of which no option has spoken. */
void doubt_comments(const pk_context *context, struct table *table);

#endif
