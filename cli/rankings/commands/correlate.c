#include "call/options.h"
#include "rankings/commands/score_options.h"
#include "rankings/correlations.h"
#include "rankings/heat_map.h"
#include "rankings/measures.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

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

static const struct parameter option_exclude = {
    .name = "exclude",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Leave these columns out.",
};

static const struct parameter option_against = {
    .name = "against",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Correlate only the other columns (down) with these (across).",
};

static const struct parameter option_min_pairs = {
    .name = "min-pairs",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "Give NA for two columns that both have a number in fewer than N rows.",
};

static const struct parameter option_p_values = {
    .name = "p-values",
    .help = "Print the two-sided p-values in place of the coefficients.",
};

static const struct parameter option_long = {
    .name = "long",
    .help = "Print a row for each pair: a, b, the n rows that both fill, the coefficient, its "
            "p-value, and the q-value of Benjamini and Hochberg among the printed pairs.",
};

/* ---- The call ---- */

static bool check_clashes(const struct call *call) {
    if (!call_has(call, &option_long))
        return true;
    if (call_has(call, &option_p_values))
        return refuse_call(call, "--long has a column of p-values, so it goes without --p-values");
    return !wants_npy(call) ||
           refuse_call(call, "--long writes names, which a .npy file cannot hold");
}

/* Each column takes at least a byte of some argument. */
static size_t most_columns_named(const struct call *call) {
    size_t most = 1;
    for (size_t i = 0; i < call->argument_count; i++)
        most += call->arguments[i].text ? strlen(call->arguments[i].text) : 0;
    return most;
}

static bool add_columns(const struct call *call, const struct argument *given,
                        struct column_list *list) {
    for (const char *rest = given ? given->text : NULL; rest;)
        if (!take_column(call, given, &rest, &list->columns[list->count++]))
            return false;
    return true;
}

/* "--exclude a --exclude b" is "--exclude a,b". The list is stored behind the one before it. */
static bool read_list(const struct call *call, const struct parameter *option,
                      struct column_list before, struct column_list *list) {
    list->columns = before.columns + before.count;
    for (const struct argument *given = NULL; (given = call_next(call, option, given));)
        if (!add_columns(call, given, list))
            return false;
    return true;
}

static bool read_request(const struct call *call, struct column_choice *room,
                         struct column_request *request) {
    *request = (struct column_request){
        .selected.columns = room,
        .needs_distinct = call_has(call, &option_long) || call_has(call, &option_against),
    };
    if (call_count(call, &option_select) > 1)
        note("only the last --select counts; list several columns as A,B");
    return add_columns(call, call_find(call, &option_select, BOTH_SIDES), &request->selected) &&
           read_list(call, &option_against, request->selected, &request->against) &&
           read_list(call, &option_exclude, request->against, &request->excluded);
}

static const struct column_choice FIRST_COLUMN = {.number = 1};

/* Asking for a column holds the rows to one width, and a name finds the header below a title. A
 * name made of digits is the last resort, since a row of numbers may have it too. */
static struct column_choice leading_column(const struct column_request *request) {
    const struct column_list lists[] = {request->selected, request->against, request->excluded};
    struct column_choice best = FIRST_COLUMN;
    for (const struct column_list *list = lists; list < lists + COUNT_OF(lists); list++) {
        for (const struct column_choice *named = list->columns; named < list->columns + list->count;
             named++) {
            if (named->number == 0 && is_word(named->name))
                return *named;
            if (named->number == 0 && best.number > 0)
                best = *named;
        }
    }
    return best;
}

static bool read_settings(const struct call *call, const struct column_request *request,
                          struct table_files *files) {
    struct file_settings *settings = &files->settings[DATA];
    if (!read_file_settings(call, BOTH_SIDES, FOR_CORRELATING, settings))
        return false;
    settings->is_alone = true;
    settings->is_quiet = call_has(call, &option_quiet);
    settings->decimal_mark = call_decimal_mark(call, BOTH_SIDES);
    settings->key_scope = PER_FILE;
    settings->key_parts = settings->column_count = 1;
    if (settings->header == UNSAID)
        settings->header = SAID_YES;
    settings->columns[0] = settings->header == SAID_YES ? leading_column(request) : FIRST_COLUMN;
    return add_missing_marks(call, files);
}

/* ---- Reading, correlating and writing ---- */

static bool read_matrix(const struct call *call, struct table *table,
                        const struct column_request *request, struct number_matrix *matrix) {
    const struct file_settings *settings = table->settings;
    bool may_have_one_column =
        settings->decimal_mark == DECIMAL_MARK_COMMA || settings->header == SAID_YES;
    bool is_read = read_number_table(call->context, table, may_have_one_column ? 1 : 2);
    report_doubts(table);
    if (!is_read)
        return report_fault(table);
    if (!read_number_matrix(call->context, table, request, matrix))
        return false;
    doubt_assumed_header(table, matrix->names, matrix->count,
                         request->against.count + request->excluded.count > 0);
    report_doubts(table);
    return matrix->count > 1 || !call_has(call, &option_long) ||
           fail_at(table->input, NULL, "--long lists pairs of columns, but there is only %s",
                   quote(matrix->names[0]).text);
}

static bool plot(const struct call *call, const struct correlations *correlations) {
    const struct heat_map map = {
        .title =
            correlations->method == PK_CORRELATION_KENDALL ? "Kendall's tau-b" : "Spearman's rho",
        .down = {correlations->down.names, correlations->down.count},
        .across = {correlations->across.names, correlations->across.count},
        .entries = correlations->entries.coefficients,
    };
    struct output *svg = output_open_side(call->output, call_text(call, &option_plot));
    if (svg)
        write_heat_map(svg, &map);
    return svg != NULL;
}

static bool write_correlations(const struct call *call, const struct correlations *correlations) {
    if (call_has(call, &option_plot) && !plot(call, correlations))
        return false;
    if (call_has(call, &option_long))
        return write_pairs(call->context, call->output, correlations);
    const double *entries = call_has(call, &option_p_values) ? correlations->entries.p_values
                                                             : correlations->entries.coefficients;
    if (wants_npy(call))
        write_matrix_as_npy(call->output, correlations, entries);
    else
        write_matrix_as_text(call->context, call->output, correlations, entries);
    return true;
}

static bool correlate_and_write(const struct call *call, const struct number_matrix *matrix) {
    const pk_matrix_settings settings = {
        .method = (pk_correlation)call_number(call, &option_method, PK_CORRELATION_KENDALL),
        .fewest_items = call_number(call, &option_min_pairs, 0),
    };
    const bool is_long = call_has(call, &option_long);
    const bool has_p_values = is_long || call_has(call, &option_p_values);
    const bool may_note = has_p_values && settings.method == PK_CORRELATION_SPEARMAN &&
                          !call_has(call, &option_quiet);
    const uint32_t wanted =
        (has_p_values ? WANT_P_VALUES : 0U) | (is_long || may_note ? WANT_COUNTS : 0U);

    struct correlations correlations;
    bool ok = correlate_columns(call->context, matrix, &settings, wanted, &correlations);
    if (ok && is_long)
        drop_mirrored_p_values(&correlations);
    if (ok && may_note)
        note_if_spearman_is_rough(fewest_rows_tested(&correlations));
    ok = ok && write_correlations(call, &correlations);
    correlations_free(&correlations);
    return ok;
}

static int correlate(const struct call *call, struct column_choice *room) {
    struct table_files files = {0};
    struct column_request request;
    if (!check_clashes(call) || !read_request(call, room, &request) ||
        !read_settings(call, &request, &files))
        return EXIT_WRONG_CALL;

    struct number_matrix matrix = {0};
    bool ok = open_table(&files, DATA, call_text(call, &operand_file)) &&
              read_matrix(call, &files.tables[DATA], &request, &matrix) &&
              correlate_and_write(call, &matrix);
    number_matrix_free(&matrix);
    return exit_status(close_tables(&files) && ok);
}

static int run_correlate(const struct call *call) {
    struct column_choice *room = calloc(most_columns_named(call), sizeof *room);
    int status = room ? correlate(call, room) : exit_status(fail_no_memory());
    free(room);
    return status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_method, &option_select, &option_exclude, &option_against,
                          &option_min_pairs, &option_p_values, &option_long, &option_plot,
                          &option_na, &option_decimal, &option_quiet),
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
