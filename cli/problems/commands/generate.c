#include "call/options.h"
#include "call/suggest.h"
#include "problems/commands/problem_options.h"
#include "problems/generator.h"

#include <stdio.h>

static const struct parameter option_test_size = {
    .name = "size",
    .kind = VALUE_SIZE,
    .value_name = "N",
    .least = 1,
    .help = "Write N entries, teams or books (default: the statement's limit). A test above that "
            "limit can be solved and checked, but does not validate.",
};

static const struct parameter option_shape = {
    .name = "shape",
    .kind = VALUE_TEXT,
    .value_name = "SHAPE",
    .help = "Write a test of this shape (default: random).",
};

static const struct parameter option_suite = {
    .name = "suite",
    .kind = VALUE_OUTPUT,
    .value_name = "DIR",
    .help = "Write a whole set of tests into DIR, which must be new or empty, as NN-name.in and "
            "NN-name.ans: the examples, small and awkward sizes, and large tests of the shapes. "
            "The seed is then 1 by default.",
};

static bool refuse_shape(const struct call *call, const struct problem *problem, const char *name) {
    enum { MOST_LISTED = 16 };
    const char *names[MOST_LISTED + 1] = {0};
    struct suggestion nearest = suggestion_for(string_of(name));
    for (size_t i = 0; i < MOST_LISTED && problem->shapes[i].name; i++) {
        names[i] = problem->shapes[i].name;
        suggestion_consider(&nearest, names[i]);
    }
    return refuse_call(call, "--shape for %s is %s, not %s%s", problem->name,
                       list_choices(names).text, quote_text(name).text,
                       suggestion_phrase(&nearest, "").text);
}

static bool read_shape(const struct call *call, const struct problem *problem,
                       const struct shape **shape) {
    const bool has_shape = call_has(call, &option_shape);
    if (call_has(call, &option_suite) && (has_shape || call_has(call, &option_test_size)))
        return refuse_call(call, "--suite chooses its own tests, so it takes no --size or --shape");
    if (!call_has(call, &option_suite) &&
        (call_has(call, &option_max_size) || call_has(call, &option_repeats)))
        return refuse_call(call, "--max-size and --repeats go with --suite");
    const char *name = has_shape ? call_text(call, &option_shape) : problem->shapes[0].name;
    *shape = find_shape(problem, name);
    return *shape || refuse_shape(call, problem, name);
}

static int generate_suite(const struct call *call) {
    const struct suite suite = call_suite(call, &option_seed);
    const char *folder = call_text(call, &option_suite);
    size_t count;
    if (!write_suite(&suite, call->context, folder, &count))
        return EXIT_FAILED;
    output_format(call->output, "%s in %s\n", counted(count, "test").text, show_path(folder).text);
    return EXIT_DONE;
}

static int run_generate(const struct call *call) {
    const struct problem *problem = call_problem(call);
    const struct shape *shape = NULL;
    if (!read_shape(call, problem, &shape))
        return EXIT_WRONG_CALL;
    if (call_has(call, &option_suite))
        return generate_suite(call);
    uint64_t n = call_number(call, &option_test_size, problem->largest_size);
    return exit_status(require_item_limit(n) &&
                       write_shape(shape, (uint32_t)n, call_seed(call), call->output));
}

/* The term lasts until the next call. */
static bool list_shape(size_t index, struct help_entry *entry) {
    static struct phrase term;
    for (const struct problem *const *problem = problems; *problem; problem++) {
        for (const struct shape *shape = (*problem)->shapes; shape->name; shape++) {
            if (index-- > 0)
                continue;
            snprintf(term.text, sizeof term.text, "%s: %s", (*problem)->name, shape->name);
            *entry = (struct help_entry){term.text, shape->meaning};
            return true;
        }
    }
    return false;
}

static const struct option_group generate_options = {
    .title = "Options",
    .options = PARAMETERS(&option_test_size, &option_seed, &option_shape, &option_suite,
                          &option_max_size, &option_repeats),
};

const struct command command_generate = {
    .name = "generate",
    .summary = "Write a test, or a whole set that breaks the common mistakes",
    .description = "Writes a valid test of PROBLEM. Beside random, each problem has shapes that "
                   "break common wrong or slow solutions.",
    .example = "$ permkit generate inversions --size 5 --shape reversal --seed 1\n"
               "4 3 2 1 0\n",
    .operands = PARAMETERS(&operand_problem),
    .groups = GROUPS(&generate_options),
    .section = &(const struct help_section){"Shapes", list_shape},
    .run = run_generate,
};
