#include "perms/forms/form.h"

#include "support/pages.h"

#include <inttypes.h>

const char *const form_names[] = {"one-line", "cycles", "inversion-table", "lehmer", "rank",
                                  "gap",      NULL};

const struct form_methods form_table[] = {
    {"The values p(1) to p(n): 3 1 2 4.", true, parse_list, build_list, write_list},
    {"As in (1 3 2)(4). Input may leave out fixed points.", false, parse_cycles, build_cycles,
     write_cycles},
    {"By value, the greater ones to its left: 1 1 0 0.", true, parse_list, build_list, write_list},
    {"By position, the smaller to its right: 2 0 0 0.", true, parse_list, build_list, write_list},
    {"The place in lexicographic order, from 0: 12.", false, parse_rank, build_rank, write_rank},
    {"Cycles for GAP, from 1, without fixed points: (1,3,2).", false, parse_cycles, build_cycles,
     write_cycles},
};

conversion_fn *list_conversion(enum form from, enum form to) {
    if (from == FORM_ONE_LINE)
        return to == FORM_LEHMER ? pk_to_lehmer : pk_to_inversion_table;
    if (to == FORM_ONE_LINE)
        return from == FORM_LEHMER ? pk_from_lehmer : pk_from_inversion_table;
    return from == FORM_LEHMER ? pk_lehmer_to_inversion_table : pk_inversion_table_to_lehmer;
}

bool require_form_limit(enum form form, uint64_t n) {
    if (!require_item_limit(n))
        return false;
    return form != FORM_RANK || n <= PK_MAX_RANK_ITEMS ||
           fail("too many items for a rank: %" PRIu64 ", and the limit is %" PRIu32, n,
                PK_MAX_RANK_ITEMS);
}

bool buffer_reserve(struct buffer *buffer, size_t count) {
    if (buffer->values && buffer->room >= count)
        return true;
    buffer_free(buffer);
    *buffer = (struct buffer){pk_pages_new(count, sizeof *buffer->values), count};
    return buffer->values || fail_no_memory();
}

void buffer_free(struct buffer *buffer) {
    pk_pages_free(buffer->values);
    *buffer = (struct buffer){0};
}
