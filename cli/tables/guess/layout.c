#include "tables/guess/layout.h"

#include "tables/guess/column_names.h"
#include "tables/guess/header.h"
#include "tables/guess/header_search.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"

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

static char guess_delimiter(const struct table *table, const struct layout *layout,
                            bool is_header) {
    char best = NO_DELIMITER;
    enum fit best_fit = FIT_NONE;
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        struct dialect dialect = {*delimiter, layout->dialect.quotes};
        enum fit fit =
            fit_of(table->budget, dialect, between(layout->start, layout->end), is_header);
        if (fits_better(*delimiter, fit, best_fit)) {
            best = *delimiter;
            best_fit = fit;
        }
    }
    return best;
}

struct layout split_layout(const struct table *table) {
    struct layout layout = outer_layout(table);
    bool is_header = has_header(table->settings, &layout);
    if (!layout.dialect.delimiter)
        layout.dialect.delimiter = guess_delimiter(table, &layout, is_header);
    place_first_row(table, &layout, is_header);
    return layout;
}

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
static bool may_be_list(const struct file_settings *settings) {
    return settings->key_scope == SHARED && settings->column_count == settings->key_parts;
}

static struct survey survey_all(const struct table *table, const struct layout *layout) {
    return survey_rows(table->budget, layout->dialect, between(layout->start, layout->end));
}

/* Without a name to go by, only even rows show that a delimiter is the right one; the scan reports
 * the first row that is not. Runs of spaces promise nothing, so their rows may differ. */
static bool find_numbered_layout(struct table *table) {
    struct layout *layout = &table->layout;
    *layout = split_layout(table);
    if (may_be_list(table->settings) &&
        (is_list(layout) || survey_all(table, layout).split_rows == 0))
        return take_as_list(table);
    layout->must_be_even |= !layout->is_delimiter_given && layout->dialect.delimiter != SPACE_RUNS;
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
    if (may_be_list(settings) && *settings->prefix)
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
    if (may_be_list(settings) && find_padded_list(table))
        return true;
    struct layout list = list_layout(table);
    if (list.header && settings->header == UNSAID && settings->column_count == 1 &&
        holds_column_names(table, list.dialect, list.header, list.end))
        return take_as_list(table);
    bool is_table =
        search_for_any_header(table, layout) && layout->dialect.delimiter != SPACE_RUNS &&
        (layout->has_rule || fit_of(table->budget, layout->dialect,
                                    between(layout->start, layout->end), false) != FIT_NONE);
    return is_table || !may_be_list(settings) ? require_named_header(table) : take_as_list(table);
}

static bool find_named_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (!search_for_header(table, &table->layout, holds_column_names, table))
        return settle_without_header(table);
    if (settings->header != SAID_NO)
        return resolve_columns(table);
    set_fault(table, table->layout.header,
              "the key is named in this header, but --%sno-header denies one",
              settings->header_scope == PER_FILE ? settings->prefix : "");
    return advise(table, "Give the key by number, or deny the header of the other file alone.");
}

bool find_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (settings->column_count == 0 || (settings->dialect.delimiter == NO_DELIMITER &&
                                        settings->column_count == settings->key_parts))
        return take_as_list(table);
    return has_named_column(settings) ? find_named_layout(table) : find_numbered_layout(table);
}
