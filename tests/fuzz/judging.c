#include "judging.h"

#include "problems/judge.h"
#include "properties.h"

void try_problem(const char *problem, pk_string bytes, answer_check_fn *check_answer) {
    pk_string test = take_part(&bytes);
    bool is_valid = run_on(test, "validate %s A", problem).status == EXIT_DONE;
    struct outcome solved = run_on(test, "solve %s A", problem);
    int verdict = run(test, bytes, "check %s A B", problem).status;
    require((verdict == VERDICT_FAIL) == (solved.status != EXIT_DONE));
    require(solved.status == EXIT_DONE || !is_valid);
    if (solved.status != EXIT_DONE)
        return;
    require(run(test, solved.output, "check %s A B", problem).status == VERDICT_OK);
    if (is_plain(test))
        check_answer(test, solved.output);
    if (verdict == VERDICT_OK && is_plain(test) && is_plain(bytes))
        check_answer(test, bytes);
}
