#include "forms/form.h"

#include <inttypes.h>

const char *const form_names[] = {"one-line", "cycles", "inversion-table", "lehmer", "rank", NULL};

const struct form_methods form_table[] = {
    {"The values p(1) to p(n): 3 1 2 4.", true, parse_list, build_list, write_list},
    {"As in (1 3 2)(4). Input may leave out fixed points.", false, parse_cycles, build_cycles,
     write_cycles},
    {"By value, the greater ones to its left: 1 1 0 0.", true, parse_list, build_list, write_list},
    {"By position, the smaller to its right: 2 0 0 0.", true, parse_list, build_list, write_list},
    {"The place in lexicographic order, from 0: 12.", false, parse_rank, build_rank, write_rank},
};

bool require_form_limit(enum form form, uint64_t n) {
    if (!require_item_limit(n))
        return false;
    return form != FORM_RANK || n <= PK_MAX_RANK_ITEMS ||
           fail("too many items for a rank: %" PRIu64 ", and the limit is %" PRIu32, n,
                PK_MAX_RANK_ITEMS);
}
