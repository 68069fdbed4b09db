/* How well each delimiter splits a sample of rows. */
#ifndef READING_SURVEY_H
#define READING_SURVEY_H

#include "table/table.h"

/* In order of preference; spaces come last. */
#define USUAL_DELIMITERS "\t;,| "

struct survey {
    size_t rows;       /* that are not blank */
    size_t split_rows; /* with more than one field */
    size_t width;      /* of the first */
    size_t least_width;
    bool is_even; /* all are as wide, and no quote is bad */
    bool all_end_empty, all_start_quoted, all_pad_one_field, has_stray_quote;
};

struct survey survey_rows(struct dialect dialect, const char *at, const char *end);

/* Whether a header of this width leaves the rows' first column unnamed, as R's write.table does. */
bool is_one_short(struct dialect dialect, size_t header_width, const struct survey *rows);

/* Where a header's names start: past the "# " that NumPy puts before names separated by spaces. */
const char *start_of_names(struct dialect dialect, struct row_shape header,
                           const struct survey *rows);

enum fit { FIT_NONE, FIT_RAGGED, FIT_EVEN_WITH_STRAY_QUOTES, FIT_EVEN };

/* How well a dialect splits the rows from `at` on, the first of which may be a header. */
enum fit fit_of(struct dialect dialect, const char *at, const char *end, bool has_header);

/* Whether a delimiter that fits so should replace one that came before it in the usual order. */
bool fits_better(char delimiter, enum fit fit, enum fit best);

/* Takes the row at `header` (NULL for none) as the header, and sizes up the rows below it. */
void place_header(struct layout *layout, struct dialect dialect, const char *header);

#endif
