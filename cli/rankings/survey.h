/* Reads all the cells of a column under one decimal mark, and notes what it meets. */
#ifndef RANKINGS_SURVEY_H
#define RANKINGS_SURVEY_H

#include "tables/cell.h"

enum finding {
    FOUND_WORD,
    FOUND_OTHER_MARK, /* a number, but only under the other decimal mark */
    FOUND_MARK,
    FOUND_FORMAT,
    FOUND_UNIT,
    FOUND_SECOND_UNIT,
    FOUND_BARE, /* no unit, and a number that a unit would change */
    FINDINGS
};

#define NOT_FOUND SIZE_MAX

struct cell_survey {
    size_t first[FINDINGS]; /* the first cell with each */
    int32_t unit;           /* the first */
    size_t missing, words;
};

static inline bool has_found(const struct cell_survey *survey, enum finding finding) {
    return survey->first[finding] != NOT_FOUND;
}

/* Where the numbers go: n of each. */
struct parsed_cells {
    union number_value *values;
    uint8_t *kinds;
};

/* `parsed` may be NULL. */
struct cell_survey survey_cells(const pk_context *context, const pk_string *cells, size_t n,
                                char decimal_mark, const struct parsed_cells *parsed);

#endif
