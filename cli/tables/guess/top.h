/* The comments and the header on top of a file alone. These are the guesses that
 * change a reading with no more than a note, so each needs good evidence. */
#ifndef TABLES_GUESS_TOP_H
#define TABLES_GUESS_TOP_H

#include "tables/guess/items.h"

/* Reads an unread text with `read`, which must find its rows, below whatever top it shows. */
bool read_below_top(const pk_context *context, struct table *table, table_reader_fn *read);

/* Reads a table again, with its first row as a header. */
bool take_first_row_as_header(const pk_context *context, struct table *table, table_reader_fn *read,
                              enum header_evidence evidence);

static inline bool has_guessed_top(const struct layout *layout) {
    return layout->has_comments || layout->header_evidence != HEADER_NOT_GUESSED;
}

/* The table's settings, with what has been guessed of its top as if it were declared. */
struct file_settings settings_with_top(const struct table *table);

/* Records what has been guessed. */
void note_top(struct table *table);

#endif
