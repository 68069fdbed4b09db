/* Two files' orders of their shared keys, as one permutation. */
#ifndef COMPARE_RANKING_H
#define COMPARE_RANKING_H

#include "io/output.h"
#include "join/join.h"

struct ranking {
    size_t shared, only_in_ref, only_in_data;
    /* For each shared key in REF's order: its place among them in DATA, and its row in REF. */
    uint32_t *places, *items;
};

/* Row order is the ranking. Free the ranking even after a failure. */
bool rank_by_row_order(const struct join *join, bool is_quiet, struct ranking *ranking);

/* Row i of each file holds the rank of item i. */
bool rank_by_rank_vectors(struct join *join, uint32_t base, bool is_quiet, struct ranking *ranking);

void ranking_free(struct ranking *ranking);

struct move_style {
    bool is_json;
    bool as_numbers; /* the items' numbers, from `base`, in place of their keys */
    uint32_t base;
};

/* Writes a smallest set of keys that moved, in REF's order, and as REF has them. */
bool write_moves(struct output *output, struct join *join, const struct ranking *ranking,
                 struct move_style style);

#endif
