#include "solvers/solver.h"

#include "forms/npy_header.h"
#include "io/progress.h"
#include "io/report.h"
#include "support/pages.h"

pk_string test_name(const struct test *test, size_t index) {
    return test->names[index];
}

pk_string test_card(const struct test *test, size_t index) {
    return test->cards[index];
}

void test_free(struct test *test) {
    pk_pages_free(test->table);
    pk_pages_free(test->names);
    pk_pages_free(test->cards);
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
