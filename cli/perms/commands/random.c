#include "support/random.h"
#include "call/options.h"
#include "perms/commands/form_options.h"

static const struct parameter operand_size = {.name = "N", .kind = VALUE_SIZE};

static const struct parameter option_count = {
    .name = "count",
    .kind = VALUE_NUMBER,
    .value_name = "K",
    .help = "Write K permutations, one on each line or .npy row. The first is the one that the "
            "seed gives without this option.",
};

/* The first permutation takes the seed itself, and the others take the numbers that it generates.
 * With seed + 1 and so on, runs with neighbouring seeds would share their lines. */
struct drawing {
    pk_context *context;
    uint64_t seed;
    struct pk_rng later_seeds;
};

static bool draw(void *state, uint64_t index, uint32_t *perm, size_t n) {
    struct drawing *drawing = state;
    uint64_t seed = index == 0 ? drawing->seed : pk_rng_next(&drawing->later_seeds);
    return succeeded(pk_random(drawing->context, n, seed, perm));
}

static bool read_settings(const struct call *call, struct form_settings *settings) {
    if (!read_form_settings(call, FORM_ONE_LINE, settings))
        return false;
    settings->is_each = call_has(call, &option_count);
    return !settings->is_each || !settings->has_lines ||
           refuse_call(call,
                       "--count writes one line for each permutation, so it takes no --lines");
}

static int run_random(const struct call *call) {
    struct form_settings settings;
    if (!read_settings(call, &settings))
        return EXIT_WRONG_CALL;
    uint64_t n = call_number(call, &operand_size, 0);
    if (!require_form_limit(settings.to, n))
        return EXIT_FAILED;
    uint64_t seed = call_seed(call);
    struct drawing drawing = {call->context, seed, pk_rng_seeded(seed)};
    progress_stage("shuffling");
    return exit_status(
        write_series(&(struct form_writer){call->context, &settings, call->output},
                     (struct series){n, call_number(call, &option_count, 1), draw, &drawing}));
}

static const struct option_group random_options = {
    .title = "Options",
    .options = PARAMETERS(&option_seed, &option_count, &option_to, &option_base, &option_lines),
};

const struct command command_random = {
    .name = "random",
    .summary = "Write a uniformly random permutation",
    .description = "Writes a uniformly random permutation of N items. A seed gives the same "
                   "permutation in every form. The generator is not meant for cryptography.",
    .example = "$ permkit random 9 --seed 1\n"
               "9 2 4 3 7 5 1 6 8\n",
    .operands = PARAMETERS(&operand_size),
    .groups = GROUPS(&random_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_random,
};
