/* Whether a row is like the others: in its number of fields, and in which of its cells are numbers.
 * A missing cell is like any. */
#ifndef TABLES_GUESS_LIKENESS_H
#define TABLES_GUESS_LIKENESS_H

#include "tables/table.h"

enum { COLUMNS_COMPARED = 1024 };

struct column_counts {
    uint32_t numbers, dates, words;
};

/* Some rows of a file, and what a sample of them holds. Comments among them are left out. */
struct crowd {
    const struct table *table;
    pk_string text;
    /* False for a list, and for words that only spaces split. Each line is then one cell. */
    bool is_table;
    struct dialect dialect;
    size_t rows, split_rows;
    size_t tagged_rows;             /* that start with # */
    size_t numbered_rows;           /* with a number between spaces */
    size_t prose_rows;              /* with a space after their first delimiter */
    size_t usual_width;             /* that most have; 0 if there is none */
    size_t least_width, most_width; /* from the first such row to the last */
    struct column_counts columns[COLUMNS_COMPARED];
};

/* A file with a title or a footer is read by lines, since its rows are uneven. A crowd of those
 * lines finds their columns all the same. */
struct crowd crowd_of(const struct table *table, pk_string text);

/* Some of its rows, split in the same way. */
struct crowd part_of(const struct crowd *whole, pk_string text);

bool has_number_column(const struct crowd *crowd);

/* The rest take a row that is outside the crowd, and pass over a # that starts it. */

bool has_number(const struct crowd *crowd, const char *row);

bool splits_alike(const struct crowd *crowd, const char *row);

/* Whether it has numbers where the crowd mostly does, and no word there. */
bool has_numbers_alike(const struct crowd *crowd, const char *row);

/* Between spaces, a phrase or a gap shifts the columns. There, whether it has only words, while
 * most of the crowd have a number somewhere. */
bool lacks_usual_number(const struct crowd *crowd, const char *row);

/* These two look at every row of the crowd, and not only at the sample. */

/* Whether it has a word where the crowd has two or more numbers and no words. Its first cell stands
 * above column `shift`. Before the table has been scanned: whether that may yet be so. */
bool has_word_above_numbers(const pk_context *context, const struct crowd *crowd, const char *row,
                            size_t shift);

/* Whether it has a word where the crowd has only numbers, or a number where it has only words. */
bool has_odd_cell(const pk_context *context, const struct crowd *crowd, const char *row);

#endif
