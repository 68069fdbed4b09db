/* Doubts about the first row of a table, which `correlate` takes as a header unless it is told. */
#ifndef RANKINGS_CORRELATE_HEADER_H
#define RANKINGS_CORRELATE_HEADER_H

#include "rankings/matrix.h"

void warn_of_header(const struct table *table, const struct number_matrix *matrix);

#endif
