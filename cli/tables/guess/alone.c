/* Files without a partner that has their keys: one by itself, or several that are to move alike.
 * Without a key, a delimiter matters for two things only: which line breaks are inside quotes, and
 * which rows are blank. */
#include "tables/guess/column_items.h"
#include "tables/guess/doubts.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/layout.h"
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

static bool read_likeliest(const pk_context *context, struct table *table) {
    return read_as(context, table, likeliest_layout(table));
}

static bool read_by_place(const pk_context *context, struct table *table) {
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

static bool read_without_doubting(pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    table_reader_fn *read = settings->column_count > 0 ? read_by_key : read_by_place;
    if (settings->is_unconfirmed && !refuse_one_json_value(table))
        return false;
    if (guess_format(table) != &format_text)
        return (settings->column_count > 0 ? read_by_key : read_whole_records)(context, table);
    if (has_column_items(table))
        return read_columns_by_place(context, table);
    return settings->is_unconfirmed ? read_below_top(context, table, read) : read(context, table);
}

/* ---- Doubting ---- */

/* Lines that were read one by one may be a table with line breaks in quotes, or with a footer.
 * Returns where that would start. */
static const char *doubt_lines(const pk_context *context, struct table *table) {
    const struct file_settings settings = settings_with_top(table);
    if (!is_list(&table->layout) || settings.column_count > 0 ||
        table->layout.empty_rows == KEEP_BLANK_LINES)
        return NULL;
    struct table split = table_under(table, &settings);
    split.layout = split_layout(&split);
    const char *footer =
        split.layout.dialect.delimiter == SPACE_RUNS ? NULL : find_likely_footer(&split.layout);
    if (!settings.dialect.quotes && has_byte(table->input->text, '"') &&
        read_as(context, &split, split.layout) && split.count < table->count &&
        !split.odd_rows[EMPTY_ROW]) {
        add_doubt(table, NULL, "each line is taken as a row, though some quotes span lines");
        advise(table, "Give --quotes none if they are plain characters, or name the --delimiter.");
    }
    table_end_trial(table, &split, false);
    return footer;
}

static void doubt_rows(pk_context *context, struct table *table) {
    const bool is_unconfirmed = table->settings->is_unconfirmed;
    note_top(table);
    if (is_unconfirmed)
        doubt_top(context, table);
    else
        doubt_first_row(table);
    const bool is_bottom_settled = find_doubts(table, NULL) || table->settings->footer_scope;
    const char *footer = doubt_lines(context, table);
    if (is_unconfirmed && !is_bottom_settled)
        footer = find_unlike_bottom(context, table, footer);
    if (footer && !is_bottom_settled)
        doubt_footer(table, footer);
    if (is_unconfirmed) {
        doubt_comments(context, table);
        note_outer_blank_lines(table);
    }
}

static bool find_doubts_alone(pk_context *context, struct table *table) {
    if (is_text(&table->layout) && !has_column_items(table)) {
        doubt_rows(context, table);
    } else {
        find_doubts(table, NULL);
        if (table->settings->is_symmetric)
            doubt_first_row(table);
    }
    return !lacks_memory(table);
}

bool read_alone(pk_context *context, struct table *table) {
    return read_without_doubting(context, table) && find_doubts_alone(context, table);
}

/* ---- Fitting a count ---- */

static bool read_as_if_unconfirmed(const pk_context *context, struct table *table) {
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

static bool fit_text_to_count(const pk_context *context, struct table *table, size_t count) {
    const struct file_settings *given = table->settings;
    struct file_settings literal = *given;
    literal.rules_are_rows = true;
    struct file_settings with_blanks = literal;
    with_blanks.empty_rows = KEEP_BLANK_LINES;
    bool may_keep = !given->empty_rows_scope || given->empty_rows != DROP_EMPTY_ROWS;
    bool had_rule = table->layout.has_rule;
    bool had_title = !given->skip_scope && title_of(table).size > 0;
    if (!try_reading(context, table, read_as_table, given, count) &&
        !try_reading(context, table, read_as_if_unconfirmed, given, count) &&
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
           find_doubts_alone(context, table);
}

/* ---- Several files that confirm one another ---- */

/* The number of items that all must have. A header leaves no doubt of it, and nor do records.
 * Otherwise it is the greatest, since a text can gain its blank lines but has nothing to lose. */
static const struct table *find_leader(const struct table_files *files, size_t count) {
    const struct table *leader = &files->tables[DATA];
    for (size_t i = 1; i < count && !leader->layout.header; i++) {
        const struct table *table = &files[i].tables[DATA];
        if (table->layout.header || (is_text(&leader->layout) &&
                                     (!is_text(&table->layout) || table->count > leader->count)))
            leader = table;
    }
    return leader;
}

static bool follow_leader(const pk_context *context, struct table *table,
                          const struct table *leader) {
    const struct layout *layout = &table->layout;
    if (table->count == leader->count)
        return true;
    if (!is_text(layout) || has_column_items(table) ||
        layout->header_evidence != HEADER_NOT_GUESSED)
        return false;
    if (leader->layout.header && !layout->header && table->settings->header == UNSAID &&
        table->count == leader->count + 1)
        return take_first_row_as_header(context, table, read_by_place) &&
               table->count == leader->count;
    return !has_guessed_top(layout) && fit_text_to_count(context, table, leader->count);
}

/* If one file surely starts with its first item, so do all that have as many. */
static void confirm_tops(pk_context *context, struct table_files *files, size_t count) {
    bool is_certain = false;
    for (size_t i = 0; i < count && count > 1 && !is_certain; i++) {
        struct table *table = &files[i].tables[DATA];
        is_certain = !is_text(&table->layout) ||
                     (!has_column_items(table) && has_certain_top(context, table));
    }
    for (size_t i = 0; i < count && is_certain; i++)
        files[i].settings[DATA].is_top_confirmed = true;
}

static bool is_text_but_for_header(const struct table *table) {
    struct file_settings settings = *table->settings;
    settings.header = UNSAID;
    const struct table unread = table_under(table, &settings);
    return guess_format(&unread) == &format_text;
}

/* Beside a text, --header is not meant for records. */
static void keep_header_for_texts(struct table_files *files, size_t count) {
    bool has_text = false;
    for (size_t i = 0; i < count; i++)
        has_text |= is_text_but_for_header(&files[i].tables[DATA]);
    for (size_t i = 0; i < count && has_text; i++)
        if (!is_text_but_for_header(&files[i].tables[DATA]))
            files[i].settings[DATA].header = UNSAID;
}

enum step_outcome read_in_step(pk_context *context, struct table_files *files, size_t count) {
    keep_header_for_texts(files, count);
    for (size_t i = 0; i < count; i++)
        if (!read_without_doubting(context, &files[i].tables[DATA]))
            return ONE_HAS_FAILED;
    const struct table *leader = find_leader(files, count);
    bool all_agree = true;
    for (size_t i = 0; i < count && all_agree; i++)
        all_agree = follow_leader(context, &files[i].tables[DATA], leader);
    if (all_agree)
        confirm_tops(context, files, count);
    for (size_t i = 0; i < count; i++)
        if (has_failed(&files[i].tables[DATA]) ||
            !find_doubts_alone(context, &files[i].tables[DATA]))
            return ONE_HAS_FAILED;
    return all_agree ? IN_STEP : COUNTS_DIFFER;
}
