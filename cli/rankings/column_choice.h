/* Which columns of a table or an array a call means. These report their faults. */
#ifndef RANKINGS_COLUMN_CHOICE_H
#define RANKINGS_COLUMN_CHOICE_H

#include "tables/table.h"

/* An array has no names, and no table has a column beyond its width. */
bool require_column(const struct table *table, struct column_choice choice);

struct column_list {
    struct column_choice *columns;
    size_t count;
};

/* What `correlate` is asked for. */
struct column_request {
    struct column_list selected; /* if there are none, all that hold numbers */
    struct column_list against, excluded;
    bool needs_distinct; /* a column that is listed twice would repeat its pairs */
};

struct chosen_columns {
    size_t *places; /* from 0: the columns that go down, and then those of `against` */
    size_t count;
};

/* Free the places with pk_pages_free(), even after a failure. */
bool choose_columns(pk_context *context, struct table *table, const struct column_request *request,
                    struct chosen_columns *chosen);

#endif
