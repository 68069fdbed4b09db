/* Decimal commas split rows as evenly as a delimiter does. This keeps the two apart. */
#ifndef RANKINGS_COMMAS_H
#define RANKINGS_COMMAS_H

#include "rankings/scores.h"
#include "tables/table.h"

/* For a table that has been read: warns if the commas that split it may all be parts of numbers. */
void warn_of_split_decimals(const struct table *table, enum decimal_mark mark);

/* As read_alone(), but does not split at commas that `mark`, or a header without them, shows to be
 * decimal. To that end it may name another delimiter in `settings`, which are the table's. The
 * command needs `least_columns`. Reports the fault or the doubts. */
bool read_number_table(pk_context *context, struct table *table, struct file_settings *settings,
                       enum decimal_mark mark, size_t least_columns);

#endif
