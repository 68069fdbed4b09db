/* How well each delimiter splits a sample of rows. */
#ifndef TABLES_GUESS_SURVEY_H
#define TABLES_GUESS_SURVEY_H

#include "tables/fields.h"
#include "tables/table.h"

/* In order of preference. The last is SPACE_RUNS. */
#define USUAL_DELIMITERS ((const char[]){'\t', ';', ',', '|', SPACE_RUNS, 0})

struct survey {
    size_t rows;       /* that are not blank */
    size_t split_rows; /* with more than one field */
    size_t width;      /* of the first */
    size_t least_width, most_width;
    bool is_even; /* all are as wide, and no quote is bad */
    bool all_end_empty, all_start_quoted, all_pad_one_field, all_could_be_from_r, has_stray_quote;
};

struct survey survey_rows(struct budget *budget, struct dialect dialect, pk_string text);

/* Where a header's names start: past the "# " that NumPy puts before names separated by spaces. */
const char *start_of_names(struct dialect dialect, struct row_shape header,
                           const struct survey *rows);

enum fit { FIT_NONE, FIT_RAGGED, FIT_EVEN_WITH_STRAY_QUOTES, FIT_EVEN };

/* How well a dialect splits some rows, the first of which may be a header. */
enum fit fit_of(struct budget *budget, struct dialect dialect, pk_string text, bool has_header);

/* Whether a delimiter that fits so should replace one that came before it in the usual order. */
bool fits_better(char delimiter, enum fit fit, enum fit best);

/* Of the usual ones, with the rest of `dialect`; NO_DELIMITER if none fits. */
char best_delimiter(struct budget *budget, struct dialect dialect, pk_string text, bool has_header);

#endif
