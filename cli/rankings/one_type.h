/* Brings a column's integers and reals to one type, without changing how any two compare. */
#ifndef RANKINGS_ONE_TYPE_H
#define RANKINGS_ONE_TYPE_H

#include "permkit.h"
#include "rankings/survey.h"

/* Works in place, and turns `kinds` into the column's `missing`. False without memory. */
bool make_column(struct parsed_cells parsed, size_t n, pk_column *column);

#endif
