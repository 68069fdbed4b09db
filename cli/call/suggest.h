/* The nearest known word to a mistyped one. */
#ifndef CALL_SUGGEST_H
#define CALL_SUGGEST_H

#include "io/phrase.h"

enum { LONGEST_SUGGESTION = 48 };

struct suggestion {
    pk_string typed;
    char best[LONGEST_SUGGESTION]; /* empty while no candidate is near enough */
    size_t distance;
};

struct suggestion suggestion_for(pk_string typed);
void suggestion_consider(struct suggestion *suggestion, const char *candidate);

/* "; did you mean 'PREFIXword'?", or nothing. */
struct phrase suggestion_phrase(const struct suggestion *suggestion, const char *prefix);

/* "a, b or c", for a list that ends in NULL. */
struct phrase list_choices(const char *const *choices);

#endif
