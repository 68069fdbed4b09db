/* The steps of read_alone() and fit_to_count(), for files that take them together. */
#ifndef TABLES_GUESS_ALONE_H
#define TABLES_GUESS_ALONE_H

#include "tables/table.h"

bool read_without_doubting(pk_context *context, struct table *table);

/* `vouches` is as for doubt_unless_plain(). */
bool find_doubts_alone(pk_context *context, struct table *table, bool vouches);

/* A table_reader_fn for a text without a key. */
bool read_by_place(const pk_context *context, struct table *table);

bool fit_text_to_count(const pk_context *context, struct table *table, size_t count);

#endif
