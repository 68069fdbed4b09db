#include "call/options.h"
#include "perms/commands/form_options.h"
#include "perms/plot.h"
#include "perms/statistics.h"

static const struct parameter option_figures = {
    .name = "figures",
    .kind = VALUE_TEXT,
    .value_name = "A,B",
    .help = "Compute and print only these figures, in this order. Beside those shown below, there "
            "are major_index, excedances, longest_decreasing and cycle_type.",
};

static const struct parameter option_tally = {
    .name = "tally",
    .help =
        "With --each, print each distinct row of figures once, in ascending order, with its count.",
};

struct job {
    struct source source;
    struct recorder recorder;
    struct tally tally;
    struct output *output;
    bool is_json;
};

static bool plot(const struct job *job, const char *path) {
    const struct source *source = &job->source;
    struct phrase title = {""};
    phrase_add(&title, "A permutation of %s", counted(source->n, "item").text);
    return plot_permutation(job->output, path, source->values, source->n,
                            source->excerpt.settings->base,
                            &(struct plot_labels){title.text, "position i", "value p(i)"});
}

static bool write_figures(const struct job *job, struct figures figures) {
    bool ok = write_record(&job->recorder.choice, job->recorder.record.values, &figures);
    figures_end(&figures);
    return ok;
}

static bool record_next(struct job *job) {
    return source_parse(&job->source) && record_figures(&job->recorder, &job->source);
}

static bool describe_one(struct job *job, const char *plot_path) {
    return source_close(&job->source, record_next(job)) && (!plot_path || plot(job, plot_path)) &&
           write_figures(job, figures_begin(job->output, job->is_json));
}

static void write_headings(const struct job *job, bool has_count) {
    if (job->is_json)
        return;
    struct figures figures = figures_begin_row(job->output, false);
    for (size_t i = 0; i < job->recorder.choice.count; i++)
        figure_heading(&figures, figure_names[job->recorder.choice.indexes[i]]);
    if (has_count)
        figure_heading(&figures, "count");
    figures_end(&figures);
}

/* The first pass only checks, so that a fault on the last line still leaves no result. */
static bool describe_each(struct job *job) {
    struct source *source = &job->source;
    bool ok = true;
    progress_stage("checking");
    while (ok && source_has_more(source))
        ok = source_parse(source) && source_convert(source, FORM_ONE_LINE) && source_check(source);
    if (ok) {
        progress_stage("counting");
        source_rewind(source);
        write_headings(job, false);
    }
    while (ok && source_has_more(source) && !job->output->error)
        ok = record_next(job) && write_figures(job, figures_begin_row(job->output, job->is_json));
    return source_close(source, ok);
}

static bool write_tally(struct job *job) {
    tally_sort(&job->tally);
    write_headings(job, true);
    for (size_t i = 0; i < job->tally.distinct; i++) {
        const struct tally_entry *entry = job->tally.slots[i];
        struct figures figures = figures_begin_row(job->output, job->is_json);
        if (!write_record(&job->recorder.choice, entry->record, &figures))
            return false;
        figure_count(&figures, "count", entry->count);
        figures_end(&figures);
    }
    return true;
}

static bool tally_next(struct job *job) {
    return record_next(job) &&
           tally_add(&job->tally, job->recorder.record.values, job->recorder.size);
}

static bool tally_each(struct job *job) {
    bool ok = true;
    progress_stage("counting");
    while (ok && (source_has_more(&job->source) || job->source.input.is_partial))
        ok = source_has_more(&job->source) ? tally_next(job) : source_refill(&job->source);
    return source_close(&job->source, ok) && write_tally(job);
}

static bool read_choice(const struct call *call, struct figure_choice *choice) {
    if (call_has(call, &option_tally) && !call_has(call, &option_each))
        return refuse_call(call, "--tally counts among many permutations, so it needs --each");
    if (call_has(call, &option_plot) && call_has(call, &option_each))
        return refuse_call(call, "--plot draws one permutation, so it cannot go with --each");
    for (choice->count = 0; choice->count < DEFAULT_FIGURES; choice->count++)
        choice->indexes[choice->count] = choice->count;
    const char *list = call_text(call, &option_figures);
    struct phrase problem;
    return !list || choose_figures(list, figure_names, choice, &problem) ||
           refuse_call(call, "%s", problem.text);
}

static int run_stats(const struct call *call) {
    struct form_settings settings;
    struct figure_choice choice = {0};
    if (!read_form_settings(call, FORM_ONE_LINE, &settings) || !read_choice(call, &choice))
        return EXIT_WRONG_CALL;
    settings.is_one_pass = call_has(call, &option_tally);
    struct job job = {.recorder = recorder_for(&choice),
                      .output = call->output,
                      .is_json = call_has(call, &option_json)};
    bool ok = source_open(&job.source, call->context, &settings, call_text(call, &operand_file)) &&
              source_require_content(&job.source);
    if (!ok)
        source_close(&job.source, false);
    else if (!settings.is_each)
        ok = describe_one(&job, call_text(call, &option_plot));
    else
        ok = settings.is_one_pass ? tally_each(&job) : describe_each(&job);
    source_free(&job.source);
    buffer_free(&job.recorder.record);
    tally_free(&job.tally);
    return exit_status(ok);
}

static const struct option_group stats_options = {
    .title = "Options",
    .options = PARAMETERS(&option_from, &option_size, &option_base, &option_figures, &option_each,
                          &option_tally, &option_json, &option_plot),
};

const struct command command_stats = {
    .name = "stats",
    .summary = "Count a permutation's inversions, cycles and more",
    .description =
        "Prints exact figures of the permutation in FILE. Its order is the least power that gives "
        "the identity, and is a string in JSON. Cycles include fixed points. A descent is a value "
        "above the next. The longest increasing subsequence need not be contiguous.\n"
        "The major index is the sum of the descents' positions, from 1. An excedance is a value "
        "above its position. The cycle type lists the cycles' lengths, descending. Under --each "
        "the figures are a TSV table with a header, or one JSON object on each line.\n"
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
               "longest_increasing: 4\n"
               "$ permkit enumerate 3 | permkit stats --each --figures sign --tally --json\n"
               "{\"sign\": -1, \"count\": 3}\n"
               "{\"sign\": 1, \"count\": 3}\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&stats_options),
    .section = &forms_section,
    .run = run_stats,
};
