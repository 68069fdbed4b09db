/* Orders strings whose first eight bytes of repetition agree. */
#ifndef CONCAT_TIES_H
#define CONCAT_TIES_H

#include "concat/radix.h"
#include "permkit.h"

struct sort_order {
    const pk_string *strings;
    uint64_t key_flip; /* all ones for the largest concatenation, which reverses every comparison */
    struct pacer *pacer;
};

/* `items` are sorted by the key at `depth`, and agree before it. Finishes the sort, stably;
 * `scratch` has room for `count` items. */
void pk_break_ties(const struct sort_order *order, struct sort_item *items, size_t count,
                   uint64_t depth, struct sort_item *scratch);

#endif
