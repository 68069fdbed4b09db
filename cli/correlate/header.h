/* Doubts about the first row of a table, which `correlate` takes as a header unless it is told. */
#ifndef CORRELATE_HEADER_H
#define CORRELATE_HEADER_H

#include "scores/matrix.h"

void warn_of_header(const struct table *table, const struct number_matrix *matrix);

#endif
