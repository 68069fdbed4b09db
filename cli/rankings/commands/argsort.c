#include "call/options.h"
#include "npy/numbers.h"
#include "rankings/columns.h"
#include "rankings/commands/score_options.h"
#include "rankings/commas.h"
#include "support/pages.h"

static const struct parameter option_descending = {
    .name = "descending",
    .help = "Put the greatest number first.",
};

static bool write_order(const struct call *call, struct scores *scores, size_t count) {
    scores->column.descending = call_has(call, &option_descending);
    uint32_t *order = pk_pages_new(count, sizeof *order);
    bool ok = (order || fail_no_memory()) &&
              succeeded(pk_argsort(call->context, &scores->column, count, order));
    if (ok)
        write_vector(call->context, call->output, order, count, call_base(call), '\n');
    pk_pages_free(order);
    free_scores(scores);
    return ok;
}

static bool sort_array(const struct call *call, const struct input *input,
                       const struct file_settings *settings) {
    struct npy_array array;
    struct scores scores;
    if (!read_npy_numbers(input, 2, &array))
        return false;
    if (settings->key_parts == 0 && npy_columns(&array) != 1)
        return fail_at(input, NULL, "the array has %s; choose one with --key",
                       counted(npy_columns(&array), "column").text);
    struct column_choice choice =
        settings->key_parts > 0 ? settings->columns[0] : (struct column_choice){.number = 1};
    return read_npy_column(input, &array, choice, &scores) &&
           write_order(call, &scores, array.shape.lengths[0]);
}

static bool sort_table(const struct call *call, struct table *table, enum decimal_mark mark) {
    struct scores scores;
    if (read_table_column(call->context, table, 0, mark, &scores))
        return write_order(call, &scores, table->count);
    if (table->settings->key_parts == 0 && scores.fault.kind == SCORES_WORD)
        explain("Without --key, each line must be one number.");
    return false;
}

static bool sort_text(const struct call *call, const struct input *input,
                      struct file_settings *settings) {
    enum decimal_mark mark = call_decimal_mark(call, BOTH_SIDES);
    struct budget budget = budget_for(input->text.size);
    struct table table = {.input = input, .settings = settings, .budget = &budget};
    bool ok =
        read_number_table(call->context, &table, settings, mark, settings->columns[0].number) &&
        sort_table(call, &table, mark);
    table_clear(&table);
    return ok;
}

static int read_settings(const struct call *call, struct file_settings *settings) {
    int status = read_file_settings(call, BOTH_SIDES, settings);
    if (status != EXIT_DONE)
        return status;
    settings->purpose = FOR_MOVING;
    settings->key_scope = PER_FILE; /* so that a missing column is an error */
    if (settings->key_parts > 1)
        return wrong_call(call, "argsort sorts by one column");
    if (settings->key_parts > 0)
        return EXIT_DONE;
    if (settings->dialect.delimiter && settings->dialect.delimiter != NO_DELIMITER)
        return wrong_call(call, "--delimiter makes columns, so choose one with --key");
    settings->dialect.delimiter = NO_DELIMITER;
    return EXIT_DONE;
}

static int run_argsort(const struct call *call) {
    struct file_settings settings;
    struct input input;
    int status = read_settings(call, &settings);
    if (status != EXIT_DONE)
        return status;
    if (!input_open(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    bool ok = is_npy(input.text) ? sort_array(call, &input, &settings)
                                 : sort_text(call, &input, &settings);
    return exit_status(input_close(&input) && ok);
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_descending, &option_decimal, &option_base),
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
