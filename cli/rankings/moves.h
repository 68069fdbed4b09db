/* A smallest set of items whose moves turn one order into the other. */
#ifndef RANKINGS_MOVES_H
#define RANKINGS_MOVES_H

#include "io/output.h"
#include "rankings/rankings.h"
#include "tables/table.h"

struct move_style {
    bool is_json;
    struct table *keys; /* item i is its row i; if NULL, items are written as numbers */
    uint32_t base;
};

/* Writes them in REF's order, and keys as REF has them. */
bool write_moves(pk_context *context, struct output *output, const struct shared_order *order,
                 struct move_style style);

#endif
