#include "call/options.h"
#include "io/progress.h"
#include "npy/numbers.h"
#include "support/pages.h"
#include "tables/commands/moving.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

#include <stdlib.h>

static const struct parameter operand_files = {
    .name = "DATA",
    .kind = VALUE_INPUT,
    .is_optional = true,
    .is_repeated = true,
    .is_stdin_by_default = true,
};

static const struct parameter option_into = {
    .name = "into",
    .kind = VALUE_OUTPUT,
    .value_name = "DIR",
    .help = "Shuffle all the files alike, each into this folder under its own name. The folder is "
            "made if need be, and may be the one that holds them.",
};

static const struct parameter option_save = {
    .name = "save",
    .kind = VALUE_OUTPUT,
    .value_name = "PERM",
    .help = "Also write the permutation to this file, for 'permkit apply'.",
};

/* The files that move alike. Without --into there is one. */
struct batch {
    const struct call *call;
    const char *folder;
    const char **paths; /* NULL for standard input */
    struct table_files *files;
    size_t count;
};

static struct table *table_at(const struct batch *batch, size_t index) {
    return &batch->files[index].tables[DATA];
}

/* ---- The call ---- */

static bool check_undo(const struct call *call) {
    return !call_has(call, &option_undo) || call_has(call, &option_seed) ||
           refuse_call(call, "--undo needs the --seed of the shuffle");
}

static bool check_into(const struct batch *batch) {
    const struct call *call = batch->call;
    if (!batch->folder)
        return batch->count == 1 || refuse_call(call, "several files need --into DIR");
    if (call_has(call, &option_output))
        return refuse_call(call, "--into says where the results go, so it goes without --output");
    for (size_t i = 0; i < batch->count; i++) {
        if (is_standard_stream(batch->paths[i]))
            return refuse_call(call, "--into needs files with names, not standard input");
        const char *name = file_name_of(batch->paths[i]);
        for (size_t k = 0; k < i; k++)
            if (strcmp(name, file_name_of(batch->paths[k])) == 0)
                return refuse_call(call, "two files are named %s, but the folder can hold only one",
                                   quote_text(name).text);
    }
    return true;
}

static bool read_settings(const struct batch *batch) {
    struct file_settings settings;
    if (!check_undo(batch->call) || !check_into(batch) ||
        !read_moving_settings(batch->call, FOR_SHUFFLING, &settings))
        return false;
    settings.is_alone = true;
    settings.has_companions = batch->count > 1;
    settings.is_being_restored = call_has(batch->call, &option_undo);
    for (size_t i = 0; i < batch->count; i++)
        batch->files[i].settings[DATA] = settings;
    return true;
}

/* ---- Reading ---- */

static bool fail_to_agree(const struct batch *batch) {
    fail("the files cannot move alike, since their counts differ");
    for (size_t i = 0; i < batch->count; i++) {
        const struct table *table = table_at(batch, i);
        explain("%s has %s%s.", table->input->name.text, counted_items(table).text,
                table->layout.header && !has_column_items(table) ? " below a header" : "");
    }
    return explain("Options are for all the files. If they need different ones, shuffle one with "
                   "--save, and give that to 'permkit apply'.");
}

static bool read_files(const struct batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        if (!open_table(&batch->files[i], DATA, batch->paths[i]))
            return false;
    const enum step_outcome outcome =
        read_in_step(batch->call->context, batch->files, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        if (has_failed(table_at(batch, i)))
            return report_fault(table_at(batch, i));
        report_doubts(table_at(batch, i));
    }
    return outcome == IN_STEP || (outcome == COUNTS_DIFFER && fail_to_agree(batch));
}

/* ---- Writing ---- */

static bool write_files(const struct batch *batch, const uint32_t *perm, size_t n) {
    const struct call *call = batch->call;
    if (!batch->folder)
        return write_moved(call->context, call->output, table_at(batch, 0), perm, n);
    for (size_t i = 0; i < batch->count; i++) {
        const struct path path = format_path("%s/%s", batch->folder, file_name_of(batch->paths[i]));
        struct output *output = output_open_side(call->output, path.text);
        if (!output || !write_moved(call->context, output, table_at(batch, i), perm, n))
            return false;
        output_end(output);
    }
    return true;
}

static bool save(const struct call *call, const uint32_t *perm, size_t n) {
    const char *path = call_text(call, &option_save);
    struct output *saved = path ? output_open_side(call->output, path) : NULL;
    if (saved)
        write_vector(call->context, saved, perm, n, call_base(call), ' ');
    return saved || !path;
}

/* A run that --strict is about to fail makes none. */
static bool prepare_folder(const struct batch *batch) {
    if (!batch->folder || report_has_fatal_warning())
        return !batch->folder;
    int error = make_folder(batch->folder);
    return !error || fail("%s: cannot write: %s", show_path(batch->folder).text, strerror(error));
}

static bool shuffle(const struct batch *batch) {
    const struct call *call = batch->call;
    const size_t n = table_at(batch, 0)->count;
    const uint64_t seed = call_seed(call);
    progress_stage("shuffling");
    uint32_t *perm = pk_pages_new(n, sizeof *perm);
    bool ok = (perm || fail_no_memory()) && succeeded(pk_random(call->context, n, seed, perm)) &&
              prepare_folder(batch) && save(call, perm, n) && undo_if_asked(call, perm, n) &&
              write_files(batch, perm, n);
    pk_pages_free(perm);
    return ok;
}

/* ---- The command ---- */

static int run_batch(const struct batch *batch) {
    if (!read_settings(batch))
        return EXIT_WRONG_CALL;
    int status = exit_status(read_files(batch));
    if (status == EXIT_DONE)
        status = check_output_suits(batch->call, table_at(batch, 0)) ? exit_status(shuffle(batch))
                                                                     : EXIT_WRONG_CALL;
    for (size_t i = 0; i < batch->count; i++)
        status = close_tables(&batch->files[i]) ? status : EXIT_FAILED;
    return status;
}

static int run_shuffle(const struct call *call) {
    const size_t count = max_size(call_count(call, &operand_files), 1);
    const struct batch batch = {call, call_text(call, &option_into),
                                calloc(count, sizeof *batch.paths),
                                calloc(count, sizeof *batch.files), count};
    const struct argument *file = NULL;
    for (size_t i = 0; batch.paths && (file = call_next(call, &operand_files, file)); i++)
        batch.paths[i] = file->text;
    int status = batch.paths && batch.files ? run_batch(&batch) : exit_status(fail_no_memory());
    free(batch.files);
    free(batch.paths);
    return status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_seed, &option_into, &option_save, &option_undo, &option_base),
};

const struct command command_shuffle = {
    .name = "shuffle",
    .summary = "Put a file's rows in a random order that can be repeated",
    .description =
        "Applies 'permkit random N --seed S' to DATA, where N is the number of its rows. A header "
        "with a word above a column of numbers stays on top. For any other, give --header.\n"
        "To keep several files aligned, such as features and labels, name them all and give "
        "--into. They may have different formats, and nothing is written unless their counts "
        "agree.",
    .example = "$ printf 'ash\\noak\\nelm\\nyew\\n' | permkit shuffle --seed 7\n"
               "elm\noak\nyew\nash\n",
    .operands = PARAMETERS(&operand_files),
    .groups = GROUPS(&own_options, &moving_options, &layout_options),
    .writes_npy = true,
    .run = run_shuffle,
};
