#include "call/options.h"
#include "perms/commands/form_options.h"
#include "support/pages.h"
#include "tables/commands/moving.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

static const struct parameter operand_perm = {.name = "PERM", .kind = VALUE_INPUT};

static const struct parameter option_subset = {
    .name = "subset",
    .help = "PERM is any list of positions, with gaps or repeats.",
};

static bool fail_wrong_size(struct table *data, size_t n) {
    const struct layout *layout = &data->layout;
    if (has_failed(data))
        return report_fault(data);
    doubt_stray_cr(data);
    fail_at(data->input, NULL, "the permutation has %s, but the file has %s%s",
            counted(n, "item").text, counted_items(data).text,
            layout->format == &format_text ? ", not counting blank ones" : "");
    if (!is_text(layout))
        return false;
    if (has_column_items(data) && !data->settings->is_symmetric)
        return data->count > n &&
               explain("To keep the first %s in place, give --keep %zu.",
                       counted(data->count - n, "column").text,
                       layout->header_shift + data->first_item + data->count - n);
    if (data->count == n + 1 && !layout->header)
        return explain("If its first row is a header, give --header. If its last is a footer, give "
                       "--footer 1.");
    if (data->count + 1 == n && layout->header && !layout->has_rule)
        return explain("If its first row is no header, leave out --header.");
    return data->count > n &&
           explain("Declare a title with --skip N, a header with --header, and a footer with "
                   "--footer N. To take only some rows, give --subset.");
}

static bool fit_rows(pk_context *context, struct table *data, size_t n) {
    bool ok = fit_to_count(context, data, n) || fail_wrong_size(data, n);
    report_doubts(data);
    return ok;
}

static bool load(const struct call *call, const struct form_settings *forms, struct table *data,
                 struct permutation *perm) {
    const char *path = call_text(call, &operand_perm);
    if (call_has(call, &option_subset)) {
        report_doubts(data);
        return load_positions(call->context, forms, path, data->count, perm);
    }
    struct source source;
    bool ok = begin_loading(&source, call->context, forms, path, data->count) &&
              fit_rows(call->context, data, source.n);
    return finish_loading(&source, ok, perm);
}

static bool check_subset(const struct call *call) {
    bool needs_permutation = call_has(call, &option_undo) || call_has(call, &option_size) ||
                             call_from(call) != FORM_ONE_LINE;
    return !needs_permutation || !call_has(call, &option_subset) ||
           refuse_call(call,
                       "--subset takes a plain list, so it goes without --undo, --from and --size");
}

static int apply(const struct call *call, const struct form_settings *forms, struct table *data) {
    if (!read_alone(call->context, data))
        return exit_status(report_fault(data));
    if (!check_output_suits(call, data))
        return EXIT_WRONG_CALL;
    struct permutation perm = {0};
    bool ok = load(call, forms, data, &perm) && undo_if_asked(call, perm.values, perm.n) &&
              write_moved(call->context, call->output, data, perm.values, perm.n);
    pk_pages_free(perm.values);
    return exit_status(ok);
}

static int run_apply(const struct call *call) {
    struct table_files files = {0};
    struct form_settings forms;
    if (!check_subset(call) || !read_moving_settings(call, FOR_MOVING, &files.settings[DATA]) ||
        !read_form_settings(call, FORM_ONE_LINE, &forms))
        return EXIT_WRONG_CALL;
    files.settings[DATA].must_fit_count = !call_has(call, &option_subset);

    int status = open_table(&files, DATA, call_text(call, &operand_data))
                     ? apply(call, &forms, &files.tables[DATA])
                     : EXIT_FAILED;
    return close_tables(&files) ? status : EXIT_FAILED;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_undo, &option_subset, &option_from, &option_size, &option_base),
};

const struct command command_apply = {
    .name = "apply",
    .summary = "Rearrange a file's rows or columns by a saved permutation",
    .description =
        "Row i of the result is row PERM(i) of DATA, so the output of a one-to-one 'permkit match' "
        "can be saved and applied to files that have no keys. Rows leave as they came. They may "
        "also be FASTA or FASTQ records, JSON Lines, or the rows of a .npy array.\n"
        "PERM is a list of positions, or has any form that 'permkit convert --help' describes.",
    .example = "$ echo 2 3 1 > order.txt\n"
               "$ printf 'ash\\noak\\nelm\\n' | permkit apply order.txt\n"
               "oak\nelm\nash\n",
    .operands = PARAMETERS(&operand_perm, &operand_data),
    .groups = GROUPS(&own_options, &moving_options, &layout_options),
    .writes_npy = true,
    .run = run_apply,
};
