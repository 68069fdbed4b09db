/* Whether rows look like a header or a footer, and what a column holds. This only ever decides a
 * message, and never a reading. */
#ifndef TABLES_GUESS_LOOKS_H
#define TABLES_GUESS_LOOKS_H

#include "tables/cell.h"
#include "tables/table.h"

/* Whether nothing was said of a header, and the first row looks like one. */
bool may_have_header(const struct table *table);

enum { FIRST_YEAR = 1700, LAST_YEAR = 2200 };

/* Whether the numbers in the first of some rows are years, or count from 0, and in no other. */
bool has_names_made_of_digits(struct dialect dialect, pk_string rows);

/* Whether the first row has words in every column that has numbers below it, as units or types. */
bool starts_with_words_above_numbers(const struct layout *layout);

enum column_looks { HAS_WORDS, HAS_NUMBERS, HAS_RISING_WHOLE_NUMBERS };

/* By the first rows of the body. Fewer than `least` numbers count as words. */
enum column_looks looks_of_column(const struct layout *layout, size_t column, size_t least);

/* For a file alone: whether spaces split it evenly, though it is only a list of phrases. */
bool has_only_words_between_spaces(const struct table *table);

/* Where a last row starts that is labelled as a total, beside numbers; NULL if there is none. */
const char *find_total(const struct table *table);

#endif
