#include "reading/layout.h"

#include "formats/format.h"
#include "reading/column_names.h"
#include "reading/header_search.h"
#include "reading/survey.h"

struct layout empty_layout(const struct table *table) {
    struct layout layout = {
        .format = has_column_items(table) ? &format_columns : &format_rows,
        .start = table->input->text.data,
        .end = end_of(table->input->text),
    };
    for (uint64_t line = 0; line < table->settings->skip && layout.start < layout.end; line++)
        layout.start = next_line(layout.start, layout.end);
    return layout;
}

static void place_first_row(struct layout *layout, struct dialect dialect, bool is_header) {
    const char *first = next_filled_row(dialect, layout->start, layout->end).start;
    place_header(layout, dialect, is_header && first < layout->end ? first : NULL);
}

struct layout list_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout layout = empty_layout(table);
    /* Under a key the file is a table of one column, which may be quoted as any column is. */
    struct dialect dialect = {NO_DELIMITER, .has_quotes = settings->key_parts > 0};
    const char *first = next_filled_row(dialect, layout.start, layout.end).start;
    bool is_named = has_named_key(settings) && holds_key_names(table, dialect, first, layout.end);
    place_first_row(&layout, dialect,
                    settings->header == HEADER_YES ||
                        (settings->header == HEADER_UNSAID && is_named));
    layout.key_parts = 1;
    return layout;
}

static bool take_as_list(struct table *table) {
    table->layout = list_layout(table);
    return true;
}

static struct dialect guess_dialect(const struct layout *layout, bool has_header) {
    struct dialect best = {NO_DELIMITER, true};
    enum fit best_fit = FIT_NONE;
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        struct dialect dialect = {*delimiter, true};
        enum fit fit = fit_of(dialect, layout->start, layout->end, has_header);
        if (fits_better(*delimiter, fit, best_fit)) {
            best = dialect;
            best_fit = fit;
        }
    }
    return best;
}

struct layout split_layout(const struct table *table) {
    struct layout layout = empty_layout(table);
    bool has_header = table->settings->header == HEADER_YES;
    struct dialect given = {table->settings->delimiter, true};
    place_first_row(&layout, given.delimiter ? given : guess_dialect(&layout, has_header),
                    has_header);
    return layout;
}

static bool resolve_key(struct table *table) {
    table->layout.key_parts = table->settings->key_parts;
    for (size_t part = 0; part < table->layout.key_parts; part++)
        if (!resolve_column(table, table->settings->key[part], &table->layout.key_columns[part]))
            return false;
    return true;
}

/* Without a name to go by, only even rows show that a delimiter is the right one; the scan reports
 * the first row that is not. Runs of spaces promise nothing, so their rows may differ. */
static bool find_numbered_layout(struct table *table) {
    struct layout *layout = &table->layout;
    *layout = split_layout(table);
    struct survey rows = survey_rows(layout->dialect, layout->start, layout->end);
    if ((rows.split_rows == 0 || is_list(layout)) && !table->settings->key_is_per_file)
        return take_as_list(table);
    layout->must_be_even |= !table->settings->delimiter && layout->dialect.delimiter != SPACES;
    return resolve_key(table);
}

static bool fail_no_named_header(struct table *table) {
    const struct file_settings *settings = table->settings;
    if (!table->layout.header)
        place_first_row(&table->layout, (struct dialect){NO_DELIMITER, true}, true);
    if (!table->layout.header)
        return set_fault(table, NULL, "expected a header, but the file has no rows");
    if (resolve_key(table))
        return true;
    const char *other = strcmp(settings->prefix, "ref-") == 0 ? "data-" : "ref-";
    if (settings->skip > 0)
        advise(table, "The header was looked for below the %s to skip.",
               counted(settings->skip, "line").text);
    if (!settings->key_is_per_file)
        advise(table, "Give this file's key with --%skey, or use --%skey if this is a plain list.",
               settings->prefix, other);
    return false;
}

/* A spreadsheet may save a list with an empty column beside it: "a,". */
static bool find_padded_list(struct table *table) {
    struct layout padded = split_layout(table);
    struct survey rows = survey_rows(padded.dialect, padded.start, padded.end);
    if (table->settings->key_is_per_file || !rows.is_even || rows.width < 2 ||
        !rows.all_pad_one_field)
        return false;
    table->layout = padded;
    table->layout.key_parts = 1;
    table->layout.must_be_even = true;
    return true;
}

/* No row holds the names. That is no fault in a list under a shared key. */
static bool settle_without_header(struct table *table) {
    struct layout *layout = &table->layout;
    search_for_any_header(layout, table->settings->delimiter);
    bool is_table = layout->header && layout->dialect.delimiter != SPACES &&
                    fit_of(layout->dialect, layout->start, layout->end, false) != FIT_NONE;
    bool is_named_list = list_layout(table).header && table->settings->header == HEADER_UNSAID;
    return !is_named_list && (is_table || table->settings->key_is_per_file)
               ? fail_no_named_header(table)
               : take_as_list(table);
}

static bool find_named_layout(struct table *table) {
    const struct file_settings *settings = table->settings;
    table->layout = empty_layout(table);
    if (!search_for_header(&table->layout, settings->delimiter, holds_key_names, table))
        return find_padded_list(table) || settle_without_header(table);
    if (settings->header != HEADER_NO)
        return resolve_key(table);
    set_fault(table, table->layout.header,
              "the key is named in this header, but --%sno-header denies one",
              settings->header_is_per_file ? settings->prefix : "");
    return advise(table, "Give the key by number, or deny the header of the other file alone.");
}

bool find_layout(struct table *table) {
    if (table->settings->key_parts == 0 || table->settings->delimiter == NO_DELIMITER)
        return take_as_list(table);
    return has_named_key(table->settings) ? find_named_layout(table) : find_numbered_layout(table);
}
