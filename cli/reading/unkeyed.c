/* Without keys the delimiter matters for two things only: which line breaks are inside quotes, and
 * which rows are blank. */
#include "reading/reading.h"

#include "reading/doubts.h"
#include "reading/items.h"
#include "reading/layout.h"
#include "reading/survey.h"

static bool scan_as(const pk_context *context, struct table *table, struct layout layout,
                    bool keeps_blanks) {
    table->layout = layout;
    table->layout.must_be_even = false;
    table->layout.key_parts = 0;
    table->layout.keeps_blanks = keeps_blanks;
    return read_items(context, table, NULL, true);
}

/* Prose has commas and quotes too, so a file is first taken as a table only if its rows are even.
 */
bool read_without_keys(const pk_context *context, struct table *table) {
    struct layout layout = split_layout(table);
    bool is_table = !is_list(&layout) &&
                    (table->settings->delimiter || fit_of(layout.dialect, layout.start, layout.end,
                                                          layout.header != NULL) > FIT_RAGGED);
    return scan_as(context, table, is_table ? layout : list_layout(table), false);
}

static bool try_reading(const pk_context *context, struct table *table, struct layout layout,
                        bool keeps_blanks, size_t count) {
    struct table trial = {.input = table->input, .settings = table->settings};
    bool fits = scan_as(context, &trial, layout, keeps_blanks) && trial.count == count;
    table->arena.has_failed |= trial.arena.has_failed;
    if (fits && !table->arena.has_failed) {
        table_clear(table);
        *table = trial;
        return true;
    }
    table_clear(&trial);
    return false;
}

static bool reread(const pk_context *context, struct table *table, size_t count) {
    if (!is_list(&table->layout) || table->settings->delimiter)
        return try_reading(context, table, table->layout, true, count);
    struct layout with_quotes = split_layout(table);
    return try_reading(context, table, with_quotes, false, count) ||
           try_reading(context, table, table->layout, true, count) ||
           try_reading(context, table, with_quotes, true, count);
}

static void doubt_lines_in_quotes(const pk_context *context, struct table *table) {
    if (table->layout.dialect.has_quotes ||
        !memchr(table->input->text.data, '"', table->input->text.size))
        return;
    struct table quoted = {.input = table->input, .settings = table->settings};
    if (scan_as(context, &quoted, split_layout(table), false) && quoted.count < table->count)
        add_doubt(table, NULL, "each line is taken as a row, though some quotes span lines");
    table->arena.has_failed |= quoted.arena.has_failed;
    table_clear(&quoted);
}

bool fit_to_count(const pk_context *context, struct table *table, size_t count) {
    if (table->count != count && !reread(context, table, count))
        return false;
    if (table->layout.keeps_blanks)
        add_doubt(table, NULL, "blank lines are taken as rows, since only then do the sizes agree");
    else
        doubt_lines_in_quotes(context, table);
    doubt_first_row(table);
    return !table->arena.has_failed;
}
