#include "call/options.h"
#include "io/progress.h"
#include "npy/numbers.h"
#include "support/pages.h"
#include "tables/commands/moving.h"
#include "tables/explain/remarks.h"

static const struct parameter option_save = {
    .name = "save",
    .kind = VALUE_OUTPUT,
    .value_name = "PERM",
    .help = "Also write the permutation to this file, for 'permkit apply'.",
};

static bool save(const struct call *call, const uint32_t *perm, size_t n) {
    const char *path = call_text(call, &option_save);
    struct output *saved = path ? output_open_side(call->output, path) : NULL;
    if (saved)
        write_vector(call->context, saved, perm, n, call_base(call), ' ');
    return saved || !path;
}

static bool shuffle(const struct call *call, struct table *data) {
    report_doubts(data);
    uint64_t seed = call_seed(call);
    progress_stage("shuffling");
    uint32_t *perm = pk_pages_new(data->count, sizeof *perm);
    bool ok = (perm || fail_no_memory()) &&
              succeeded(pk_random(call->context, data->count, seed, perm)) &&
              save(call, perm, data->count) && write_moved(call, data, perm, data->count);
    pk_pages_free(perm);
    return ok;
}

static bool check_undo(const struct call *call) {
    return !call_has(call, &option_undo) || call_has(call, &option_seed) ||
           refuse_call(call, "--undo needs the --seed of the shuffle");
}

static int run_shuffle(const struct call *call) {
    struct table_files files = {0};
    if (!check_undo(call) || !read_moving_settings(call, FOR_SHUFFLING, &files.settings[DATA]))
        return EXIT_WRONG_CALL;

    int status = read_data(call, &files);
    if (status == EXIT_DONE)
        status = exit_status(shuffle(call, &files.tables[DATA]));
    return close_tables(&files) ? status : EXIT_FAILED;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_seed, &option_save, &option_undo, &option_base),
};

const struct command command_shuffle = {
    .name = "shuffle",
    .summary = "Put a file's rows in a random order that can be repeated",
    .description =
        "Applies 'permkit random N --seed S' to DATA, where N is the number of its rows. So under "
        "one seed, files of one length move alike, whatever their formats.",
    .example = "$ printf 'ash\\noak\\nelm\\nyew\\n' | permkit shuffle --seed 7\n"
               "elm\noak\nyew\nash\n",
    .operands = PARAMETERS(&operand_data),
    .groups = GROUPS(&own_options, &moving_options, &layout_options),
    .writes_npy = true,
    .run = run_shuffle,
};
