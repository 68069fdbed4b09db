#include "call/common_options.h"
#include "commands/table_files.h"
#include "compare/ranking.h"
#include "io/progress.h"
#include "plot/plot.h"
#include "text/figures.h"

enum { EXIT_OTHER_ORDER = 3, EXIT_OTHER_KEYS = 4 };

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
    .help = "Read two rank vectors: row i of each file is the rank of item i.",
};

static const struct parameter option_duplicates = {
    .name = "duplicates",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "pair"),
    .why_no_others = "Each row takes one place in a ranking, so repeats can only be paired.",
    .help = "For a key that repeats: fail (the default), or pair the k-th mention with the k-th.",
};

static const struct pair_command command = {
    .duplicates = &option_duplicates,
    .uses = {FOR_RANKING, FOR_RANKING},
};

static bool write_figures(const struct call *call, const struct ranking *ranking) {
    pk_distances distances;
    if (!succeeded(
            pk_compare_orders(call->context, ranking->places, NULL, ranking->shared, &distances)))
        return false;
    struct figures figures = figures_begin(call->output, call_has(call, &option_json));
    figure_count(&figures, "shared", ranking->shared);
    figure_count(&figures, "only_in_ref", ranking->only_in_ref);
    figure_count(&figures, "only_in_data", ranking->only_in_data);
    figure_count(&figures, "kendall_distance", distances.kendall_distance);
    figure_real(&figures, "kendall_tau", distances.kendall_tau);
    figure_real(&figures, "spearman_rho", distances.spearman_rho);
    figure_count(&figures, "footrule", distances.footrule);
    figure_count(&figures, "fewest_moves", distances.fewest_moves);
    figure_count(&figures, "fewest_swaps", distances.fewest_swaps);
    figure_count(&figures, "in_place", distances.in_place);
    figures_end(&figures);
    return true;
}

static int write_verdict(const struct call *call, const struct join *join,
                         const struct ranking *ranking) {
    struct output *output = call->output;
    const char *ref = join->tables[REF].input->name.text;
    const char *data = join->tables[DATA].input->name.text;
    if (ranking->only_in_ref + ranking->only_in_data > 0) {
        output_format(output, "The keys differ: %zu shared, %zu only in %s, %zu only in %s.\n",
                      ranking->shared, ranking->only_in_ref, ref, ranking->only_in_data, data);
        return EXIT_OTHER_KEYS;
    }
    size_t displaced = 0;
    for (size_t place = 0; place < ranking->shared; place++)
        displaced += ranking->places[place] != place;
    output_format(output, "%s and %s have the same %s", ref, data,
                  counted(ranking->shared, "key").text);
    if (displaced > 0)
        output_format(output, " in another order: %zu are out of place.\n", displaced);
    else
        output_text(output, " in the same order.\n");
    return displaced > 0 ? EXIT_OTHER_ORDER : EXIT_DONE;
}

static bool plot(const struct call *call, const struct join *join, const struct ranking *ranking) {
    const char *path = call_text(call, &option_plot);
    struct shown title = {""};
    struct shown axes[ROLES] = {0};
    shown_append(&title, "Two orders of %s", counted(ranking->shared, "shared key").text);
    for (enum role role = REF; role < ROLES; role++)
        shown_append(&axes[role], "place in %s", join->tables[role].input->name.text);
    return !path ||
           plot_permutation(call->output, path, ranking->places, ranking->shared, call_base(call),
                            &(struct plot_labels){title.text, axes[REF].text, axes[DATA].text});
}

static int write_result(const struct call *call, struct join *join, const struct ranking *ranking) {
    progress_stage("comparing");
    if (call_has(call, &option_check))
        return write_verdict(call, join, ranking);
    if (call_has(call, &option_moves))
        return exit_status(
            write_moves(call->output, join, ranking,
                        (struct move_style){call_has(call, &option_json),
                                            call_has(call, &option_ranks), call_base(call)}));
    return exit_status(write_figures(call, ranking));
}

static int compare_files(const struct call *call, struct join *join) {
    struct ranking ranking = {0};
    bool is_quiet = call_has(call, &option_quiet);
    bool ok =
        call_has(call, &option_ranks)
            ? rank_by_rank_vectors(join, call_base(call), is_quiet, &ranking)
            : join_or_explain(call, &command, join) && rank_by_row_order(join, is_quiet, &ranking);
    int status =
        ok && plot(call, join, &ranking) ? write_result(call, join, &ranking) : EXIT_FAILED;
    ranking_free(&ranking);
    return status;
}

static int run_compare(const struct call *call) {
    if (call_has(call, &option_check) &&
        (call_has(call, &option_moves) || call_has(call, &option_json)))
        return wrong_call(call,
                          "--check prints one sentence, so it goes without --moves and --json");
    return run_on_two_files(call, &command, compare_files);
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_moves, &option_check, &option_json, &option_plot, &option_ranks,
                          &option_base, &option_duplicates, &option_quiet),
};

const struct command command_compare = {
    .name = "compare",
    .summary = "Measure how far apart two orders are",
    .description =
        "Takes each file's row order as a ranking. Counts the keys that they share and those that "
        "only one has; the other figures are over the shared keys.\n"
        "kendall_distance counts the pairs in opposite order, and footrule adds up how far each "
        "key has moved. fewest_moves and fewest_swaps count the steps from one order to the "
        "other. kendall_tau and spearman_rho run from -1 to 1, and are NA for fewer than two "
        "keys.",
    .example = "$ printf 'a\\nb\\nc\\nd\\n' > before.txt\n"
               "$ printf 'b\\nc\\nd\\na\\n' | permkit compare before.txt --moves\n"
               "a\n",
    .operands = PARAMETERS(&operand_ref, &operand_data),
    .groups = GROUPS(&own_options, &paired_reading_options, &column_options, &equality_options),
    .run = run_compare,
};
