/* The layout that `championship` and `cards` share: a count, and then that many lines. */
#ifndef PROBLEMS_COUNTED_H
#define PROBLEMS_COUNTED_H

#include "io/input.h"

/* The count is not to be trusted: nothing may be allocated for more items than the body can hold.
 */
struct counted_text {
    const char *noun; /* what is counted: "team" */
    pk_string count_text;
    size_t count;
    pk_string body;
    bool is_pasted; /* the count and the body share one line */
};

bool read_count(const struct input *input, const char *noun, struct counted_text *text);

/* Fails unless `found` items are as many as were declared. */
bool require_count(const struct input *input, const struct counted_text *text, size_t found);

#endif
