#include "problems/commands/problem_options.h"
#include "text/figures.h"

static void describe_example(struct output *output, const char *example) {
    struct figures figures = figures_begin(output, true);
    figure_text(&figures, "example", string_of(example));
    figures_end(&figures);
}

static void describe_shape(struct output *output, const struct shape *shape) {
    struct figures figures = figures_begin(output, true);
    figure_text(&figures, "name", string_of(shape->name));
    figure_text(&figures, "meaning", string_of(shape->meaning));
    figure_count(&figures, "repeats", shape->has_repeats);
    figures_end(&figures);
}

static int run_describe(const struct call *call) {
    const struct problem *problem = call_problem(call);
    struct figures figures = figures_begin(call->output, true);
    figure_count(&figures, "largest", problem->largest_size);
    figures_end(&figures);
    for (const struct planned_test *test = problem->suite; test->example; test++)
        describe_example(call->output, test->example);
    for (const struct shape *shape = problem->shapes; shape->name; shape++)
        describe_shape(call->output, shape);
    return EXIT_DONE;
}

const struct command command_describe = {
    .name = "describe",
    .summary = "Print a problem's limit, each example and each shape, as JSON Lines",
    .operands = PARAMETERS(&operand_problem),
    .run = run_describe,
};
