/* Whether a cell is a number, and which: as programs write them, or as spreadsheets show them. */
#ifndef TABLES_CELL_H
#define TABLES_CELL_H

#include "io/strings.h"

#include <math.h>

enum number_kind {
    NUMBER_NONE, /* a word */
    NUMBER_MISSING,
    NUMBER_REAL,
    NUMBER_NATURAL,  /* from 0 to 2^64 - 1 */
    NUMBER_NEGATIVE, /* from -2^63 to -1 */
};

union number_value {
    double real;
    uint64_t natural;
    int64_t negative;
};

static inline double nearest_double(enum number_kind kind, union number_value value) {
    return kind == NUMBER_REAL       ? value.real
           : kind == NUMBER_NATURAL  ? (double)value.natural
           : kind == NUMBER_NEGATIVE ? (double)value.negative
                                     : NAN;
}

struct cell_number {
    enum number_kind kind;
    union number_value value; /* 5% is 5 */
    int32_t unit;             /* the code point of a percent or currency sign, or 0 */
    bool has_mark;            /* a point or a comma */
    bool is_formatted;        /* it is not a plain C number */
    bool is_out_of_range;     /* of a double, so that its value is 0 or infinite */
    bool may_be_list;         /* its groups of thousands go on beyond 64 bits */
};

/* Without the white space and any pair of double quotes around it. */
static inline pk_string bare_cell(pk_string cell) {
    return cell.size > 0 ? trimmed(without_quotes(trimmed(cell))) : (pk_string){"", 0};
}

/* Reads the bare_cell(). `decimal_mark` is '.' or ',', and the other may group thousands. */
void parse_cell(pk_string cell, char decimal_mark, struct cell_number *number);

/* A plain cell is missing, or a number as C writes it. A column of such cells has only one reading.
 * Any other cell gives NUMBER_NONE. May read a word past the cell. */
enum number_kind parse_plain_cell(pk_string cell, union number_value *value);

/* Under either decimal mark. NaN for a word, a missing number and one with a unit. May read a word
 * past the cell. */
double plain_number_in(pk_string cell);

/* How a trimmed cell counts in a guess about its row or column. */
enum cell_kind {
    NO_VALUE,
    NUMBER,
    DATE_OR_RANGE, /* or a bound such as <0.01: it cannot be ranked, but is no column's name */
    /* It can be ranked, but $000 may be a unit, 612 345 678 a telephone and 0x1f a name. So it is
     * a number only to a command that is about to rank it. */
    NUMBER_OR_WORD,
    WORD,
};

enum cell_kind kind_of_cell(pk_string cell);

/* As kind_of_cell() == WORD, but far faster on a number. */
bool is_word(pk_string cell);

static inline bool is_made_of_digits(enum cell_kind kind) {
    return kind == NUMBER || kind == DATE_OR_RANGE;
}

static inline bool may_be_word(enum cell_kind kind) {
    return kind == WORD || kind == NUMBER_OR_WORD;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* In any case. */
bool is_among(pk_string word, const char *const *words);

#endif
