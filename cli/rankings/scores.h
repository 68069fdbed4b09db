/* A column of cells as a column of numbers, for ranking. */
#ifndef RANKINGS_SCORES_H
#define RANKINGS_SCORES_H

#include "io/input.h"
#include "tables/cell.h"
#include "tables/settings.h"

enum score_fault_kind {
    SCORES_OK,
    SCORES_NO_MEMORY,
    SCORES_WORD,        /* `cell` is no number under either decimal mark */
    SCORES_AMBIGUOUS,   /* the column reads under both marks, and `cell` differently */
    SCORES_MIXED_MARKS, /* `cell` needs a decimal comma, and `other` a decimal point */
    SCORES_NEEDS_POINT, /* `cell` is a number only under the mark that was not stated */
    SCORES_NEEDS_COMMA, /* the same */
    SCORES_MIXED_UNITS, /* `cell` and `other` are on different scales, such as 5% and 0.3 */
    /* These are only doubts. */
    SCORES_OUT_OF_RANGE,
    SCORES_MAY_BE_LIST,
    SCORES_MARK_BY_JSON, /* it would be ambiguous, but for the point of a JSON number */
};

struct score_fault {
    enum score_fault_kind kind;
    pk_string cell, other;
    const char *at, *other_at; /* their places in the file; the caller sets these */
};

struct scores {
    /* Ascending and without a stride. `missing` may be NULL only for a .npy file. It holds
     * 64-bit integers if the cells allow. If no one type holds all their numbers exactly, it holds
     * ranks in their place. */
    pk_column column;
    size_t filled;  /* cells that are not missing */
    size_t numbers; /* those that are a number under some decimal mark */
    struct score_fault fault, doubt;
};

/* Room for the numbers of n cells. It becomes their column. */
struct parsed_cells {
    union number_value *values;
    uint8_t *kinds;
};

/* How the numbers of a column are written. */
struct number_style {
    enum decimal_mark decimal_mark;
    const struct missing_marks *marks; /* a number that equals one is missing */
};

/* Prints nothing. After a fault the counts still hold, unless memory ran out. A cell may still have
 * its quotes. `has_point` may be NULL; it marks the cells whose decimal mark is a point whatever
 * that of the column is. */
bool read_scores(const pk_context *context, const pk_string *cells, const bool *has_point, size_t n,
                 struct number_style style, struct parsed_cells parsed, struct scores *scores);

/* As read_scores(), for cells that parse_plain_cell() has all taken. */
bool read_plain_scores(struct parsed_cells parsed, size_t n, const struct missing_marks *marks,
                       struct scores *scores);

/* Makes missing each of n numbers that equals this one exactly, and returns how many did. */
size_t drop_number(struct parsed_cells parsed, size_t n, struct cell_number number);

/* Whether a column is one of numbers, perhaps with a stray word, rather than one of text. */
static inline bool is_mostly_numbers(const struct scores *scores) {
    return scores->numbers > scores->filled / 2;
}

/* Names --na as the way to take a word as missing. Returns false. */
bool explain_na(pk_string cell);

/* Reports a fault or a doubt, and returns false. `prefix` is that of the file's own options. */
bool report_scores(const struct input *input, const struct score_fault *fault, const char *prefix);

#endif
