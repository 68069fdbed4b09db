/* Kinds of generated tests.
 *
 * A shape, a size and a seed give the same bytes for good: to improve a shape, add another. For the
 * same reason no expression draws twice, since C leaves the order of its parts to the compiler. */
#ifndef PROBLEMS_SHAPES_H
#define PROBLEMS_SHAPES_H

#include "io/output.h"
#include "support/random.h"

struct generation {
    uint32_t n; /* 1 to PK_MAX_ITEMS */
    struct pk_rng rng;
    struct output *output;
};

struct shape {
    const char *name;
    const char *meaning; /* for the help: what it is, and what it catches */
    bool (*write)(struct generation *job);
};

extern const struct shape inversions_shapes[], championship_shapes[], cards_shapes[];

/* NULL if there is none of that name. */
static inline const struct shape *find_shape(const struct shape *shapes, const char *name) {
    while (shapes->name && strcmp(shapes->name, name) != 0)
        shapes++;
    return shapes->name ? shapes : NULL;
}

/* One test of a suite: a statement's example, or a shape and a size. All zeros ends the list. */
struct planned_test {
    const char *example;
    const char *shape;
    uint32_t size;
};

extern const struct planned_test inversions_suite[], championship_suite[], cards_suite[];

/* The statements' limits. */
enum { MOST_ENTRIES = 262144, MOST_TEAMS = 10000, MOST_BOOKS = 500000 };
enum { LONGEST_TEAM_NAME = 20, LONGEST_TITLE = 10, ALPHABET = 26 };

/* Uniform in least..most. */
static inline uint32_t draw_between(struct pk_rng *rng, uint32_t least, uint32_t most) {
    return least + pk_rng_below(rng, most - least + 1);
}

#endif
