/* Lists of numbers that take one line each. */
#ifndef PERMS_FORMS_SHORT_LIST_H
#define PERMS_FORMS_SHORT_LIST_H

#include "perms/forms/form.h"

/* The most numbers that a line can hold. */
static inline size_t room_for_list(pk_string line) {
    return line.size / 2 + 1;
}

/* Reads a trimmed line as read_number_list() does leniently, but takes no time to start, and
 * reports nothing: on false, that function says why. On success `*line` is inside any brackets. */
bool scan_short_list(pk_string *line, uint32_t base, uint32_t *values, size_t *n);

/* Whether the slice's whole input is two or more lines, each by itself a valid list of two or more
 * numbers. */
bool has_list_on_each_line(const struct slice *slice);

#endif
