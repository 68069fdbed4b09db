#include "call/options.h"
#include "npy/header.h"
#include "rankings/commands/score_options.h"
#include "rankings/commas.h"
#include "rankings/correlate_header.h"
#include "rankings/correlations.h"
#include "tables/commands/two_files.h"

#include <stdlib.h>

static const struct parameter option_method = {
    .name = "method",
    .kind = VALUE_CHOICE,
    .value_name = "NAME",
    .choices = CHOICES("kendall", "spearman"),
    .help = "Kendall's tau-b (the default), or Spearman's rho.",
};

static const struct parameter option_select = {
    .name = "select",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Correlate only these columns, in this order: names, or numbers from 1 (name:2024 for "
            "a name made of digits).",
};

static const struct parameter option_p_values = {
    .name = "p-values",
    .help = "Print the two-sided p-values in place of the coefficients.",
};

struct selection {
    char *text; /* a copy of the list, cut at its commas */
    struct column_choice *columns;
    size_t count;
};

/* Returns what follows the first comma outside quotes, or NULL. */
static char *cut_at_comma(char *text) {
    bool is_in_quotes = false;
    for (; *text && (*text != ',' || is_in_quotes); text++)
        is_in_quotes ^= *text == '"';
    if (!*text)
        return NULL;
    *text = '\0';
    return text + 1;
}

static int read_selection(const struct call *call, struct selection *selection) {
    const char *list = call_text(call, &option_select);
    if (!list)
        return EXIT_DONE;
    selection->text = strdup(list);
    selection->columns = calloc(strlen(list) + 1, sizeof *selection->columns);
    int status = exit_status((selection->text && selection->columns) || fail_no_memory());
    for (char *rest = selection->text; rest && status == EXIT_DONE;) {
        const struct argument one = {&option_select, BOTH_SIDES, .text = rest};
        rest = cut_at_comma(rest);
        status = read_one_column(call, &one, &selection->columns[selection->count++]);
    }
    return status;
}

/* Asking for a column holds the rows to one width, and a name finds the header below a title. */
static void ask_for_columns(const struct selection *selection, struct file_settings *settings) {
    settings->purpose = FOR_RANKING;
    settings->key_scope = PER_FILE;
    settings->key_parts = settings->column_count = 1;
    settings->columns[0] = (struct column_choice){.number = 1};
    for (size_t i = selection->count; i-- > 0;)
        if (selection->columns[i].number == 0)
            settings->columns[0] = selection->columns[i];
    if (settings->header == UNSAID)
        settings->header = SAID_YES;
}

static bool read_text(const struct call *call, const struct input *input,
                      struct file_settings *file, const struct matrix_settings *settings,
                      struct number_matrix *matrix) {
    struct budget budget = budget_for(input->text.size);
    struct table table = {.input = input, .settings = file, .budget = &budget};
    size_t least_columns = settings->mark == DECIMAL_MARK_COMMA || file->header == SAID_YES ? 1 : 2;
    bool ok = read_number_table(call->context, &table, file, settings->mark, least_columns) &&
              read_table_matrix(call->context, &table, settings, matrix);
    if (ok)
        warn_of_header(&table, matrix);
    table_clear(&table);
    return ok;
}

static bool correlate_file(const struct call *call, struct file_settings *file,
                           const struct selection *selection) {
    const struct matrix_settings settings = {selection->columns, selection->count,
                                             call_decimal_mark(call, BOTH_SIDES),
                                             call_has(call, &option_quiet)};
    const struct correlation_settings result = {
        .method = (pk_correlation)call_number(call, &option_method, PK_CORRELATION_KENDALL),
        .wants_p_values = call_has(call, &option_p_values),
        .writes_npy = wants_npy(call),
        .plot_path = call_text(call, &option_plot),
    };
    struct input input;
    if (!input_open(&input, call_text(call, &operand_file)))
        return false;
    ask_for_columns(selection, file);
    struct number_matrix matrix = {0};
    bool ok = (is_npy(input.text) ? read_npy_matrix(&input, &settings, &matrix)
                                  : read_text(call, &input, file, &settings, &matrix)) &&
              write_correlations(call->context, call->output, &matrix, &result);
    number_matrix_free(&matrix);
    return input_close(&input) && ok;
}

static int run_correlate(const struct call *call) {
    struct file_settings file;
    struct selection selection = {0};
    int status = read_file_settings(call, BOTH_SIDES, &file);
    if (status == EXIT_DONE)
        status = read_selection(call, &selection);
    if (status == EXIT_DONE)
        status = exit_status(correlate_file(call, &file, &selection));
    free(selection.text);
    free(selection.columns);
    return status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_method, &option_select, &option_p_values, &option_plot,
                          &option_decimal, &option_quiet),
};

const struct command command_correlate = {
    .name = "correlate",
    .summary = "Find the rank correlations between a table's columns",
    .description =
        "Prints the matrix of rank correlations between the columns of numbers in FILE, as TSV "
        "with the names above and beside it. The first row is a header unless --no-header is "
        "given. Missing cells are left out pair by pair, and a constant column gives NA.\n"
        "A column in which at most half the filled cells are numbers is skipped with a note. In "
        "any other, a word is an error. FILE and the result may be .npy matrices. The plot is a "
        "heat map of the coefficients.",
    .example = "$ printf 'age,height,leaves\\n1,2,9\\n2,5,7\\n3,6,4\\n' > trees.csv\n"
               "$ permkit correlate trees.csv | tr '\\t' ,\n"
               ",age,height,leaves\nage,1,1,-1\nheight,1,1,-1\nleaves,-1,-1,1\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&own_options, &layout_options),
    .writes_npy = true,
    .run = run_correlate,
};
