#include "call/common_options.h"
#include "commands/table_files.h"
#include "formats/format.h"
#include "forms/forms.h"
#include "hints/remarks.h"
#include "reading/reading.h"
#include "support/pages.h"

static const struct parameter operand_perm = {.name = "PERM", .kind = VALUE_INPUT};

static const struct parameter option_undo = {
    .name = "undo",
    .help = "Apply the inverse, which restores a file that PERM was applied to.",
};

static bool fail_wrong_size(const struct table *data, size_t n) {
    if (data->arena.has_failed)
        return fail_no_memory();
    fail_at(data->input, NULL,
            "the permutation has %s, but the file has %s, not counting blank ones",
            counted(n, "item").text, counted(data->count, data->layout.format->noun).text);
    if (data->count == n + 1 && !data->layout.header)
        return explain("If its first row is a header, give --header. If its last is a footer, give "
                       "--footer 1.");
    if (data->count + 1 == n && data->layout.header)
        return explain("If its first row is no header, leave out --header.");
    if (data->count > n)
        explain(
            "Declare a title with --skip N, a header with --header, and a footer with --footer N.");
    return false;
}

struct fitting {
    pk_context *context;
    struct table *data;
};

static bool fit_rows(void *user, size_t n) {
    const struct fitting *fitting = user;
    bool ok = fit_to_count(fitting->context, fitting->data, n) || fail_wrong_size(fitting->data, n);
    report_doubts(fitting->data);
    return ok;
}

static int apply_to(const struct call *call, struct table *data) {
    struct form_settings forms;
    read_form_settings(call, FORM_ONE_LINE, &forms);
    struct permutation perm;
    struct size_rule rule = {data->count, fit_rows, &(struct fitting){call->context, data}};
    bool ok = load_permutation(call->context, &forms, call_text(call, &operand_perm), rule, &perm);
    if (ok && call_has(call, &option_undo))
        ok = succeeded(pk_invert(call->context, perm.values, perm.n, perm.values));
    ok = ok && data->layout.format->write(
                   call->context, call->output, data,
                   &(struct item_order){.positions = perm.values, .count = perm.n});
    pk_pages_free(perm.values);
    return exit_status(ok);
}

static int run_apply(const struct call *call) {
    struct file_settings settings;
    int status = read_file_settings(call, SIDE_BOTH, &settings);
    settings.use = FOR_MOVING;
    if (status == EXIT_DONE)
        status = read_form_settings(call, FORM_ONE_LINE, &(struct form_settings){0});
    return status == EXIT_DONE ? run_on_one_file(call, &operand_data, &settings, apply_to) : status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_undo, &option_from, &option_size, &option_base),
};

const struct command command_apply = {
    .name = "apply",
    .summary = "Rearrange a file's rows by a saved permutation",
    .description =
        "Row i of the result is row PERM(i) of DATA, so the output of a one-to-one "
        "'permkit match' can be saved and applied to files that have no keys. Rows leave "
        "as they came. Blank lines count as rows only when that makes the sizes agree.",
    .example = "$ echo 2 3 1 > order.txt\n"
               "$ printf 'ash\\noak\\nelm\\n' | permkit apply order.txt\n"
               "oak\nelm\nash\n",
    .operands = PARAMETERS(&operand_perm, &operand_data),
    .groups = GROUPS(&own_options, &layout_options),
    .section = &forms_section,
    .run = run_apply,
};
