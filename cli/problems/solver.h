/* Reads a test of one of the three problems, and hands it to the library. */
#ifndef PROBLEMS_SOLVER_H
#define PROBLEMS_SOLVER_H

#include "io/input.h"
#include "problems/cards/word_pairs.h"

/* One input of a problem. Its strings point into the input's text. */
struct test {
    size_t n;
    pk_string text;          /* inversions: where the entries are written */
    uint32_t *table;         /* inversions */
    pk_string *names;        /* championship: the teams; cards: the books' titles */
    pk_string *cards;        /* cards */
    struct word_pairs shelf; /* cards: in place of those two, if the text is tidy */
};

void test_free(struct test *test);

/* A team's name or a book's title, and the title on the card in a book. */
pk_string test_name(const struct test *test, size_t index);
pk_string test_card(const struct test *test, size_t index);

struct solver {
    /* Reads a test of any size, as leniently as is safe. Free the test even after a failure. */
    bool (*read)(const pk_context *context, const struct input *input, struct test *test);
    /* Finds the n numbers of the answer, each less `answer_base`, or reports why there is none. */
    bool (*solve)(pk_context *context, const struct input *input, const struct test *test,
                  uint32_t *answer);
    uint32_t answer_base;
    char answer_separator;
};

extern const struct solver solver_inversions, solver_championship, solver_cards;

/* Reads a test and solves it. Free the test, and the answer with pk_pages_free(), in any case. */
bool read_and_solve(const struct solver *solver, pk_context *context, const struct input *input,
                    struct test *test, uint32_t **answer);

#endif
