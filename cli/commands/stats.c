#include "call/common_options.h"
#include "forms/forms.h"
#include "forms/long_number.h"
#include "forms/source.h"
#include "io/progress.h"
#include "plot/plot.h"
#include "support/pages.h"
#include "text/figures.h"

#include <stdio.h>
#include <stdlib.h>

static bool measure(struct source *source, pk_stats *stats, struct long_number *order) {
    pk_context *context = source->slice.context;
    if (!source_convert(source, FORM_ONE_LINE) ||
        !long_number_new(order, pk_order_words(source->n)))
        return false;
    progress_stage("counting");
    return source_accept(source, pk_describe(context, source->values, source->n, stats)) &&
           succeeded(pk_order(context, source->values, source->n, order->count, order->words));
}

static bool plot(const struct call *call, const struct source *source) {
    const char *path = call_text(call, &option_plot);
    if (!path)
        return true;
    char title[2 * sizeof(struct shown)];
    snprintf(title, sizeof title, "A permutation of %s", counted(source->n, "item").text);
    return plot_permutation(call->output, path, source->values, source->n, call_base(call),
                            &(struct plot_labels){title, "position i", "value p(i)"});
}

static void write_stats(const struct call *call, size_t n, const pk_stats *stats,
                        const struct long_number *order) {
    char *order_digits = long_number_text(order);
    struct figures figures = figures_begin(call->output, call_has(call, &option_json));
    figure_count(&figures, "size", n);
    figure_count(&figures, "inversions", stats->inversions);
    figure_integer(&figures, "sign", stats->sign);
    figure_exact(&figures, "order", order_digits);
    figure_count(&figures, "cycles", stats->cycles);
    figure_count(&figures, "fixed_points", stats->fixed_points);
    figure_count(&figures, "descents", stats->descents);
    figure_count(&figures, "longest_increasing", stats->longest_increasing);
    figures_end(&figures);
    free(order_digits);
}

static int run_stats(const struct call *call) {
    struct form_settings settings;
    int status = read_form_settings(call, FORM_ONE_LINE, &settings);
    if (status != EXIT_DONE)
        return status;
    struct source source;
    bool ok = source_open(&source, call->context, &settings, call_text(call, &operand_file)) &&
              source_require_content(&source) && source_parse(&source);
    pk_stats stats = {0};
    struct long_number order = {0};
    ok = source_close(&source, ok && measure(&source, &stats, &order)) && plot(call, &source);
    if (ok)
        write_stats(call, source.n, &stats, &order);
    pk_pages_free(order.words);
    source_free(&source);
    return exit_status(ok);
}

static const struct option_group stats_options = {
    .title = "Options",
    .options = PARAMETERS(&option_from, &option_size, &option_base, &option_json, &option_plot),
};

const struct command command_stats = {
    .name = "stats",
    .summary = "Count a permutation's inversions, cycles and more",
    .description =
        "Prints exact figures of the permutation in FILE. Its order is the least power that gives "
        "the identity, and is a string in JSON. Cycles include fixed points. A descent is a value "
        "above the next. The longest increasing subsequence need not be contiguous.\n"
        "The plot shows each value against its position: as dots up to 5000 items, and as a "
        "density grid above that.",
    .example = "$ echo 5 9 1 8 2 6 4 7 3 | permkit stats\n"
               "size: 9\n"
               "inversions: 20\n"
               "sign: 1\n"
               "order: 15\n"
               "cycles: 3\n"
               "fixed_points: 1\n"
               "descents: 4\n"
               "longest_increasing: 4\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&stats_options),
    .section = &forms_section,
    .run = run_stats,
};
