#include "tables/guess/file_format.h"

#include "io/codecs.h"
#include "tables/guess/guess.h"
#include "tables/guess/items.h"
#include "tables/guess/layout.h"
#include "tables/guess/margins.h"

static bool is_named_as(const struct input *input, const struct format *format) {
    for (const char *const *extension = format->extensions; *extension; extension++)
        if (path_has_extension(input->path, *extension))
            return true;
    return false;
}

static bool has_own_header(const struct file_settings *settings) {
    return settings->header == SAID_YES && is_for_this_file(settings, settings->header_scope);
}

static bool has_options_of_text(const struct file_settings *settings) {
    bool has_numbered_key = false;
    for (size_t part = 0; part < settings->key_parts; part++)
        has_numbered_key |= settings->columns[part].number > 0;
    return has_numbered_key || settings->dialect.delimiter || settings->has_column_items ||
           has_own_header(settings);
}

const struct format *guess_format(const struct table *table) {
    if (table->settings->format)
        return table->settings->format;
    for (const struct format *const *next = formats; *next; next++) {
        const struct format *format = *next;
        pk_string text = format->extensions ? trimmed(table->input->text) : table->input->text;
        if (format->start && starts_with(text, string_of(format->start)) &&
            (!format->extensions ||
             (is_named_as(table->input, format) && !has_options_of_text(table->settings))))
            return format;
    }
    return &format_text;
}

/* A shared option is for the other file, but one for this file must not be passed over. */
static bool check_options(struct table *table, const struct format *format, uint32_t wanted) {
    const struct file_settings *settings = table->settings;
    bool is_binary = !format->get_fields;
    if (is_binary && (wanted & WANT_KEYS)) {
        set_fault(table, NULL, "this is a NumPy .npy file, whose rows have no keys");
        return advise(table, "Move its rows with 'permkit apply', or read a permutation through "
                             "<(permkit convert --lines FILE).");
    }
    const char *option = NULL;
    if (has_own_header(settings) || (is_binary && (settings->skip > 0 || settings->footer > 0)))
        option = "a title, a header or a footer";
    else if (!format->takes_key &&
             (has_score(settings) || is_for_this_file(settings, settings->key_scope)))
        option = "columns to choose";
    else if (is_binary ? settings->has_keep : settings->has_column_items)
        option = is_binary ? "columns to keep" : "columns to move";
    return !option || set_fault(table, NULL, "this file is read as %s, which does not have %s",
                                format->name, option);
}

bool read_records(const pk_context *context, struct table *table, const struct format *format,
                  uint32_t wanted) {
    const struct file_settings *given = table->settings;
    struct file_settings own = {
        .skip = is_for_this_file(given, given->skip_scope) ? given->skip : 0,
        .footer = is_for_this_file(given, given->footer_scope) ? given->footer : 0,
        .rules_are_rows = true,
        .dialect.line_ends = given->dialect.line_ends,
    };
    struct table bare = table_under(table, &own);
    struct layout outer = outer_layout(&bare);
    size_t key_parts = format->takes_key ? max_size(given->key_parts, 1) : 1;
    table->layout = (struct layout){.format = format,
                                    .dialect = own.dialect,
                                    .start = outer.start,
                                    .body = outer.start,
                                    .end = outer.end,
                                    .width = 1,
                                    .key_parts = key_parts};
    return check_options(table, format, wanted) && read_items(context, table, wanted);
}

bool settings_for_lines(const struct table *table, struct file_settings *settings) {
    *settings = *table->settings;
    settings->format = &format_text;
    return !table->settings->format && guess_format(table)->extensions;
}

void doubt_lines_of_records(struct table *table, const char *why) {
    add_doubt(table, NULL, "this is named as %s, but is read by lines, since %s",
              guess_format(table)->name, why);
    advise(table, "Give --%sformat text if that is meant, or --%sformat %s if not.",
           table->settings->prefix, table->settings->prefix, guess_format(table)->name);
}

/* A comment, a blank line or an empty record may come first. */
static bool resembles_near_top(const struct format *format, pk_string text) {
    enum { LINES_TRIED = 5 };
    for (size_t line = 0; line < LINES_TRIED && text.size > 0; line++) {
        if (format->resembles(text))
            return true;
        if (!is_space(*text.data) && *text.data != ';' && *text.data != *format->start)
            return false;
        text = between(next_line(text.data, end_of(text)), end_of(text));
    }
    return false;
}

/* Old FASTA files start with comments after a semicolon. */
static pk_string text_from_first_record(const struct table *table) {
    const char *end = end_of(table->input->text);
    const char *top = table->layout.start ? table->layout.start : table->input->text.data;
    while (top < end && (is_space(*top) || *top == ';'))
        top = *top == ';' ? next_line_in(table->settings->dialect, top, end) : top + 1;
    return between(top, end);
}

/* Whatever its letters are: it starts as a record does, and has the second mark below another line.
 */
static bool has_marks_of(const struct format *format, const struct table *table) {
    const pk_string text = text_from_first_record(table);
    if (!starts_with(text, string_of(format->start)))
        return false;
    bool has_other_line = false;
    for (const char *line = text.data;
         (line = next_line_in(table->settings->dialect, line, end_of(text))) < end_of(text);) {
        if (*line == format->second_mark && has_other_line)
            return true;
        has_other_line |= *line != format->second_mark && !is_line_end(*line);
    }
    return false;
}

const struct format *format_passed_over(const struct table *table) {
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->syntax && *format != table->layout.format &&
            starts_with(text_from_first_record(table), string_of((*format)->start)))
            return *format;
    return NULL;
}

bool has_split_records(const struct table *table) {
    const struct format *format = format_passed_over(table);
    return format && format->resembles &&
           (is_named_as(table->input, format) || resembles_near_top(format, table->input->text) ||
            has_marks_of(format, table));
}

/* Where keys would show a mistake, it takes the letters of a sequence to raise a doubt. */
static bool may_be(const struct format *format, const struct table *table) {
    return format->resembles && (resembles_near_top(format, table->input->text) ||
                                 (table->settings->is_alone && has_marks_of(format, table)));
}

void doubt_text_format(struct table *table) {
    if (table->settings->format || guess_format(table) != &format_text)
        return;
    for (const struct format *const *format = formats; *format; format++) {
        if (!may_be(*format, table))
            continue;
        add_doubt(table, NULL, "this looks like %s, but each line is taken as an item",
                  (*format)->name);
        advise(table, "Give --%sformat %s to take whole records, or --%sformat text.",
               table->settings->prefix, (*format)->name, table->settings->prefix);
    }
}

static bool read_as_described(const pk_context *context, struct table *table) {
    return find_layout(table) && read_items(context, table, wanted_by(table->settings));
}

/* Without a key, lines that are no JSON can still be matched, as in any list. */
static bool read_by_format(const pk_context *context, struct table *table,
                           const struct format *format) {
    struct file_settings settings;
    if (read_records(context, table, format, wanted_by(table->settings)))
        return true;
    if (!format->items_are_lines || table->settings->column_count > 0 ||
        !settings_for_lines(table, &settings))
        return false;
    struct table lines = table_under(table, &settings);
    if (!table_end_trial(table, &lines, read_as_described(context, &lines)))
        return false;
    doubt_lines_of_records(table, "some line is not valid");
    return true;
}

bool read_keyed(const pk_context *context, struct table *table) {
    const struct format *format = guess_format(table);
    if (format != &format_text)
        return read_by_format(context, table, format);
    if (table->settings->column_count == 0)
        return read_as_described(context, table);
    return read_with_either_quotes(context, table, read_as_described);
}
