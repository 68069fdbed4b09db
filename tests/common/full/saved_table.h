/* Random tables, saved as Excel, R, pandas and databases save them, with the truth about each. */
#ifndef COMMON_SAVED_TABLE_H
#define COMMON_SAVED_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_ROWS = 8, MOST_CELLS = 5 };

struct saver;

struct saved_table {
    const struct saver *saver;
    char delimiter;
    size_t rows, width, key_column; /* the key's column is named id */
    const char *names[MOST_CELLS];
    const char *cells[MOST_ROWS][MOST_CELLS];
    const char *title, *footer; /* NULL for none */
    bool has_gap;               /* a blank row parts them from the table */
    bool has_bom, has_sep_line;
    size_t empty_row;    /* one without any values stands above this row; SIZE_MAX for none */
    bool has_mixed_ends; /* every other row ends in CRLF */
    bool is_clean;       /* it has only one plausible reading */
    bool has_numbers[MOST_CELLS]; /* and nothing else */

    /* What only add_hazards() gives. */
    bool has_total;
    bool is_misleading; /* each row has a cell that may split, or vanish, so that all look even */
    size_t comment_row, stray_cr_row; /* above it, and in its last cell; SIZE_MAX for none */
};

struct saved_table draw_table(uint64_t *seed);

/* For a command without a key. Gives the columns names that no list of usual ones has, some with
 * digits, and may add comments, a total or a lone CR. No title is then clean but a comment that
 * cannot pass for a row. */
void add_hazards(uint64_t *seed, struct saved_table *table);

/* The same names and cells in a plain CSV file. */
struct saved_table plain_copy_of(const struct saved_table *table);

/* The number that --key gives a column. */
size_t number_of_column(const struct saved_table *table, size_t column);

/* With the rows listed in `order`, and the empty row unless `is_tidy`. Free the result. */
char *save_table(const struct saved_table *table, const uint32_t *order, size_t count,
                 bool is_tidy);

/* The lines above the header. */
size_t count_title_lines(const struct saved_table *table);

#endif
