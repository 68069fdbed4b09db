#include "rankings/comparison.h"

#include "io/progress.h"
#include "perms/plot.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

/* A key that needs its quotes to stay on one line, or to keep its parts apart, keeps them. */
static bool stays_as_written(const struct layout *layout, struct field field, size_t key_parts) {
    bool may_hold_separator =
        is_text(layout) || has_byte(field.content, separator_of(layout->dialect));
    return !is_one_line(field.content) || (key_parts > 1 && may_hold_separator);
}

static void write_plain_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
    for (size_t part = 0; part < key.key_parts; part++) {
        struct field field = key.fields[part];
        bool as_written = stays_as_written(&ref->layout, field, key.key_parts);
        pk_string text = as_written ? field.raw : field_text(field, &ref->arena);
        output_bytes(output, &(char){separator_of(ref->layout.dialect)}, part > 0);
        output_bytes(output, text.data, text.size);
    }
}

static void write_json_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
    output_text(output, key.key_parts > 1 ? "[" : "");
    for (size_t part = 0; part < key.key_parts; part++) {
        output_text(output, part > 0 ? ", " : "");
        write_json_string(output, field_text(key.fields[part], &ref->arena));
    }
    output_text(output, key.key_parts > 1 ? "]" : "");
}

/* `staying` lists, in order, the places that need not move. */
static void write_others(struct output *output, const struct shared_order *order,
                         const uint32_t *staying, size_t staying_count, struct move_style style) {
    bool is_json = style.is_json;
    output_text(output, is_json ? "{\"moves\": [" : "");
    for (size_t place = 0, stayed = 0; place < order->count; place++) {
        if (stayed < staying_count && staying[stayed] == place) {
            stayed++;
            continue;
        }
        output_text(output, is_json && place > stayed ? ", " : "");
        if (style.keys)
            (is_json ? write_json_key : write_plain_key)(output, style.keys, order->items[place]);
        else
            output_format(output, "%u", order->items[place] + style.base);
        output_text(output, is_json ? "" : "\n");
    }
    output_text(output, is_json ? "]}\n" : "");
}

/* A smallest set of items whose moves turn one order into the other, in REF's order. The items of a
 * longest increasing subsequence can stay, and each other item needs one move. */
static bool write_moves(pk_context *context, struct output *output,
                        const struct shared_order *order, struct move_style style) {
    if (style.keys && !find_rows(context, style.keys))
        return report_fault(style.keys);
    uint32_t *staying = pk_pages_new(order->count, sizeof *staying);
    size_t count = 0;
    bool ok =
        (staying || fail_no_memory()) &&
        succeeded(pk_longest_increasing(context, order->places, order->count, staying, &count));
    if (ok)
        write_others(output, order, staying, count, style);
    pk_pages_free(staying);
    return ok && (!style.keys || !lacks_memory(style.keys) || fail_no_memory());
}

static enum outcome write_verdict(const struct result_settings *settings,
                                  const struct rankings *rankings) {
    struct output *output = settings->output;
    const char *ref = settings->names[REF].text;
    const char *data = settings->names[DATA].text;
    struct item_counts counts = count_items(rankings);
    if (counts.only_in[REF] + counts.only_in[DATA] > 0) {
        output_format(output, "The keys differ: %zu shared, %zu only in %s, %zu only in %s.\n",
                      counts.shared, counts.only_in[REF], ref, counts.only_in[DATA], data);
        return OUTCOME_OTHER_KEYS;
    }
    size_t displaced = 0;
    for (size_t item = 0; item < rankings->count; item++)
        displaced += islessgreater(rankings->ranks[REF][item], rankings->ranks[DATA][item]) != 0;
    output_format(output, "%s and %s have the same %s", ref, data,
                  counted(counts.shared, "key").text);
    if (displaced > 0)
        output_format(output, " in another order: %zu are out of place.\n", displaced);
    else
        output_text(output, " in the same order.\n");
    return displaced > 0 ? OUTCOME_OTHER_ORDER : OUTCOME_DONE;
}

static bool plot_ties(const struct result_settings *settings, const struct rankings *rankings,
                      const struct plot_labels *labels) {
    struct rankings shared = {0};
    bool ok = rank_shared_by_means(settings->context, rankings, &shared) &&
              plot_ranks(settings->output, settings->plot_path, shared.ranks[REF],
                         shared.ranks[DATA], shared.count, settings->style.base, labels);
    rankings_free(&shared);
    return ok;
}

static bool plot(const struct result_settings *settings, const struct rankings *rankings,
                 const struct shared_order *order) {
    struct phrase title = {""};
    struct phrase axes[SIDES] = {0};
    phrase_add(&title, "Two orders of %s%s", counted(order->count, "shared key").text,
               order->has_ties ? ", ties at their mean place" : "");
    for (enum side side = REF; side < SIDES; side++)
        phrase_add(&axes[side], "place in %s", settings->names[side].text);
    const struct plot_labels labels = {title.text, axes[REF].text, axes[DATA].text};
    if (order->has_ties)
        return plot_ties(settings, rankings, &labels);
    return plot_permutation(settings->output, settings->plot_path, order->places, order->count,
                            settings->style.base, &labels);
}

static bool write_plot_and_moves(const struct result_settings *settings,
                                 const struct rankings *rankings) {
    bool wants_moves = settings->kind == RESULT_MOVES;
    if (!wants_moves && !settings->plot_path)
        return true;
    struct shared_order order;
    bool ok = find_shared_order(rankings, &order);
    if (ok && wants_moves && order.has_ties)
        ok = fail("--moves needs one place for each item, but some items tie");
    ok =
        ok && (!settings->plot_path || plot(settings, rankings, &order)) &&
        (!wants_moves || write_moves(settings->context, settings->output, &order, settings->style));
    shared_order_free(&order);
    return ok;
}

static bool write_figures(const struct result_settings *settings, const struct rankings *rankings) {
    struct measures measures;
    if (!take_measures(settings->context, rankings, &settings->measures, &measures))
        return false;
    if (!settings->is_quiet)
        note_if_spearman_is_rough(rows_of_spearman_p(&settings->measures.choice, &measures));
    struct figures figures = figures_begin(settings->output, settings->style.is_json);
    write_measures(&figures, &settings->measures.choice, &measures);
    return true;
}

enum outcome write_comparison(const struct result_settings *settings, struct rankings *rankings) {
    progress_stage("comparing");
    cut_rankings(rankings, settings->top);
    if (!write_plot_and_moves(settings, rankings))
        return OUTCOME_FAILED;
    if (settings->kind == RESULT_VERDICT)
        return write_verdict(settings, rankings);
    bool ok = settings->kind == RESULT_MOVES || write_figures(settings, rankings);
    return ok ? OUTCOME_DONE : OUTCOME_FAILED;
}

static void write_headings(struct output *output, const struct figure_choice *choice) {
    struct figures figures = figures_begin_row(output, false);
    figure_heading(&figures, "group");
    for (size_t i = 0; i < choice->count; i++)
        figure_heading(&figures, measure_names[choice->indexes[i]]);
    figures_end(&figures);
}

/* Lowers `fewest_rows` to those of its Spearman p-value. */
static bool write_group(const struct result_settings *settings, const struct keyed_files *files,
                        size_t group, size_t *fewest_rows) {
    struct rankings rankings = {0};
    struct measures measures;
    pk_string name;
    bool ok = name_group(files, group, &name) && rank_group(files, group, &rankings);
    if (ok)
        cut_rankings(&rankings, settings->top);
    ok = ok && take_measures(settings->context, &rankings, &settings->measures, &measures);
    if (ok) {
        struct figures figures = figures_begin_row(settings->output, settings->style.is_json);
        figure_text(&figures, "group", name);
        write_measures(&figures, &settings->measures.choice, &measures);
        *fewest_rows =
            min_size(*fewest_rows, rows_of_spearman_p(&settings->measures.choice, &measures));
    }
    rankings_free(&rankings);
    return ok;
}

bool write_group_comparisons(const struct result_settings *settings,
                             const struct keyed_files *files) {
    progress_stage("comparing");
    if (!settings->style.is_json)
        write_headings(settings->output, &settings->measures.choice);
    size_t fewest_rows = SIZE_MAX;
    for (size_t group = 0; group < files->pairs.group_count && !settings->output->error; group++)
        if (!write_group(settings, files, group, &fewest_rows))
            return false;
    if (!settings->is_quiet)
        note_if_spearman_is_rough(fewest_rows);
    return true;
}
