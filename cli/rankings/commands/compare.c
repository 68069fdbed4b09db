#include "call/options.h"
#include "perms/commands/form_options.h"
#include "perms/forms/line_input.h"
#include "rankings/commands/score_options.h"
#include "rankings/comparison.h"
#include "rankings/numbered.h"
#include "support/pages.h"
#include "tables/commands/two_files.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

#include <stdlib.h>

static const double USUAL_PERSISTENCE = 0.9;

static const struct parameter option_figures = {
    .name = "figures",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Compute and print only these figures, in this order: any that are named above.",
};

static const struct parameter option_top = {
    .name = "top",
    .kind = VALUE_NUMBER,
    .value_name = "K",
    .least = 1,
    .help = "Cut each ranking after K items, and after any that tie with the K-th.",
};

static const struct parameter option_persistence = {
    .name = "persistence",
    .kind = VALUE_TEXT,
    .value_name = "P",
    .help = "For rbo: each place weighs P times as much as the one before (default: 0.9).",
};

static const struct parameter option_moves = {
    .name = "moves",
    .help = "Print instead a smallest set of keys that moved.",
};

static const struct parameter option_check = {
    .name = "check",
    .help = "Print instead one sentence, and exit 0 for the same order, 3 for the same keys in "
            "another order, and 4 for other keys.",
};

static const struct parameter option_ranks = {
    .name = "ranks",
    .help = "Read two rank vectors, as text or .npy: entry i of each is the rank of item i. Ties "
            "may have mean, least, greatest or dense ranks.",
};

static const struct parameter option_duplicates = {
    .name = "duplicates",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "pair"),
    .why_no_others = "Each row takes one place in a ranking, so repeats can only be paired.",
    .help = "For a key that repeats: fail (the default), or pair the k-th mention with the k-th.",
};

static const struct option_group own_options = {
    .title = "Options",
    .options =
        PARAMETERS(&option_figures, &option_top, &option_persistence, &option_moves, &option_check,
                   &option_json, &option_plot, &option_ranks, &option_from, &option_size,
                   &option_base, &option_duplicates, &option_na, &option_quiet),
};

/* An option, and those that it leaves no meaning for. */
struct clash {
    const struct parameter *option;
    const char *because;
    const struct parameter *const *others;
};

static bool check_clashes(const struct call *call) {
    static const char reads_ranks[] = "reads two rank vectors";
    static const char reads_permutations[] = "reads two permutations";
    const struct clash clashes[] = {
        {&option_check, "prints one sentence",
         PARAMETERS(&option_moves, &option_json, &option_figures)},
        {&option_moves, "prints keys", PARAMETERS(&option_figures)},
        {&option_group, "prints a table of figures",
         PARAMETERS(&option_moves, &option_check, &option_plot)},
        {&option_ranks, reads_ranks, PARAMETERS(&option_na)},
        {&option_ranks, reads_ranks, score_options.options},
        {&option_from, reads_permutations,
         PARAMETERS(&option_ranks, &option_duplicates, &option_na)},
        {&option_from, reads_permutations, score_options.options},
        {&option_from, reads_permutations, paired_reading_options.options},
        {&option_from, reads_permutations, column_options.options},
        {&option_from, reads_permutations, equality_options.options},
    };
    for (const struct clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
        for (const struct parameter *const *other = clash->others; *other; other++)
            if (has_for_any_side(call, clash->option) && has_for_any_side(call, *other))
                return refuse_call(call, "--%s %s, so it goes without --%s", clash->option->name,
                                   clash->because, (*other)->name);
    if (call_has(call, &option_size) && !call_has(call, &option_from))
        return refuse_call(call, "--size is that of two permutations, so it needs --from");
    return true;
}

static bool read_persistence(const struct call *call, struct measure_settings *settings) {
    const char *text = call_text(call, &option_persistence);
    char *end = NULL;
    settings->persistence = text ? strtod(text, &end) : USUAL_PERSISTENCE;
    if (!text)
        return true;
    if (*end || !(settings->persistence > 0 && settings->persistence < 1))
        return refuse_call(call, "--persistence is a number above 0 and below 1, not %s",
                           quote_text(text).text);
    return wants_overlap(&settings->choice) ||
           refuse_call(call, "--persistence is for rbo, so it needs --figures rbo");
}

static bool read_measures(const struct call *call, struct measure_settings *settings) {
    const char *list = call_text(call, &option_figures);
    struct phrase problem;
    settings->has_scores = has_for_any_side(call, &option_score);
    settings->choice = default_measures(settings->has_scores);
    if (list && !choose_figures(list, measure_names, &settings->choice, &problem))
        return refuse_call(call, "%s", problem.text);
    return read_persistence(call, settings);
}

static struct phrase name_of_file(const char *path) {
    return is_standard_stream(path) ? (struct phrase){"standard input"} : show_path(path);
}

static bool read_result_settings(const struct call *call, struct result_settings *settings) {
    *settings = (struct result_settings){
        .context = call->context,
        .output = call->output,
        .kind = call_has(call, &option_check)   ? RESULT_VERDICT
                : call_has(call, &option_moves) ? RESULT_MOVES
                                                : RESULT_FIGURES,
        .top = call_number(call, &option_top, UINT64_MAX),
        .style = {.is_json = call_has(call, &option_json), .base = call_base(call)},
        .is_quiet = call_has(call, &option_quiet),
        .plot_path = call_text(call, &option_plot),
        .names = {name_of_file(call_text(call, &operand_ref)),
                  name_of_file(call_text(call, &operand_data))},
    };
    return check_clashes(call) && read_measures(call, &settings->measures);
}

static const int status_of[] = {
    [OUTCOME_DONE] = EXIT_DONE,
    [OUTCOME_FAILED] = EXIT_FAILED,
    [OUTCOME_OTHER_ORDER] = 3,
    [OUTCOME_OTHER_KEYS] = 4,
};

/* ---- Two files of keys, with or without scores ---- */

static const struct policy_options policy_options = {.duplicates = &option_duplicates};

static void note_surprises(const struct join *join) {
    if (may_be_rank_vectors(join))
        note("these numbers are read as orderings, where line k names the item in place k; if line "
             "i is the rank of item i, give --ranks");
    for (enum side side = REF; side < SIDES; side++) {
        const struct table *table = &join->tables[side];
        if (table->count == 0)
            note("%s has no keys", table->input->name.text);
        else if (unmatched_in(join, side) > 0 && find_key(table, (pk_string){"", 0}) < table->count)
            note("%s has an empty key, which matches nothing", table->input->name.text);
    }
}

/* Two lines of numbers would get advice about keys, which is of no use to them. */
static bool join_files(const struct call *call, struct join *join) {
    if (doubt_lines_of_numbers(join->tables)) {
        if (wants_join_warnings(call))
            report_doubts(&join->tables[REF]);
        return join_keys(join) || fail_no_memory();
    }
    if (!join_or_explain(call, &policy_options, join))
        return false;
    if (!call_has(call, &option_quiet))
        note_surprises(join);
    return true;
}

/* Turning both rankings round changes only what looks at their tops, or lists their keys. */
static bool depends_on_direction(const struct result_settings *result,
                                 const struct table tables[SIDES]) {
    const struct figure_choice *choice = &result->measures.choice;
    if (result->top < max_size(tables[REF].count, tables[DATA].count) || result->plot_path ||
        result->kind == RESULT_MOVES || wants_overlap(choice))
        return true;
    return has_rank_for_score(&tables[REF]) != has_rank_for_score(&tables[DATA]) &&
           wants_directed_measure(choice);
}

static void warn_of_ranks_as_scores(const struct result_settings *result,
                                    struct table tables[SIDES]) {
    for (enum side side = REF; side < SIDES; side++) {
        if (has_rank_for_score(&tables[side]) && depends_on_direction(result, tables))
            doubt_direction(&tables[side]);
        report_doubts(&tables[side]);
    }
}

static int write_keyed(const struct call *call, struct result_settings *result,
                       const struct keyed_files *keyed) {
    warn_of_ranks_as_scores(result, keyed->join->tables);
    size_t unscored = count_unscored(keyed);
    if (unscored > 0 && !call_has(call, &option_quiet))
        note("left out %s without a score", counted(unscored, "key").text);
    if (has_for_any_side(call, &option_group))
        return exit_status(write_group_comparisons(result, keyed));

    result->style.keys = &keyed->join->tables[REF];
    struct rankings rankings = {0};
    int status = rank_group(keyed, 0, &rankings) ? status_of[write_comparison(result, &rankings)]
                                                 : EXIT_FAILED;
    rankings_free(&rankings);
    return status;
}

static int compare_by_keys(const struct call *call, struct result_settings *result) {
    struct table_files files = {0};
    struct join join = {.context = call->context, .tables = files.tables};
    if (!read_policy(call, &policy_options, &join.policy) ||
        !read_both_settings(call, FOR_RANKING, FOR_RANKING, files.settings) ||
        !add_score_columns(call, files.settings) || !add_missing_marks(call, &files))
        return EXIT_WRONG_CALL;

    struct keyed_files keyed = {0};
    bool ok = open_both(call, &files) && read_or_explain(call->context, files.tables) &&
              join_files(call, &join) && score_and_pair(&join, &keyed);
    int status = ok ? write_keyed(call, result, &keyed) : EXIT_FAILED;
    if (!ok &&
        (is_npy_name(call_text(call, &operand_ref)) || is_npy_name(call_text(call, &operand_data))))
        explain(
            "To compare two permutations, give --from one-line. For rank vectors, give --ranks.");
    keyed_files_free(&keyed);
    join_free(&join);
    return close_tables(&files) ? status : EXIT_FAILED;
}

/* ---- Items that have only numbers ---- */

/* GAP may have wrapped a long vector. */
static bool unwrap_lines(struct table_files *files, enum side side, char **copy) {
    return files->settings[side].column_count > 0 || is_npy(files->inputs[side].text) ||
           join_continued_lines(&files->inputs[side], copy);
}

static int compare_rank_vectors(const struct call *call, const struct result_settings *result) {
    struct table_files files = {0};
    if (!read_both_settings(call, FOR_RANKING, FOR_RANKING, files.settings))
        return EXIT_WRONG_CALL;

    char *copies[SIDES] = {0};
    struct rankings rankings = {0};
    bool ok = open_both(call, &files) && unwrap_lines(&files, REF, &copies[REF]) &&
              unwrap_lines(&files, DATA, &copies[DATA]) &&
              rank_by_vectors(call->context, &files, call_base(call), &rankings);
    const struct table *data = &files.tables[DATA];
    if (ok && !is_array(data) && !is_list(&data->layout) && !call_has(call, &option_quiet))
        note("--ranks pairs the rows by their place alone; if they differ in order, reorder one "
             "file first");
    ok = close_tables(&files) && ok;
    pk_pages_free(copies[REF]);
    pk_pages_free(copies[DATA]);

    int status = ok ? status_of[write_comparison(result, &rankings)] : EXIT_FAILED;
    rankings_free(&rankings);
    return status;
}

static int compare_permutations(const struct call *call, struct result_settings *result) {
    struct form_settings forms;
    if (!read_form_settings(call, FORM_ONE_LINE, &forms))
        return EXIT_WRONG_CALL;
    if (is_cycles(forms.from))
        result->style.base = base_of(&forms, forms.from);

    const char *const paths[SIDES] = {call_text(call, &operand_ref),
                                      call_text(call, &operand_data)};
    struct rankings rankings = {0};
    bool ok = rank_by_permutations(call->context, &forms, paths, result->names, &rankings);
    int status = ok ? status_of[write_comparison(result, &rankings)] : EXIT_FAILED;
    rankings_free(&rankings);
    return status;
}

static int run_compare(const struct call *call) {
    struct result_settings result;
    if (!read_result_settings(call, &result))
        return EXIT_WRONG_CALL;
    if (call_has(call, &option_ranks))
        return compare_rank_vectors(call, &result);
    if (call_has(call, &option_from))
        return compare_permutations(call, &result);
    return compare_by_keys(call, &result);
}

const struct command command_compare = {
    .name = "compare",
    .summary = "Measure how far apart two rankings are",
    .description =
        "Ranks each file's keys by the order of its rows, or by --score. Counts those that are "
        "shared, only_in_ref and only_in_data; all other figures but rbo are over the shared keys. "
        "With --from, the files are instead two permutations, which list the items from first to "
        "last, in any form that 'permkit convert --help' describes.\n"
        "kendall_distance counts the pairs in opposite order, and footrule adds up how far each "
        "key has moved. fewest_moves and fewest_swaps count the steps from one order to the "
        "other, and in_place the keys that have not moved. All but the first are NA under ties.\n"
        "kendall_tau (tau-b) and spearman_rho run from -1 to 1, and are NA if either side is "
        "constant. With a score come their two-sided p-values, kendall_p and spearman_p, the "
        "concordant and discordant pairs, and no_score, the keys left out for lack of one.\n"
        "rbo, the rank-biased overlap, runs from 0 to 1. It weighs the top most, and takes in keys "
        "that only one file has.",
    .example = "$ printf 'a\\nb\\nc\\nd\\n' > before.txt\n"
               "$ printf 'b\\nc\\nd\\na\\n' | permkit compare before.txt --moves\n"
               "a\n"
               "$ printf 'id,s\\nd,1\\nc,5\\nb,5\\na,9\\n' > s.csv\n"
               "$ permkit compare before.txt s.csv -k id --data-score s --figures concordant\n"
               "concordant: 5\n",
    .operands = PARAMETERS(&operand_ref, &operand_data),
    .groups = GROUPS(&own_options, &score_options, &paired_reading_options, &column_options,
                     &equality_options),
    .run = run_compare,
};
