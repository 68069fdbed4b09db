/* Where a file's parts are, and how its rows split. */
#ifndef TABLES_LAYOUT_H
#define TABLES_LAYOUT_H

#include "tables/settings.h"

/* From the top, a file has a title, a header, a body and a footer. Any of them may be empty. */
struct layout {
    const struct format *format;
    struct dialect dialect;  /* all zeros unless the format is text */
    bool is_delimiter_given; /* by an option or a sep= line */
    const char *start;       /* below the lines that are known to be a title */
    const char *header;      /* its first row; NULL if there is none */
    const char *names;       /* where its first name starts, in whichever row */
    const char *body, *end;
    size_t header_rows;
    bool has_rule;            /* as the header's last row */
    const char *rival_header; /* of an earlier table, which the search passed over */
    size_t width;             /* fields in a row */
    size_t named_width;       /* as many as the header accounts for */
    size_t header_shift;      /* 1 if the header names columns 2 onward */
    bool is_one_short;        /* the rows have one more field than the header, shifted or not */
    bool has_row_names;       /* column 1 surely holds R's names for the rows */
    bool must_be_even;        /* the reading rests on that, so any other row is an error */
    enum empty_rows empty_rows;
    size_t columns[MOST_COLUMNS]; /* those of the settings, from 0 */
    size_t key_parts, column_count;
};

static inline bool is_text(const struct layout *layout) {
    return layout->dialect.delimiter != 0;
}

static inline bool is_list(const struct layout *layout) {
    return layout->dialect.delimiter == NO_DELIMITER;
}

/* Whether each row starts and ends with a bar, so that its first and last fields are no columns. */
static inline bool is_boxed(const struct layout *layout) {
    return layout->has_rule && layout->dialect.delimiter == '|' &&
           *skip_blanks(layout->names, layout->end) == '|';
}

static inline struct row_shape first_row(const struct layout *layout) {
    return next_filled_row(layout->dialect, layout->body, layout->end);
}

/* The fields that a row needs to hold the columns that are read; at least 1. */
static inline size_t least_width(const struct layout *layout) {
    size_t width = 1;
    for (size_t i = 0; i < layout->column_count; i++)
        width = max_size(width, layout->columns[i] + 1);
    return width;
}

#endif
