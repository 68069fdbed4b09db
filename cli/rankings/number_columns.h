/* The columns of a table, of records or of a .npy array, as numbers. These report their faults. */
#ifndef RANKINGS_NUMBER_COLUMNS_H
#define RANKINGS_NUMBER_COLUMNS_H

#include "rankings/column_choice.h"
#include "rankings/scores.h"

/* The last column that the table's settings ask for. If they ask for none, the file
 * must have only one. After a failure there is nothing to free. */
bool read_score_column(const pk_context *context, struct table *table, struct scores *scores);

/* Only for what that function gave. */
void free_scores(struct scores *scores);

/* All zeros is an empty one. */
struct number_matrix {
    size_t rows, count;
    size_t against; /* how many of the columns, at the end, the others are to be set against */
    pk_column *columns;
    pk_string *names; /* they last as long as the table; a column without one has its number */
    void *numbers;    /* the memory of all the columns */
};

/* Free the matrix even after a failure. */
bool read_number_matrix(pk_context *context, struct table *table,
                        const struct column_request *request, struct number_matrix *matrix);

void number_matrix_free(struct number_matrix *matrix);

#endif
