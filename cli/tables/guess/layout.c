#include "tables/guess/layout.h"

#include "tables/guess/guess.h"
#include "tables/guess/header.h"
#include "tables/guess/items.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"
#include "tables/join.h"

/* ---- Without a key ---- */

static bool has_header(const struct file_settings *settings, const struct layout *layout) {
    return settings->header == UNSAID
               ? !settings->rules_are_rows && starts_with_ruled_header(layout)
               : settings->header == SAID_YES;
}

struct layout list_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout layout = outer_layout(table);
    layout.dialect.delimiter = NO_DELIMITER;
    /* Under a key the file is a table of one column, which may be quoted as any column is. */
    if (settings->column_count == 0 && !settings->dialect.quotes)
        layout.dialect.quotes = QUOTES_NONE;
    const char *first = next_filled_row(layout.dialect, layout.start, layout.end).start;
    bool is_named = settings->header == UNSAID && has_named_column(settings) &&
                    holds_column_names(table, layout.dialect, first, layout.end);
    place_first_row(table, &layout, is_named || has_header(settings, &layout));
    layout.key_parts = layout.column_count = 1;
    return layout;
}

static bool take_as_list(struct table *table) {
    table->layout = list_layout(table);
    return true;
}

/* The lines below any that start with #; empty if none does, or a rule shows one to be a header. */
static pk_string lines_below_comments(const struct layout *layout) {
    const char *top = first_uncommented_line(layout);
    bool has_comments =
        has_byte(between(layout->start, top), '#') && !starts_with_ruled_header(layout);
    return between(has_comments ? top : layout->end, layout->end);
}

/* Comments above a table have no say, unless the lines below them do not split. */
static char guess_delimiter(const struct table *table, const struct layout *layout,
                            bool is_header) {
    const char below =
        best_delimiter(table->budget, layout->dialect, lines_below_comments(layout), is_header);
    if (below != NO_DELIMITER)
        return below;
    return best_delimiter(table->budget, layout->dialect, between(layout->start, layout->end),
                          is_header);
}

struct layout split_layout(const struct table *table) {
    struct layout layout = outer_layout(table);
    bool is_header = has_header(table->settings, &layout);
    if (!layout.dialect.delimiter)
        layout.dialect.delimiter = guess_delimiter(table, &layout, is_header);
    place_first_row(table, &layout, is_header);
    return layout;
}

/* Prose has commas and quotes too, so a file is a table only if its rows are even. */
struct layout likeliest_layout(struct table *table) {
    struct layout layout = split_layout(table);
    pk_string rows =
        between(layout.header ? layout.header : layout.body,
                table->settings->footer_scope ? layout.end : end_of(table->input->text));
    bool is_table = !is_list(&layout) &&
                    (layout.is_delimiter_given || fit_of(table->budget, layout.dialect, rows,
                                                         layout.header != NULL) > FIT_RAGGED);
    return is_table ? layout : list_layout(table);
}

struct layout layout_as_table(const struct table *table) {
    if (!is_list(&table->layout))
        return table->layout;
    struct layout layout;
    return search_for_any_header(table, &layout) ? layout : split_layout(table);
}

/* ---- With a key ---- */

static bool resolve_columns(struct table *table) {
    const struct file_settings *settings = table->settings;
    table->layout.key_parts = settings->key_parts;
    table->layout.column_count = settings->column_count;
    for (size_t i = 0; i < settings->column_count; i++)
        if (!resolve_column(table, settings->columns[i], &table->layout.columns[i]))
            return false;
    return true;
}

/* A shared key may be meant for the other file, and this one be a plain list. */
static bool allows_list(const struct file_settings *settings) {
    return settings->key_scope == SHARED && !has_score(settings);
}

static struct survey survey_all(const struct table *table, const struct layout *layout) {
    return survey_rows(table->budget, layout->dialect, between(layout->start, layout->end));
}

/* Without a name to go by, only even rows show that a delimiter is the right one; the scan reports
 * the first row that is not. Runs of spaces promise nothing, so their rows may differ. So may
 * comments that are taken as rows, above even ones. */
static bool find_numbered_layout(struct table *table) {
    struct layout *layout = &table->layout;
    *layout = split_layout(table);
    if (allows_list(table->settings) &&
        (is_list(layout) || survey_all(table, layout).split_rows == 0))
        return take_as_list(table);
    struct survey below = survey_rows(table->budget, layout->dialect, lines_below_comments(layout));
    if (!layout->header && below.is_even && below.width > 1)
        layout->width = layout->named_width = below.width;
    else
        layout->must_be_even |=
            !layout->is_delimiter_given && layout->dialect.delimiter != SPACE_RUNS;
    return resolve_columns(table);
}

/* Says which name the likeliest header lacks. It has them all only in a file of one column. */
static bool require_named_header(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (!table->layout.header) {
        table->layout.dialect.delimiter = NO_DELIMITER;
        place_first_row(table, &table->layout, true);
    }
    if (!table->layout.header)
        return set_fault(table, NULL, "expected a header, but the file has no rows");
    if (resolve_columns(table))
        return true;
    if (settings->header_rows)
        advise(table,
               "Only the header's %s were searched. Declare a title above them with --%sskip N.",
               counted(settings->header_rows, "row").text, settings->prefix);
    else if (settings->skip > 0)
        advise(table, "The header was looked for below the %s to skip.",
               counted(settings->skip, "line").text);
    if (allows_list(settings) && *settings->prefix)
        advise(table, "Give this file's key with --%skey, or use --%skey if this is a plain list.",
               settings->prefix, strcmp(settings->prefix, "ref-") == 0 ? "data-" : "ref-");
    return false;
}

/* A spreadsheet may save a list with an empty column beside it: "a,". */
static bool find_padded_list(struct table *table) {
    struct layout padded = split_layout(table);
    struct survey rows = survey_all(table, &padded);
    if (!rows.is_even || rows.width < 2 || !rows.all_pad_one_field)
        return false;
    table->layout = padded;
    table->layout.key_parts = table->layout.column_count = 1;
    table->layout.must_be_even = true;
    return true;
}

/* No row holds the names. That is no fault in a list under a shared key. */
static bool settle_without_header(struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout *layout = &table->layout;
    if (allows_list(settings) && find_padded_list(table))
        return true;
    struct layout list = list_layout(table);
    if (list.header && settings->header == UNSAID && settings->column_count == 1 &&
        holds_column_names(table, list.dialect, list.header, list.end))
        return take_as_list(table);
    bool is_table =
        search_for_any_header(table, layout) && layout->dialect.delimiter != SPACE_RUNS &&
        (layout->has_rule || fit_of(table->budget, layout->dialect,
                                    between(layout->start, layout->end), false) != FIT_NONE);
    return is_table || !allows_list(settings) ? require_named_header(table) : take_as_list(table);
}

/* The rows of a matrix have names too, and one of those must not make its row the header. */
static bool resolve_in_top_row(struct table *table) {
    const size_t line = input_line_of(table->input, table->layout.header);
    const bool is_raised = raise_header(table, &table->layout);
    if (resolve_columns(table))
        return true;
    return is_raised &&
           advise(table, "Line %zu has that name. If it is the header, give --skip %zu.", line,
                  line - 1);
}

static bool find_named_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (!search_for_header(table, &table->layout, holds_column_names, table))
        return settle_without_header(table);
    if (settings->header != SAID_NO)
        return settings->purpose == FOR_CORRELATING ? resolve_in_top_row(table)
                                                    : resolve_columns(table);
    set_fault(table, table->layout.header,
              "the key is named in this header, but --%sno-header denies one",
              settings->header_scope == PER_FILE ? settings->prefix : "");
    return advise(table, "Give the key by number, or deny the header of the other file alone.");
}

bool find_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (settings->column_count == 0 ||
        (settings->dialect.delimiter == NO_DELIMITER && !has_score(settings)))
        return take_as_list(table);
    return has_named_column(settings) ? find_named_layout(table) : find_numbered_layout(table);
}

/* ---- By the other file's keys ---- */

static bool some_key_holds(const struct table *table, char delimiter) {
    for (size_t item = 0; item < table->count; item++)
        if (has_delimiter(key_at(table, item), delimiter))
            return true;
    return false;
}

/* Saves reading a table again as a list: a line that splits can be a whole key only if some key
 * holds the delimiter, or the rules take parts off. */
static bool could_have_whole_key(const struct table *table, const struct table *other) {
    const struct key_rules *rules = &table->settings->rules;
    return table->layout.header_shift || table->layout.width == 1 || table->odd_rows[UNSPLIT_ROW] ||
           rules->prefixes.count + rules->suffixes.count > 0 || table->settings->key_pattern ||
           some_key_holds(other, table->layout.dialect.delimiter);
}

static bool is_worth_trying_as_list(const struct table *table, bool was_read,
                                    const struct table *other) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    if (settings->column_count != 1 || settings->key_scope != SHARED || layout->is_delimiter_given)
        return false;
    bool has_clear_header =
        layout->has_rule || (has_named_column(settings) && !layout->header_shift &&
                             layout->dialect.delimiter != SPACE_RUNS);
    return !was_read ||
           (!is_list(layout) && !has_clear_header && could_have_whole_key(table, other));
}

/* Whether a delimiter other than spaces has split the key's name off a line. */
static bool has_split_header(struct table *table) {
    const struct layout *layout = &table->layout;
    return layout->header && has_named_column(table->settings) &&
           layout->dialect.delimiter != SPACE_RUNS &&
           measure_row(layout->dialect, layout->header, layout->end).width > 1 &&
           holds_column_names(table, layout->dialect, layout->header, layout->end);
}

static void doubt_list(struct table *list, const char *header) {
    const char *prefix = list->settings->prefix;
    add_doubt(list, header, "this could head a table, but each whole line is taken as a key: %s",
              quote_line(list, header).text);
    advise(list, "Give --%sdelimiter none if this is a list, or --%skey if it is a table.", prefix,
           prefix);
}

/* "Kansas City" under -k city, or "Smith, John" under -k 1, splits as a table would. But a shared
 * key allows a list, and any line that the other file has as a key shows that this is one. */
bool reconsider_as_list(pk_context *context, struct table *table, bool was_read,
                        const struct table *other) {
    if (!is_worth_trying_as_list(table, was_read, other))
        return was_read;
    struct table list = table_under(table, table->settings);
    list.layout = list_layout(&list);
    bool is_list = read_items(context, &list, wanted_by(table->settings)) &&
                   (count_matches(context, &list, other).met > 0 ||
                    (list.layout.header && is_key_of(&list, list.layout.header, other)));
    if (is_list && has_split_header(table))
        doubt_list(&list, table->layout.header);
    return table_end_trial(table, &list, is_list) || was_read;
}
