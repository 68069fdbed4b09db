/* Whether a row is like the others: in its number of fields, and in which of its cells are numbers.
 * A missing cell is like any. */
#ifndef TABLES_GUESS_LIKENESS_H
#define TABLES_GUESS_LIKENESS_H

#include "tables/table.h"

enum { COLUMNS_COMPARED = 1024 };

/* Some rows of a file, and what a sample of them holds. */
struct crowd {
    const struct table *table;
    pk_string text;
    /* False for a list, and for words that only spaces split. Each line is then one cell. */
    bool is_table;
    struct dialect dialect;
    size_t rows, split_rows, hashed_rows; /* that start with # */
    size_t numbered_rows;                 /* with a number in any cell */
    size_t prose_rows;                    /* with a space after their first delimiter */
    size_t usual_width;                   /* that most have; 0 if there is none */
    size_t least_width, most_width;       /* from the first such row to the last */
    struct column_counts {
        uint32_t numbers, dates, words;
    } columns[COLUMNS_COMPARED];
};

/* A file with a title or a footer is read by lines, since its rows are uneven. A crowd of those
 * lines finds their columns all the same. */
struct crowd crowd_of(const struct table *table, pk_string text);

bool has_number_column(const struct crowd *crowd);

/* These take a row that is outside the crowd, and pass over a # that starts it. */

bool has_number(const struct crowd *crowd, const char *row);

bool splits_alike(const struct crowd *crowd, const char *row);

/* Whether it has numbers where the crowd mostly does, and no word there. */
bool has_numbers_alike(const struct crowd *crowd, const char *row);

/* Between spaces, a phrase or a gap shifts the columns. There, whether it has only words, while
 * most of the crowd have a number somewhere. */
bool lacks_usual_number(const struct crowd *crowd, const char *row);

/* The sample only suggests the answers of these two. If the table has been scanned, all its rows in
 * the crowd must bear them out, so the order of the rows does not matter. */

/* Whether it has a word where the crowd has two or more numbers and no words. Its first cell stands
 * above column `shift`. */
bool has_word_above_numbers(const pk_context *context, const struct crowd *crowd, const char *row,
                            size_t shift);

/* Whether it has a word where the crowd has only numbers, or a number where it has only words. */
bool has_odd_cell(const pk_context *context, const struct crowd *crowd, const char *row);

#endif
