/* The same sort as in key_sort.h, on all threads, for more items than a cache holds. */
#ifndef RANKINGS_LONG_SORT_H
#define RANKINGS_LONG_SORT_H

#include "permkit.h"
#include "rankings/key_sort.h"

/* Sorts n > 0 items from `from` into `to`, and spoils `from`. */
pk_status pk_sort_long(pk_context *context, struct keyed_items from, struct keyed_items to,
                       size_t n);

#endif
