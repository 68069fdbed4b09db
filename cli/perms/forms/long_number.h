/* Ranks and orders: the library's arrays of words, to and from decimal text. */
#ifndef PERMS_FORMS_LONG_NUMBER_H
#define PERMS_FORMS_LONG_NUMBER_H

#include "permkit.h"

struct long_number {
    uint64_t *words; /* free with pk_pages_free() */
    size_t count;
};

/* A zero with room for `count` words. From then on, GMP without memory ends the program with a
 * message, in the library's calls too. */
bool long_number_new(struct long_number *number, size_t count);

/* From one or more digits. After a failure there is nothing to free. */
bool long_number_parse(struct long_number *number, pk_string digits);

/* Its digits, to be freed with free(). */
char *long_number_text(const struct long_number *number);

/* How many permutations of n items have this rank or a higher one; UINT64_MAX for that or more. */
uint64_t count_ranks_from(const struct long_number *rank, size_t n);

#endif
