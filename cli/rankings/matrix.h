/* The columns of numbers in a table or a .npy matrix, with their names. */
#ifndef RANKINGS_MATRIX_H
#define RANKINGS_MATRIX_H

#include "rankings/scores.h"
#include "tables/table.h"

struct matrix_settings {
    const struct column_choice *selected; /* if there are none, all that hold numbers */
    size_t selected_count;
    enum decimal_mark mark;
    bool is_quiet;
};

/* All zeros is an empty one. A column that has no name is named by its number. */
struct number_matrix {
    size_t rows, count;
    pk_column *columns;
    pk_string *names; /* in the input or the arena */
    struct arena arena;
};

/* Free the matrix even after a failure. The table has its rows. */
bool read_table_matrix(const pk_context *context, struct table *table,
                       const struct matrix_settings *settings, struct number_matrix *matrix);
bool read_npy_matrix(const struct input *input, const struct matrix_settings *settings,
                     struct number_matrix *matrix);

void number_matrix_free(struct number_matrix *matrix);

#endif
