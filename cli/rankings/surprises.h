/* Signs that two files of keys were meant to be read in another way. */
#ifndef RANKINGS_SURPRISES_H
#define RANKINGS_SURPRISES_H

#include "tables/join.h"

/* Whether each file is one line of several numbers, as a permutation is written. */
bool are_lines_of_numbers(const struct join *join);
void warn_of_lines_of_numbers(const struct join *join);

/* After the join: notes lists that may be rank vectors, empty files and empty keys. */
void note_surprises(const struct join *join);

#endif
