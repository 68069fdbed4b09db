/* One column of a file as scores. These report their faults, and then leave nothing to free. */
#ifndef RANKINGS_COLUMNS_H
#define RANKINGS_COLUMNS_H

#include "npy/numbers.h"
#include "rankings/scores.h"
#include "tables/table.h"

/* `field` counts among the columns that the table's settings ask for. */
bool read_table_column(const pk_context *context, struct table *table, size_t field,
                       enum decimal_mark mark, struct scores *scores);

/* Reports why cells of a table are no scores, and returns false. */
bool fail_table_scores(const struct table *table, const struct score_fault *fault);

/* A .npy file has no names, so the choice must be a number. `missing` stays NULL. */
bool read_npy_column(const struct input *input, const struct npy_array *array,
                     struct column_choice choice, struct scores *scores);

#endif
