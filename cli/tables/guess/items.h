/* Scans the items of a table whose layout is known, and words what is wrong with them. */
#ifndef TABLES_GUESS_ITEMS_H
#define TABLES_GUESS_ITEMS_H

#include "tables/formats/format.h"

/* `wanted` is WANT_KEYS, WANT_ROWS or both. */
bool read_items(const pk_context *context, struct table *table, uint32_t wanted);

/* A file that is read by key keeps its rows too if they will be needed, which saves a scan. */
static inline uint32_t wanted_by(const struct file_settings *settings) {
    const bool needs_rows =
        settings->purpose == FOR_COPYING || settings->is_alone || has_score(settings);
    return needs_rows ? WANT_KEYS | WANT_ROWS : WANT_KEYS;
}

/* Finds a table's layout and scans it. */
typedef bool table_reader_fn(const pk_context *context, struct table *table);

/* Reads with doubled quotes, or with R's \" if only that splits the rows evenly. */
bool read_with_either_quotes(const pk_context *context, struct table *table, table_reader_fn *read);

/* Fails if --key-pattern has given up on a key. */
bool check_key_pattern(struct table *table);

/* Whether the row at `at`, which need be no item, has a key of the other file. */
bool is_key_of(struct table *table, const char *at, const struct table *other);

/* Tells the last fault or doubt how to make a footer of the lines from `footer` on. */
bool advise_footer(struct table *table, const char *footer);

#endif
