/* A list of permutations as GAP prints it, perhaps over many lines: [ (1,2), (3,4)(5,6), () ]. */
#ifndef PERMS_FORMS_GAP_LIST_H
#define PERMS_FORMS_GAP_LIST_H

#include "io/strings.h"

/* If the text starts with such a list, which ends a line, this drops it from there and gives what
 * is between its brackets, trimmed. GAP's empty list is [  ]; [] is a permutation of no items. */
bool take_gap_list(pk_string *text, pk_string *members);

/* Takes the first of some members. A hole in the list comes as its comma, which no parser takes. */
pk_string take_gap_member(pk_string *members);

/* The bracket of a list that the text leaves open, or NULL. */
const char *find_open_gap_list(pk_string text);

#endif
