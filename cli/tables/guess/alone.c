/* One file by itself. Without a key, its delimiter matters for two things only: which line breaks
 * are inside quotes, and which rows are blank. */
#include "tables/guess/alone.h"

#include "tables/guess/column_items.h"
#include "tables/guess/doubts.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/layout.h"
#include "tables/guess/looks.h"
#include "tables/guess/plain.h"
#include "tables/guess/top.h"

/* ---- Reading ---- */

static bool read_as(const pk_context *context, struct table *table, struct layout layout) {
    table->layout = layout;
    table->layout.must_be_even = false;
    return read_items(context, table, WANT_ROWS);
}

static bool read_as_table(const pk_context *context, struct table *table) {
    return read_as(context, table, split_layout(table));
}

/* Phrases of one length pass for a table, whose blank lines would not be kept. */
static bool read_likeliest(const pk_context *context, struct table *table) {
    table->layout = likeliest_layout(table);
    bool is_list =
        table->layout.empty_rows != DROP_EMPTY_ROWS && has_only_words_between_spaces(table);
    return read_as(context, table, is_list ? list_layout(table) : table->layout);
}

bool read_by_place(const pk_context *context, struct table *table) {
    return read_with_either_quotes(context, table, read_likeliest);
}

static bool read_by_key(const pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    if (!read_keyed(context, table) || !find_rows(context, table))
        return false;
    if (is_text(&table->layout) && has_named_column(settings) && !table->layout.header &&
        settings->dialect.delimiter != NO_DELIMITER) {
        add_doubt(table, NULL, "no column is named %s, so the file is read as a plain list",
                  quote(settings->columns[0].name).text);
        advise(table, "Give --delimiter none if it is one.");
    }
    return true;
}

/* If the lines of a faulty file may yet fit the count, the fault waits for fit_to_count(). */
static bool read_whole_records(const pk_context *context, struct table *table) {
    if (read_records(context, table, guess_format(table), WANT_ROWS))
        return true;
    table->count = 0;
    return table->settings->must_fit_count && settings_for_lines(table, &(struct file_settings){0});
}

bool read_without_doubting(pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    table_reader_fn *read = settings->column_count > 0 ? read_by_key : read_by_place;
    if (settings->is_alone && !refuse_one_json_value(table))
        return false;
    if (guess_format(table) != &format_text)
        return (settings->column_count > 0 ? read_by_key : read_whole_records)(context, table);
    if (has_column_items(table))
        return read_columns_by_place(context, table);
    return settings->is_alone ? read_below_top(context, table, read) : read(context, table);
}

/* ---- Doubting ---- */

/* Lines that were read one by one may be a table with a footer, or with line breaks in quotes. */
static void doubt_lines(const pk_context *context, struct table *table) {
    const struct file_settings settings = settings_with_top(table);
    struct table split = table_under(table, &settings);
    split.layout = split_layout(&split);
    const char *footer =
        settings.is_alone || settings.footer_scope || split.layout.dialect.delimiter == SPACE_RUNS
            ? NULL
            : find_likely_footer(&split.layout);
    if (footer)
        doubt_footer(table, footer);
    if (!settings.dialect.quotes && has_byte(table->input->text, '"') &&
        read_as(context, &split, split.layout) && split.count < table->count &&
        !split.odd_rows[EMPTY_ROW]) {
        add_doubt(table, NULL, "each line is taken as a row, though some quotes span lines");
        advise(table, "Give --quotes none if they are plain characters, or name the --delimiter.");
    }
    table_end_trial(table, &split, false);
}

bool find_doubts_alone(pk_context *context, struct table *table, bool vouches) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    const bool has_rows = is_text(layout) && !has_column_items(table);
    note_top(table);
    if (has_rows && settings->is_alone)
        doubt_unless_plain(context, table, vouches);
    else if (has_rows || settings->is_symmetric)
        doubt_first_row(table);
    find_doubts(table, NULL);
    if (has_rows && is_list(layout) && settings->column_count == 0 &&
        layout->empty_rows != KEEP_BLANK_LINES)
        doubt_lines(context, table);
    return !lacks_memory(table);
}

bool read_alone(pk_context *context, struct table *table) {
    return read_without_doubting(context, table) && find_doubts_alone(context, table, false);
}

/* ---- Fitting a count ---- */

static bool read_as_if_alone(const pk_context *context, struct table *table) {
    return read_below_top(context, table, read_by_place);
}

static bool try_reading(const pk_context *context, struct table *table, table_reader_fn *read,
                        const struct file_settings *settings, size_t count) {
    struct table trial = table_under(table, settings);
    return table_end_trial(table, &trial, read(context, &trial) && trial.count == count);
}

/* Lines that did not split evenly may still have line breaks inside quotes. */
static bool try_settings(const pk_context *context, struct table *table,
                         const struct file_settings *settings, size_t count) {
    return try_reading(context, table, read_likeliest, settings, count) ||
           try_reading(context, table, read_as_table, settings, count);
}

bool fit_text_to_count(const pk_context *context, struct table *table, size_t count) {
    const struct file_settings *given = table->settings;
    struct file_settings literal = *given;
    literal.rules_are_rows = true;
    struct file_settings with_blanks = literal;
    with_blanks.empty_rows = KEEP_BLANK_LINES;
    bool may_keep = !given->empty_rows_scope || given->empty_rows != DROP_EMPTY_ROWS;
    bool had_rule = table->layout.has_rule;
    bool had_title = !given->skip_scope && title_of(table).size > 0;
    if (!try_reading(context, table, read_as_table, given, count) &&
        !try_reading(context, table, read_as_if_alone, given, count) &&
        !((had_rule || had_title) && try_settings(context, table, &literal, count)) &&
        !(may_keep && try_settings(context, table, &with_blanks, count)))
        return false;
    if (table->layout.empty_rows == KEEP_BLANK_LINES && !given->empty_rows_scope) {
        add_doubt(table, NULL, "blank lines are taken as rows, since only then do the sizes agree");
        advise(table, "Give --empty-rows keep if they are rows.");
    }
    if ((had_rule && !table->layout.has_rule) || (had_title && title_of(table).size == 0)) {
        add_doubt(table, NULL,
                  "a table's rules or its sep= line are taken as rows, since only then do the "
                  "sizes agree");
        advise(table, "If they are rows, say what is not with --skip N and --header-rows N.");
    }
    return true;
}

static bool fit_lines_to_count(const pk_context *context, struct table *table, size_t count) {
    struct file_settings settings;
    if (!settings_for_lines(table, &settings))
        return false;
    struct table lines = table_under(table, &settings);
    bool fits = read_likeliest(context, &lines) &&
                (lines.count == count || fit_text_to_count(context, &lines, count));
    if (!table_end_trial(table, &lines, fits))
        return false;
    doubt_lines_of_records(table, "only those fit the permutation");
    return true;
}

bool fit_to_count(pk_context *context, struct table *table, size_t count) {
    if (table->count == count && !*table->fault.text)
        return true;
    if (!is_text(&table->layout))
        return fit_lines_to_count(context, table, count);
    return !has_column_items(table) && fit_text_to_count(context, table, count) &&
           find_doubts_alone(context, table, false);
}
