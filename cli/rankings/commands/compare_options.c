#include "rankings/commands/compare_options.h"

#include "call/options.h"
#include "perms/commands/form_options.h"
#include "rankings/commands/score_options.h"
#include "tables/commands/two_files.h"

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

const struct parameter option_ranks = {
    .name = "ranks",
    .help = "Read two rank vectors, as text or .npy: entry i of each is the rank of item i. Ties "
            "may have mean, least, greatest or dense ranks.",
};

const struct parameter option_ranking_duplicates = {
    .name = "duplicates",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "pair"),
    .why_no_others = "Each row takes one place in a ranking, so repeats can only be paired.",
    .help = "For a key that repeats: fail (the default), or pair the k-th mention with the k-th.",
};

const struct option_group compare_options = {
    .title = "Options",
    .options = PARAMETERS(&option_figures, &option_top, &option_persistence, &option_moves,
                          &option_check, &option_json, &option_plot, &option_ranks, &option_from,
                          &option_size, &option_base, &option_ranking_duplicates, &option_quiet),
};

/* An option, and those that it leaves no meaning for. */
struct clash {
    const struct parameter *option;
    const char *because;
    const struct parameter *const *others;
};

static int refuse_clashes(const struct call *call) {
    static const char reads_permutations[] = "reads two permutations";
    const struct clash clashes[] = {
        {&option_check, "prints one sentence",
         PARAMETERS(&option_moves, &option_json, &option_figures)},
        {&option_moves, "prints keys", PARAMETERS(&option_figures)},
        {&option_group, "prints a table of figures",
         PARAMETERS(&option_moves, &option_check, &option_plot)},
        {&option_ranks, "reads two rank vectors", score_options.options},
        {&option_from, reads_permutations, PARAMETERS(&option_ranks, &option_ranking_duplicates)},
        {&option_from, reads_permutations, score_options.options},
        {&option_from, reads_permutations, paired_reading_options.options},
        {&option_from, reads_permutations, column_options.options},
        {&option_from, reads_permutations, equality_options.options},
    };
    for (const struct clash *clash = clashes; clash < clashes + COUNT_OF(clashes); clash++)
        for (const struct parameter *const *other = clash->others; *other; other++)
            if (has_for_any_side(call, clash->option) && has_for_any_side(call, *other))
                return wrong_call(call, "--%s %s, so it goes without --%s", clash->option->name,
                                  clash->because, (*other)->name);
    if (call_has(call, &option_size) && !call_has(call, &option_from))
        return wrong_call(call, "--size is that of two permutations, so it needs --from");
    return EXIT_DONE;
}

static int read_persistence(const struct call *call, struct measure_settings *settings) {
    const char *text = call_text(call, &option_persistence);
    char *end = NULL;
    settings->persistence = text ? strtod(text, &end) : USUAL_PERSISTENCE;
    if (!text)
        return EXIT_DONE;
    if (*end || !(settings->persistence > 0 && settings->persistence < 1))
        return wrong_call(call, "--persistence is a number above 0 and below 1, not %s",
                          quote_text(text).text);
    return wants_overlap(&settings->choice)
               ? EXIT_DONE
               : wrong_call(call, "--persistence is for rbo, so it needs --figures rbo");
}

static int read_measures(const struct call *call, struct measure_settings *settings) {
    const char *list = call_text(call, &option_figures);
    struct phrase problem;
    settings->has_scores = has_for_any_side(call, &option_score);
    settings->choice = default_measures(settings->has_scores);
    if (list && !choose_figures(list, measure_names, &settings->choice, &problem))
        return wrong_call(call, "%s", problem.text);
    return read_persistence(call, settings);
}

static struct phrase name_of_file(const char *path) {
    return path && !is_standard_stream(path) ? show_path(path) : (struct phrase){"standard input"};
}

int read_result_settings(const struct call *call, struct result_settings *settings) {
    *settings = (struct result_settings){
        .context = call->context,
        .output = call->output,
        .kind = call_has(call, &option_check)   ? RESULT_VERDICT
                : call_has(call, &option_moves) ? RESULT_MOVES
                                                : RESULT_FIGURES,
        .top = call_number(call, &option_top, UINT64_MAX),
        .style = {.is_json = call_has(call, &option_json), .base = call_base(call)},
        .plot_path = call_text(call, &option_plot),
        .names = {name_of_file(call_text(call, &operand_ref)),
                  name_of_file(call_text(call, &operand_data))},
    };
    int status = refuse_clashes(call);
    return status == EXIT_DONE ? read_measures(call, &settings->measures) : status;
}
