/* The facts that a picture is drawn from, so that the page never reads a test or solves one. Items
 * and places count from 0. web/src/engine.ts has the types of the results. */
#include "call/options.h"
#include "problems/cards/cards.h"
#include "problems/championship/championship.h"
#include "problems/commands/problem_options.h"
#include "problems/inversions/inversions.h"
#include "problems/teaching.h"
#include "text/figures.h"

/* web/src/words.ts tells the visitor these. */
enum { MOST_DRAWN = 16, LONGEST_DRAWN_NAME = 20 };

typedef pk_string name_fn(const struct test *test, size_t item);

static bool figure_names(struct figures *figures, const char *label, const struct test *test,
                         name_fn *name_of) {
    pk_string names[MOST_DRAWN];
    for (size_t item = 0; item < test->n; item++) {
        names[item] = name_of(test, item);
        if (!is_printable(names[item]) || count_characters(names[item]) > LONGEST_DRAWN_NAME)
            return fail("the name %s cannot be drawn", quote(names[item]).text);
    }
    figure_words(figures, label, names, test->n, write_json_string);
    return true;
}

static bool trace_inversions(struct figures *figures, const struct test *test) {
    uint32_t places[MOST_DRAWN];
    if (!succeeded(pk_from_inversion_table(NULL, test->items, test->n, places)) ||
        !succeeded(pk_invert(NULL, places, test->n, places)))
        return false;
    figure_list(figures, "table", test->items, test->n);
    figure_list(figures, "places", places, test->n);
    return true;
}

static bool trace_championship(struct figures *figures, const struct test *test) {
    uint32_t letters[MOST_DRAWN];
    for (size_t place = 0; place + 1 < test->n; place++)
        letters[place] = (uint32_t)deciding_letter(team_name(test, test->answer[place]),
                                                   team_name(test, test->answer[place + 1]));
    figure_list(figures, "decidingLetters", letters, test->n - 1);
    return figure_names(figures, "names", test, team_name);
}

static bool trace(struct output *output, const struct test *test) {
    if (test->n > MOST_DRAWN)
        return fail("only %s can be drawn", counted(MOST_DRAWN, test->problem->noun).text);
    struct figures figures = figures_begin(output, true);
    figure_text(&figures, "problem", string_of(test->problem->name));
    figure_list(&figures, "answer", test->answer, test->n);
    const bool ok = test->problem == &problem_inversions ? trace_inversions(&figures, test)
                    : test->problem == &problem_championship
                        ? trace_championship(&figures, test)
                        : figure_names(&figures, "titles", test, book_title);
    figures_end(&figures);
    return ok;
}

static int run_trace(const struct call *call) {
    struct input input;
    if (!input_open(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    struct test test;
    bool ok =
        solve_test(call_problem(call), call->context, &input, &test) && trace(call->output, &test);
    test_free(&test);
    return exit_status(input_close(&input) && ok);
}

const struct command command_trace = {
    .name = "trace",
    .summary = "Print what the picture of a small test needs, as JSON",
    .operands = PARAMETERS(&operand_problem, &operand_file),
    .run = run_trace,
};
