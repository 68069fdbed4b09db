#include "call/options.h"
#include "npy/numbers.h"
#include "rankings/commands/score_options.h"
#include "rankings/number_columns.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

static const struct parameter option_descending = {
    .name = "descending",
    .help = "Put the greatest number first.",
};

static bool write_order(const struct call *call, const struct scores *scores, size_t count) {
    pk_column column = scores->column;
    column.descending = call_has(call, &option_descending);
    uint32_t *order = pk_pages_new(count, sizeof *order);
    bool ok =
        (order || fail_no_memory()) && succeeded(pk_argsort(call->context, &column, count, order));
    if (ok)
        write_vector(call->context, call->output, order, count, call_base(call), '\n');
    pk_pages_free(order);
    return ok;
}

static bool read_numbers(pk_context *context, struct table *table, struct scores *scores) {
    const struct file_settings *settings = table->settings;
    bool is_read = read_number_table(context, table, settings->columns[0].number);
    report_doubts(table);
    if (!is_read)
        return report_fault(table);
    if (read_score_column(context, table, scores))
        return true;
    return settings->key_parts == 0 && scores->fault.kind == SCORES_WORD &&
           explain("Without --key, each line must be one number.");
}

static bool read_settings(const struct call *call, struct file_settings *settings) {
    if (!read_file_settings(call, BOTH_SIDES, FOR_MOVING, settings))
        return false;
    settings->is_alone = true;
    settings->decimal_mark = call_decimal_mark(call, BOTH_SIDES);
    settings->key_scope = PER_FILE; /* so that a missing column is an error */
    if (settings->key_parts > 0)
        return settings->key_parts == 1 || refuse_call(call, "argsort sorts by one column");
    if (settings->dialect.delimiter && settings->dialect.delimiter != NO_DELIMITER)
        return refuse_call(call, "--delimiter makes columns, so choose one with --key");
    settings->dialect.delimiter = NO_DELIMITER;
    return true;
}

static int run_argsort(const struct call *call) {
    struct table_files files = {0};
    if (!read_settings(call, &files.settings[DATA]) || !add_missing_marks(call, &files))
        return EXIT_WRONG_CALL;

    struct table *table = &files.tables[DATA];
    struct scores scores = {0};
    bool ok = open_table(&files, DATA, call_text(call, &operand_file)) &&
              read_numbers(call->context, table, &scores) &&
              write_order(call, &scores, table->count);
    free_scores(&scores);
    return exit_status(close_tables(&files) && ok);
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_descending, &option_na, &option_decimal, &option_base),
};

const struct command command_argsort = {
    .name = "argsort",
    .summary = "Find the permutation that sorts rows by their numbers",
    .description =
        "Prints the position of the row with the least number, then that of the next, and so on, "
        "for 'permkit apply'. The numbers are in the column that --key names, or are the lines of "
        "FILE, or are in a .npy file. Rows with equal numbers keep their order in either "
        "direction, and rows without a number come last.",
    .example = "$ printf 'tree,height\\noak,20\\nash,NA\\nelm,35\\n' > trees.csv\n"
               "$ permkit argsort trees.csv -k height --descending > order.txt\n"
               "$ permkit apply order.txt trees.csv --header\n"
               "tree,height\nelm,35\noak,20\nash,NA\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&own_options, &number_reading_options),
    .writes_npy = true,
    .run = run_argsort,
};
