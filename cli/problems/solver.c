#include "problems/solver.h"

#include "io/progress.h"
#include "io/report.h"
#include "npy/header.h"
#include "support/pages.h"

static pk_string word_on_shelf(const struct test *test, size_t column, size_t index) {
    pk_string word;
    word_pairs_get(&test->shelf, column, index, 1, &word);
    return word;
}

pk_string test_name(const struct test *test, size_t index) {
    return test->names ? test->names[index] : word_on_shelf(test, 0, index);
}

pk_string test_card(const struct test *test, size_t index) {
    return test->cards ? test->cards[index] : word_on_shelf(test, 1, index);
}

void test_free(struct test *test) {
    pk_pages_free(test->table);
    pk_pages_free(test->names);
    pk_pages_free(test->cards);
    word_pairs_free(&test->shelf);
}

bool read_and_solve(const struct solver *solver, pk_context *context, const struct input *input,
                    struct test *test, uint32_t **answer) {
    *test = (struct test){0};
    *answer = NULL;
    if (!refuse_npy(input) || !solver->read(context, input, test))
        return false;
    *answer = pk_pages_new(test->n, sizeof **answer);
    if (!*answer)
        return fail_no_memory();
    progress_stage("solving");
    return solver->solve(context, input, test, *answer);
}
