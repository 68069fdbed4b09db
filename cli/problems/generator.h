/* Generated tests: one of a shape, or a whole suite with its answers, as a judge needs it.
 *
 * A shape, a size and a seed give the same bytes for good: to improve a shape, add another. For the
 * same reason no expression draws twice, since C leaves the order of its parts to the compiler. */
#ifndef PROBLEMS_GENERATOR_H
#define PROBLEMS_GENERATOR_H

#include "problems/problem.h"
#include "support/random.h"

struct generation {
    uint32_t n; /* 1 to PK_MAX_ITEMS */
    struct pk_rng rng;
    struct output *output;
    const void *recipe; /* the shape's */
};

struct shape {
    const char *name;
    const char *meaning; /* for the help: what it is, and what it catches */
    bool (*write)(struct generation *job);
    const void *recipe; /* for a `write` that several shapes share */
    bool has_repeats;   /* which go beyond the statement */
};

enum { ALPHABET = 26 };

/* Uniform in least..most. */
static inline uint32_t draw_between(struct pk_rng *rng, uint32_t least, uint32_t most) {
    return least + pk_rng_below(rng, most - least + 1);
}

/* NULL if there is none of that name. */
const struct shape *find_shape(const struct problem *problem, const char *name);

bool write_shape(const struct shape *shape, uint32_t n, uint64_t seed, struct output *output);

/* One test of a suite: a shape, or a fixed text such as a statement's example. Its place in the
 * list is part of its name and its seed, so new ones go last. */
struct planned_test {
    const char *shape;
    uint32_t size;
    const char *example;
};

#define TEST(shape_name, n) \
    { .shape = (shape_name), .size = (n) }

struct suite {
    const struct problem *problem;
    uint64_t seed;
    uint64_t most_items; /* larger tests are left out */
    bool allows_repeats;
};

bool is_shape_in(const struct suite *suite, const struct shape *shape);

/* Moves `*index` on to the next of the problem's planned tests that is not left out, if it is not
 * at one. False past the last. */
bool find_planned_test(const struct suite *suite, size_t *index);

/* "07-cycle-3" */
struct phrase name_planned_test(const struct suite *suite, size_t index);

bool write_planned_test(const struct suite *suite, size_t index, struct output *output);

/* Fills `folder`, which must be new or empty, and says how many tests it wrote. A failure leaves
 * the folder as it was. */
bool write_suite(const struct suite *suite, pk_context *context, const char *folder, size_t *count);

#endif
