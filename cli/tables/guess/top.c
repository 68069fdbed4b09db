#include "tables/guess/top.h"

#include "tables/cell.h"
#include "tables/guess/layout.h"
#include "tables/guess/likeness.h"
#include "tables/guess/margins.h"

/* One way to read the top. */
struct top {
    const char *below_comments; /* NULL if none are a title */
    enum header_evidence header;
};

static struct file_settings declare_top(const struct table *table, struct top top) {
    struct file_settings settings = *table->settings;
    if (top.below_comments) {
        settings.skip = input_line_of(table->input, top.below_comments) - 1;
        settings.skip_scope = PER_FILE;
    }
    if (top.header != HEADER_NOT_GUESSED)
        settings.header = SAID_YES;
    return settings;
}

static struct top top_of(const struct layout *layout) {
    return (struct top){layout->has_comments ? layout->start : NULL, layout->header_evidence};
}

struct file_settings settings_with_top(const struct table *table) {
    return declare_top(table, top_of(&table->layout));
}

static bool end_trial_of_top(struct table *table, struct table *trial, struct top top,
                             bool is_better) {
    trial->layout.has_comments = top.below_comments != NULL;
    trial->layout.header_evidence =
        table->settings->header == UNSAID ? top.header : HEADER_NOT_GUESSED;
    return table_end_trial(table, trial, is_better);
}

static bool read_with_top(const pk_context *context, struct table *table, table_reader_fn *read,
                          struct top top) {
    const struct file_settings settings = declare_top(table, top);
    struct table trial = table_under(table, &settings);
    bool ok = read(context, &trial);
    return end_trial_of_top(table, &trial, top, true) && ok;
}

bool take_first_row_as_header(const pk_context *context, struct table *table, table_reader_fn *read,
                              enum header_evidence evidence) {
    return read_with_top(context, table, read,
                         (struct top){top_of(&table->layout).below_comments, evidence});
}

/* ---- A sure header ---- */

/* Where one column is to be sorted, a gap in it may be a row's, whatever the others hold. But
 * pandas leaves its corner empty. */
static bool has_gap_for_key(const struct table *table) {
    const struct file_settings *settings = table->settings;
    if (settings->column_count == 0 || settings->purpose == FOR_CORRELATING ||
        is_list(&table->layout))
        return false;
    const size_t column = settings->columns[0].number - 1;
    const pk_string cell = name_of_column(&table->layout, column);
    return kind_under_marks(settings->marks, cell) == NO_VALUE && (column > 0 || cell.size > 0);
}

/* No number, and a word above a column of numbers. Under a rule, a header needs no guess. */
static bool has_sure_header(const pk_context *context, const struct table *table) {
    const struct layout *layout = &table->layout;
    if (!layout->header || starts_with_ruled_header(layout) || has_gap_for_key(table))
        return false;
    const struct crowd rows = crowd_of(table, between(layout->body, layout->end));
    if (has_number(&rows, layout->names) ||
        (*layout->header == '#' && rows.is_table && !splits_alike(&rows, layout->header)))
        return false;
    size_t shift = layout->header_shift;
    if (is_list(layout))
        shift = measure_row(rows.dialect, layout->names, layout->end).width + 1 == rows.usual_width;
    return has_word_above_numbers(context, &rows, layout->names, shift);
}

/* The first rows show whether it is worth reading them all. */
static bool try_sure_header(const pk_context *context, struct table *table, table_reader_fn *read,
                            const char *below_comments) {
    const struct top top = {below_comments, WORD_ABOVE_NUMBERS};
    const struct file_settings settings = declare_top(table, top);
    struct table trial = table_under(table, &settings);
    trial.layout = likeliest_layout(&trial);
    return end_trial_of_top(table, &trial, top,
                            has_sure_header(context, &trial) && read(context, &trial) &&
                                has_sure_header(context, &trial));
}

/* ---- Comments ---- */

struct comments {
    const char *end;      /* of those that may be a title; NULL if there are none */
    bool is_above_tag;    /* a line that starts with # too, but has the numbers of a row */
    struct top as_header; /* how to read them if the last splits as the rows do */
};

/* The lines that start with #, above a table whose rows do not. */
static struct comments find_comments(const struct table *table) {
    const struct layout outer = outer_layout(table);
    const char *below = first_uncommented_line(&outer);
    struct comments comments = {0};
    if (table->settings->skip_scope || !has_byte(between(outer.start, below), '#') ||
        starts_with_ruled_header(&outer))
        return comments;
    const struct file_settings settings = declare_top(table, (struct top){.below_comments = below});
    struct table rest = table_under(table, &settings);
    rest.layout = likeliest_layout(&rest);
    const struct crowd rows = crowd_of(&rest, between(below, outer.end));
    if (!rows.is_table || rows.rows == 0 || rows.tagged_rows > 0)
        return comments;
    for (const char *line = outer.start; line < below;
         line = next_line_in(outer.dialect, line, below)) {
        if (*line != '#')
            continue;
        const bool splits = splits_alike(&rows, line);
        if (splits && has_numbers_alike(&rows, line))
            return (struct comments){comments.end, .is_above_tag = true};
        comments.as_header = (struct top){comments.end ? line : NULL,
                                          splits ? LAST_OF_COMMENTS : HEADER_NOT_GUESSED};
        comments.end = next_line_in(outer.dialect, line, below);
    }
    return comments;
}

/* Without a sure header. A declared one is the first line, unless a # header follows that. */
static struct top top_by_comments(const struct file_settings *settings, struct comments comments) {
    if (settings->header != SAID_NO && comments.as_header.header == LAST_OF_COMMENTS)
        return comments.as_header;
    const bool is_declared = settings->header == SAID_YES && settings->header_scope;
    return (struct top){.below_comments = is_declared ? NULL : comments.end};
}

bool read_below_top(const pk_context *context, struct table *table, table_reader_fn *read) {
    const struct file_settings *settings = table->settings;
    if (settings->header_rows || has_named_column(settings))
        return read(context, table);
    const struct comments comments = find_comments(table);
    const bool is_header_open =
        settings->header == UNSAID || (settings->header == SAID_YES && comments.end);
    if (is_header_open && !comments.is_above_tag &&
        try_sure_header(context, table, read, comments.end))
        return true;
    return !lacks_memory(table) &&
           read_with_top(context, table, read, top_by_comments(settings, comments));
}

/* ---- Saying so ---- */

/* When a shuffle is undone, these are warnings. An earlier release took the lines as rows, and its
 * shuffle may have put them there. */

static void note_comments(struct table *table) {
    const char *first = memchr(table->input->text.data, '#', title_of(table).size);
    add_remark(table, table->settings->is_being_restored, first,
               "the lines on top that start with # are taken as a title: %s",
               quote_line(table, first).text);
    advise(table, "Give --skip %zu if they are one, or --skip 0 if they are not.",
           input_line_of(table->input, table->layout.start) - 1);
}

/* Among several files, --header would be for them all. */
static void advise_on_header(struct table *table) {
    const struct file_settings *settings = table->settings;
    struct phrase skip = {""};
    if (table->layout.header_evidence == LAST_OF_COMMENTS)
        phrase_add(&skip, "--skip %zu ", input_line_of(table->input, table->layout.header) - 1);
    advise(table, "Give %s%s--no-header if it is a row.",
           settings->has_companions ? "" : "--header if it is one, or ", skip.text);
    if (settings->purpose == FOR_SHUFFLING && !settings->has_companions)
        advise(table, "To shuffle other files alike, name them all and give --into DIR.");
}

static void note_header(struct table *table) {
    const struct layout *layout = &table->layout;
    const bool is_in_doubt = layout->header_evidence == ONE_ROW_MORE_IN_DOUBT;
    const bool is_by_count = is_in_doubt || layout->header_evidence == ONE_ROW_MORE;
    add_remark(table, is_in_doubt || table->settings->is_being_restored, layout->header,
               "this is taken as a header above %s%s: %s", counted(table->count, "row").text,
               is_by_count ? ", since only then do the files agree" : "",
               quote_line(table, layout->header).text);
    if (is_by_count)
        advise(table,
               "If it is a row, the files are out of step. If all have headers, give --header.");
    else
        advise_on_header(table);
}

void note_top(struct table *table) {
    if (table->layout.has_comments)
        note_comments(table);
    if (table->layout.header_evidence != HEADER_NOT_GUESSED)
        note_header(table);
}
