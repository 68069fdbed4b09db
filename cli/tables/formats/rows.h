/* The rows of delimited text. */
#ifndef TABLES_FORMATS_ROWS_H
#define TABLES_FORMATS_ROWS_H

#include "tables/formats/format.h"

/* As a format's scan(). It words no fault in a row, and only records the BAD_ROW. */
bool scan_rows(const pk_context *context, struct table *table, uint32_t wanted);

/* The fields of any row that the layout asks for; one that the row lacks is empty. */
void get_fields_in_row(const struct layout *layout, pk_string row, struct item_fields *found);

/* Whether text can be a field of this dialect at all. */
bool can_be_written(pk_string text, struct dialect dialect);

/* Appends a field of another file, quoted as this one needs. */
void append_field(struct chunk *chunk, struct field field, const struct layout *layout);

#endif
