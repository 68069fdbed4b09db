/* The three judge problems, behind one interface. Each has a folder, whose reader.c ends in its
 * struct problem. */
#ifndef PROBLEMS_PROBLEM_H
#define PROBLEMS_PROBLEM_H

#include "io/input.h"
#include "io/output.h"

/* One input of a problem, with its answer. */
struct test {
    const struct problem *problem;
    pk_string text; /* the input's */
    size_t n;
    void *items;      /* as the problem's header says; they may point into the input's text */
    uint32_t *answer; /* n numbers, each less the problem's `answer_base` */
    bool is_ours;     /* and so surely what it seems, which spares it any warning */
};

struct entry;
struct strict_reader;

struct problem {
    const char *name;
    const char *noun;      /* what the size counts: "team" */
    uint32_t largest_size; /* by the statement */
    size_t largest_file;   /* in bytes, of a valid test */
    uint32_t answer_base;
    char answer_separator;

    /* From reader.c. Reads a test of any size, as leniently as is safe, and has the library find
     * its answer; or reports why there is none. */
    bool (*solve)(pk_context *context, const struct input *input, struct test *test);
    void (*free_items)(void *items);

    /* From rules.c. Holds a whole test to the statement's format and limits. */
    bool (*validate)(struct strict_reader *reader);
    /* Says whether some right answer goes on with `entry`, given that one starts with the entries
     * before it; if not, it says why through reject(). */
    bool (*judge)(const struct test *test, const struct entry *entry);
    /* What a wrong output is, if its n numbers, each 0 to n, are a known mistake; or else NULL. */
    const char *(*name_mistake)(const struct test *test, const uint32_t *numbers);
    /* Sets `*item` to the first that repeats another, against the statement; or else to n. Fails
     * only without memory. NULL if the statement lets items repeat. */
    bool (*find_repeat)(pk_context *context, const struct test *test, size_t *item);

    /* From shapes.c. Each list ends in all zeros, and the first shape is the default. */
    const struct shape *shapes;
    const struct planned_test *suite;

    const struct shrinker *shrinker; /* from shrinker.c */

    /* From lesson.c. */
    void (*teach)(struct output *output, const struct test *test);
};

/* Free the test even after a failure. */
bool solve_test(const struct problem *problem, pk_context *context, const struct input *input,
                struct test *test);

/* The same, for a test that permkit has written. */
bool solve_own_test(const struct problem *problem, pk_context *context, const struct input *input,
                    struct test *test);

/* Frees only the items, which writing the answer does not need. */
void test_free_items(struct test *test);
void test_free(struct test *test);

/* For a problem's `solve`, once it knows n: makes room for the answer. */
bool begin_answer(struct test *test);

/* The layout that `championship` and `cards` share: a count, and then that many lines. The count is
 * not to be trusted: nothing may be allocated for more items than the body can hold. */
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
