#include "call/common_options.h"
#include "forms/result.h"
#include "io/progress.h"
#include "support/pages.h"

static const struct parameter operand_size = {.name = "N", .kind = VALUE_SIZE};

static bool draw(const struct call *call, size_t n, enum form to, uint32_t *values) {
    uint64_t seed = call_seed(call);
    progress_stage("shuffling");
    if (!succeeded(pk_random(call->context, n, seed, values)))
        return false;
    if (!is_code(to))
        return true;
    progress_stage("converting");
    return succeeded(to == FORM_LEHMER ? pk_to_lehmer(call->context, values, n, values)
                                       : pk_to_inversion_table(call->context, values, n, values));
}

static int run_random(const struct call *call) {
    struct form_settings settings;
    int status = read_form_settings(call, FORM_ONE_LINE, &settings);
    if (status != EXIT_DONE)
        return status;
    uint64_t n = call_number(call, &operand_size, 0);
    if (!require_form_limit(settings.to, n))
        return EXIT_FAILED;
    uint32_t *values = pk_pages_new(n, sizeof *values);
    bool ok = (values || fail_no_memory()) && draw(call, n, settings.to, values) &&
              write_permutation(&(struct sink){call->context, &settings, call->output}, values, n);
    pk_pages_free(values);
    return exit_status(ok);
}

static const struct option_group random_options = {
    .title = "Options",
    .options = PARAMETERS(&option_seed, &option_to, &option_base, &option_lines),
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
