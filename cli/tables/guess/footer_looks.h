/* Whether the last rows look like a footer. This only ever decides a message, and never a reading.
 */
#ifndef TABLES_GUESS_FOOTER_LOOKS_H
#define TABLES_GUESS_FOOTER_LOOKS_H

#include "tables/table.h"

/* Where the last rows start that are unlike all the others; NULL if there are none. */
const char *find_likely_footer(const struct layout *layout);

#endif
