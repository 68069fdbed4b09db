#include "tables/guess/top.h"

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

/* Ends a trial of a top. */
static bool take_top(struct table *table, struct table *trial, struct top top, bool is_better) {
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
    return take_top(table, &trial, top, true) && ok;
}

bool take_first_row_as_header(const pk_context *context, struct table *table,
                              table_reader_fn *read) {
    return read_with_top(context, table, read,
                         (struct top){top_of(&table->layout).below_comments, ONE_ROW_MORE});
}

/* ---- A sure header ---- */

/* No number, and a word above a column of numbers. Under a rule, a header needs no guess. */
static bool has_sure_header(const pk_context *context, const struct table *table) {
    const struct layout *layout = &table->layout;
    if (!layout->header || starts_with_ruled_header(layout))
        return false;
    struct crowd rows = crowd_of(table, between(layout->body, layout->end));
    size_t shift = layout->header_shift;
    if (is_list(layout))
        shift = measure_row(rows.dialect, layout->names, layout->end).width + 1 == rows.usual_width;
    return !has_number(&rows, layout->names) &&
           has_word_above_numbers(context, &rows, layout->names, shift);
}

/* The first rows show whether it is worth reading them all. */
static bool try_sure_header(const pk_context *context, struct table *table, table_reader_fn *read,
                            const char *below_comments) {
    const struct top top = {below_comments, WORD_ABOVE_NUMBERS};
    const struct file_settings settings = declare_top(table, top);
    struct table trial = table_under(table, &settings);
    trial.layout = likeliest_layout(&trial);
    return take_top(table, &trial, top,
                    has_sure_header(context, &trial) && read(context, &trial) &&
                        has_sure_header(context, &trial));
}

/* ---- Comments ---- */

struct comments {
    const char *first, *last, *end; /* all NULL if there are none */
    bool may_end_in_header;
    bool is_above_hashed_row; /* one that starts with # too, but is like the rows below it */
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
    if (!rows.is_table || rows.rows == 0 || rows.hashed_rows > 0)
        return comments;
    for (const char *line = outer.start; line < below;
         line = next_line_in(outer.dialect, line, below)) {
        if (*line != '#')
            continue;
        if (splits_alike(&rows, line) && has_numbers_alike(&rows, line))
            return (struct comments){.end = comments.end, .is_above_hashed_row = true};
        comments = (struct comments){comments.first ? comments.first : line, line,
                                     next_line_in(outer.dialect, line, below),
                                     splits_alike(&rows, line), false};
    }
    return comments;
}

/* A declared header is the first line, unless a better one follows. */
bool read_below_top(const pk_context *context, struct table *table, table_reader_fn *read) {
    const struct file_settings *settings = table->settings;
    if (settings->header_rows || has_named_column(settings))
        return read(context, table);
    const struct comments comments = find_comments(table);
    const bool is_declared = settings->header == SAID_YES && settings->header_scope;
    const bool may_have_header = settings->header != SAID_NO && !comments.is_above_hashed_row;
    if (may_have_header && (comments.end || settings->header == UNSAID) &&
        try_sure_header(context, table, read, comments.end))
        return true;
    struct top top = {.below_comments = is_declared ? NULL : comments.end};
    if (may_have_header && comments.may_end_in_header)
        top = (struct top){comments.last > comments.first ? comments.last : NULL, LAST_OF_COMMENTS};
    return !lacks_memory(table) && read_with_top(context, table, read, top);
}

/* ---- Saying so ---- */

/* An earlier release took these lines as rows, and its shuffle may have put them there. */
static void remark_on_top(struct table *table, const char *line, const char *what) {
    (table->settings->is_being_restored ? add_doubt : add_note)(table, line, "%s: %s", what,
                                                                quote_line(table, line).text);
}

static void note_comments(struct table *table) {
    const char *first = memchr(table->input->text.data, '#', title_of(table).size);
    remark_on_top(table, first, "the lines on top that start with # are taken as a title");
    advise(table, "Give --skip %zu if they are one, or --skip 0 if they are not.",
           input_line_of(table->input, table->layout.start) - 1);
}

static void note_header(struct table *table) {
    const struct layout *layout = &table->layout;
    struct phrase what = {""};
    phrase_add(&what, "this is taken as a header above %s%s", counted(table->count, "row").text,
               layout->header_evidence == ONE_ROW_MORE ? ", since only then do the files agree"
                                                       : "");
    remark_on_top(table, layout->header, what.text);
    if (layout->header_evidence == ONE_ROW_MORE)
        return;
    advise(table, "Give --header if it is one, or %s--no-header if it is a row.",
           layout->header_evidence == LAST_OF_COMMENTS ? "--skip N with " : "");
    if (table->settings->purpose == FOR_SHUFFLING && !table->settings->is_top_confirmed)
        advise(table, "To shuffle other files alike, name them all and give --into DIR.");
}

void note_top(struct table *table) {
    if (table->layout.has_comments)
        note_comments(table);
    if (table->layout.header_evidence != HEADER_NOT_GUESSED)
        note_header(table);
}
