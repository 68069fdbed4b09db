/* All guessing: from a file's bytes and settings to its layout, its items and the doubts about
 * them. No other folder includes any other header of this one.
 *
 * A file is read by key in these steps. file_format.c tells records from text. For text, layout.c
 * chooses a list or a table, with the help of margins.c, survey.c and header.c. items.c has the
 * format scan it. pair.c tries again if the other file's keys say so, and doubts.c has the last
 * word.
 *
 * A file alone is read by alone.c, and several of them by in_step.c. There top.c may find it a
 * title and a header, and plain.c doubts whatever likeness.c finds unlike the other rows.
 *
 * A table starts with its input, settings and budget. After a failure it must still be cleared, and
 * holds the fault. Nothing here prints, but the reader of a .npy header reports a fault itself. */
#ifndef TABLES_GUESS_GUESS_H
#define TABLES_GUESS_GUESS_H

#include "tables/join.h"

/* ---- Reading: pair.c, alone.c and in_step.c ---- */

/* Reads two files together, since each can settle how to read the other. */
bool read_pair(pk_context *context, struct table tables[SIDES]);

/* Reads one file by its key, or without one in the likeliest way, and finds its rows. */
bool read_alone(pk_context *context, struct table *table);

/* For a file that was read alone without a key: takes another reading if only that gives `count`
 * items. Returns false, and leaves the table as it was, if none does. */
bool fit_to_count(pk_context *context, struct table *table, size_t count);

enum step_outcome { IN_STEP, COUNTS_DIFFER, ONE_HAS_FAILED };

/* Reads the DATA of each of several files without a key, so that all have as many items. */
enum step_outcome read_in_step(pk_context *context, struct table_files *files, size_t count);

/* ---- After reading: items.c, header.c, layout.c, looks.c, file_format.c, doubts.c ---- */

/* Makes sure of `rows`. */
bool find_rows(const pk_context *context, struct table *table);

/* Sets `*column`, from 0, to the one column that a choice means. */
bool resolve_column(struct table *table, struct column_choice choice, size_t *column);

/* The same for many choices, in time linear in them and the header. */
bool resolve_many_columns(pk_context *context, struct table *table,
                          const struct column_choice *choices, size_t count, size_t *columns);

/* Its own layout, or if it was read as a list the likeliest one with columns. */
struct layout layout_as_table(const struct table *table);

/* Whether a row that was not declared a header looks like one. */
bool seems_to_be_header(const struct layout *layout, const char *at);

/* Records a doubt if the first row does. Among keys that matters only if the row has no partner. */
void doubt_first_row(struct table *table);

/* The format of records that a file starts as, if it was not read so; otherwise NULL. */
const struct format *format_passed_over(const struct table *table);

/* Whether a file seems to hold records of several lines, but was read by lines. */
bool has_split_records(const struct table *table);

/* Whether a lone CR stands outside quotes, in a text that has LF there too. */
bool has_stray_cr(const struct table *table);

/* Records a doubt if so. Among keys that matters only if some have no partner. */
void doubt_stray_cr(struct table *table);

/* Where the last rows start that are unlike all the others; NULL if there are none. */
const char *find_likely_footer(const struct layout *layout);

/* ---- Numbers: scores_and_ranks.c ---- */

/* As read_alone(), but takes a .npy file of numbers too, and does not split rows at commas that are
 * surely decimal, if that leaves `least_columns`. A doubt about them may stand beside a fault. */
bool read_number_table(pk_context *context, struct table *table, size_t least_columns);

/* For a table of a pair: records a doubt if the commas that split it may be parts of numbers. */
void doubt_split_decimals(struct table *table);

/* Whether a table's score is named as a rank is, and no option says which end comes first. */
bool has_rank_for_score(const struct table *table);

/* Records that, for a table of which it is true. */
void doubt_direction(struct table *table);

/* Records a doubt if a header that was only assumed may be a title, or a row of numbers. The names
 * are those of the columns that are used. If they `are_picked` from the rest, a count or a run of
 * years may show only in the whole header. */
void doubt_assumed_header(struct table *table, const pk_string *names, size_t count,
                          bool are_picked);

/* As read_pair(), for rank vectors. Either may be a .npy file. */
bool read_rank_tables(pk_context *context, struct table_files *files);

/* The entries_of() a vector that was pasted as one line, or in brackets; otherwise its data is
 * NULL. */
pk_string find_list_of_ranks(const struct table *table);

bool may_have_header_above_ranks(const struct table *table);

/* For two files that hold ranks from 0 both with and without their first rows. */
void doubt_zeros_above_ranks(struct table *ref);

/* Records a doubt, and returns true, if each file is one line of numbers, as a permutation is. */
bool doubt_lines_of_numbers(struct table tables[SIDES]);

/* Whether two joined lists of keys may have been meant as rank vectors. */
bool may_be_rank_vectors(const struct join *join);

#endif
