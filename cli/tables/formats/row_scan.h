/* Scans all the rows of delimited text, on several threads. */
#ifndef TABLES_FORMATS_ROW_SCAN_H
#define TABLES_FORMATS_ROW_SCAN_H

#include "tables/formats/format.h"

/* As a format's scan(). It words no fault in a row, and only records the BAD_ROW. */
bool scan_rows(const pk_context *context, struct table *table, uint32_t wanted);

#endif
