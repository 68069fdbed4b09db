/* The three judge problems, behind one interface. */
#ifndef PROBLEMS_PROBLEM_H
#define PROBLEMS_PROBLEM_H

#include "problems/teaching.h"
#include "problems/shapes.h"
#include "problems/solver.h"

struct entry;
struct strict_reader;

struct problem {
    const char *name;
    const char *noun;      /* what the size counts: "team" */
    uint32_t largest_size; /* by the statement */
    size_t largest_file;   /* in bytes, of a valid test */
    const struct solver *solver;
    /* Holds a whole test to the statement's format and limits. */
    bool (*validate)(struct strict_reader *reader);
    /* Says whether some right answer goes on with `entry`, given that one starts with the entries
     * before it, and reports why not. `answer` is the one that `solve` found. */
    bool (*judge)(const struct test *test, const uint32_t *answer, const struct entry *entry);
    const struct shape *shapes; /* the default first; ends in one without a name */
    const struct planned_test *suite;
    lesson_fn *teach;
};

extern const struct problem problem_inversions, problem_championship, problem_cards;

#endif
