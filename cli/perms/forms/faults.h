/* What to say of a list that is not a permutation or a code. All of these return false. */
#ifndef PERMS_FORMS_FAULTS_H
#define PERMS_FORMS_FAULTS_H

#include "perms/forms/form.h"

/* Reports the entry that a library call refused with PK_OUT_OF_RANGE or PK_REPEATED. */
bool fail_bad_entry(const struct slice *slice, const uint32_t *values, size_t n, pk_status status);

/* Reports an entry of a list of positions that is not among so many rows. */
bool fail_bad_position(const struct slice *slice, const uint32_t *values, size_t index,
                       size_t rows);

/* Adds a hint, if there is one, to the report that a text is not a list of numbers. */
bool explain_bad_list(pk_string text);

bool explain_zero(void);

/* Whether the slice's whole input is two or more lines, each by itself a valid list of two or more
 * numbers. */
bool has_list_on_each_line(const struct slice *slice);

#endif
