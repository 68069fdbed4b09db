/* The user's own marks for a missing number, such as ? or -99. NULL stands for none. */
#ifndef TABLES_MISSING_H
#define TABLES_MISSING_H

#include "tables/cell.h"

enum { MOST_MARKS = 32 };

struct missing_marks {
    pk_string texts[MOST_MARKS];            /* each is a bare_cell() */
    struct cell_number numbers[MOST_MARKS]; /* NUMBER_NONE unless it is a plain number */
    size_t count;
};

/* False for what may be several marks, or a number with two readings: -99,-98 or 9,999. There must
 * be room for one more. */
bool add_mark(struct missing_marks *marks, pk_string text);

/* By its text, or as a plain number with one reading. Only a whole column shows what number a cell
 * such as -99.000 or -99,0 is. */
bool is_marked(const struct missing_marks *marks, pk_string cell);

/* As kind_of_cell(), but a mark counts as NA does. */
static inline enum cell_kind kind_under_marks(const struct missing_marks *marks, pk_string cell) {
    return marks && is_marked(marks, cell) ? NO_VALUE : kind_of_cell(cell);
}

/* Whether a mark is the first cell of some lines whose delimiter may not yet be known. */
bool starts_with_mark(const struct missing_marks *marks, pk_string lines);

#endif
