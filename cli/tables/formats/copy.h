/* Writes a file's items byte for byte in a new order, between its own top and bottom. */
#ifndef TABLES_FORMATS_COPY_H
#define TABLES_FORMATS_COPY_H

#include "tables/formats/format.h"

/* As a format's write(). */
bool copy_items(const pk_context *context, struct output *output, const struct table *table,
                const struct item_order *order);

/* The line end that the file uses; LF if it has none. */
pk_string line_end_of(const struct table *table);

/* How many of the table's rows make a chunk that usually fits its buffer. */
size_t rows_per_chunk(const struct table *table);

/* Frees scratch space after writing, when a lack of memory can only end the run. */
void end_scratch(struct arena *scratch);

#endif
