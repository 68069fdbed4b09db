#include "call/options.h"
#include "io/codecs.h"
#include "perms/commands/form_options.h"
#include "rankings/commands/compare_options.h"
#include "rankings/commands/score_options.h"
#include "rankings/numbered.h"
#include "rankings/permutations.h"
#include "rankings/surprises.h"
#include "tables/commands/table_files.h"

static const int status_of[] = {
    [OUTCOME_DONE] = EXIT_DONE,
    [OUTCOME_FAILED] = EXIT_FAILED,
    [OUTCOME_OTHER_ORDER] = 3,
    [OUTCOME_OTHER_KEYS] = 4,
};

static const struct pair_command command = {
    .duplicates = &option_ranking_duplicates,
    .uses = {FOR_RANKING, FOR_RANKING},
    .settle = add_score_columns,
};

/* Two lines of numbers would get advice about keys, which is of no use to them. */
static bool join_files(const struct call *call, struct join *join) {
    bool is_quiet = call_has(call, &option_quiet);
    if (are_lines_of_numbers(join)) {
        if (!is_quiet || call_has(call, &option_strict))
            warn_of_lines_of_numbers(join);
        return join_keys(join) || fail_no_memory();
    }
    if (!join_or_explain(call, &command, join))
        return false;
    if (!is_quiet)
        note_surprises(join);
    return true;
}

static struct score_settings score_settings_for(const struct call *call, enum side side) {
    return (struct score_settings){call_decimal_mark(call, side),
                                   find_for_side(call, &option_lowest_first, side) != NULL};
}

static int compare_keyed_files(const struct call *call, struct keyed_files *files) {
    struct result_settings result;
    read_result_settings(call, &result);
    size_t unscored = count_unscored(files);
    if (unscored > 0 && !call_has(call, &option_quiet))
        note("left out %s without a score", counted(unscored, "key").text);
    if (has_for_any_side(call, &option_group))
        return exit_status(write_group_comparisons(&result, files));
    result.style.keys = &files->join->tables[REF];
    struct rankings rankings = {0};
    int status = rank_group(files, 0, &rankings) ? status_of[write_comparison(&result, &rankings)]
                                                 : EXIT_FAILED;
    rankings_free(&rankings);
    return status;
}

static int compare_tables(const struct call *call, struct join *join) {
    const struct score_settings scores[SIDES] = {score_settings_for(call, REF),
                                                 score_settings_for(call, DATA)};
    struct keyed_files files = {0};
    bool ok = join_files(call, join) &&
              read_keyed_files(join, scores, has_for_any_side(call, &option_group), &files);
    int status = ok ? compare_keyed_files(call, &files) : EXIT_FAILED;
    keyed_files_free(&files);
    return status;
}

static int read_rank_vectors(const struct call *call, const char *const paths[SIDES],
                             struct rankings *rankings) {
    struct rank_files pair = {0};
    int status = read_pair_settings(call, pair.settings);
    if (status != EXIT_DONE)
        return status;
    pair.settings[REF].purpose = pair.settings[DATA].purpose = FOR_RANKING;
    bool ok = open_rank_files(call->context, paths, &pair) &&
              rank_by_vectors(call->context, pair.files, call_base(call), rankings);
    if (ok && has_rank_in_each_row(&pair.files[DATA]) && !is_list(&pair.tables[DATA].layout) &&
        !call_has(call, &option_quiet))
        note("--ranks pairs the rows by their place alone; if they differ in order, reorder one "
             "file first");
    return exit_status(close_rank_files(&pair) && ok);
}

static int read_permutations(const struct call *call, const char *const paths[SIDES],
                             struct result_settings *result, struct rankings *rankings) {
    struct form_settings forms;
    if (!read_form_settings(call, FORM_ONE_LINE, &forms))
        return EXIT_WRONG_CALL;
    if (is_cycles(forms.from))
        result->style.base = base_of(&forms, forms.from);
    return exit_status(rank_by_permutations(call->context, &forms, paths, result->names, rankings));
}

/* The items have no keys, only numbers. */
static int compare_numbered(const struct call *call, struct result_settings *result) {
    const char *const paths[SIDES] = {call_text(call, &operand_ref),
                                      call_text(call, &operand_data)};
    struct rankings rankings = {0};
    int status = call_has(call, &option_ranks) ? read_rank_vectors(call, paths, &rankings)
                                               : read_permutations(call, paths, result, &rankings);
    if (status == EXIT_DONE)
        status = status_of[write_comparison(result, &rankings)];
    rankings_free(&rankings);
    return status;
}

static bool names_array(const struct call *call, const struct parameter *operand) {
    return is_npy_name(call_text(call, operand));
}

static int run_compare(const struct call *call) {
    struct result_settings result;
    int status = read_result_settings(call, &result);
    if (status != EXIT_DONE)
        return status;
    if (call_has(call, &option_ranks) || call_has(call, &option_from))
        return compare_numbered(call, &result);
    status = run_on_two_files(call, &command, compare_tables);
    if (status == EXIT_FAILED &&
        (names_array(call, &operand_ref) || names_array(call, &operand_data)))
        explain(
            "To compare two permutations, give --from one-line. For rank vectors, give --ranks.");
    return status;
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
    .groups = GROUPS(&compare_options, &score_options, &paired_reading_options, &column_options,
                     &equality_options),
    .run = run_compare,
};
