#include "tables/guess/keyed.h"

#include "tables/guess/column_names.h"
#include "tables/guess/file_format.h"
#include "tables/guess/items.h"
#include "tables/guess/layout.h"
#include "tables/guess/quoting.h"
#include "tables/join.h"

static uint32_t wanted_by(const struct file_settings *settings) {
    return settings->purpose == FOR_COPYING ? WANT_KEYS | WANT_ROWS : WANT_KEYS;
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

static bool may_be_list(const struct table *table, bool was_read, const struct table *other) {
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
static bool read_as_list(pk_context *context, struct table *table, const struct table *other) {
    struct table list = table_under(table, table->settings);
    list.layout = list_layout(&list);
    bool is_list = read_items(context, &list, wanted_by(table->settings)) &&
                   (count_matches(context, &list, other).met > 0 ||
                    (list.layout.header && is_key_of(&list, list.layout.header, other)));
    if (is_list && has_split_header(table))
        doubt_list(&list, table->layout.header);
    return table_end_trial(table, &list, is_list);
}

static bool read_again(const pk_context *context, struct table *table,
                       const struct file_settings *settings) {
    struct table trial = table_under(table, settings);
    bool ok = read_keyed(context, &trial);
    return table_end_trial(table, &trial, true) && ok;
}

/* A line that the other file has as a key is no rule, and no sep= line. */
static bool reconsider_margins(const pk_context *context, struct table *table,
                               const struct table *other) {
    const struct layout *layout = &table->layout;
    const char *top = table->input->text.data;
    struct file_settings settings = *table->settings;
    const char *rule = layout->has_rule && !settings.header_rows
                           ? measure_row(layout->dialect, layout->header, layout->end).next
                           : NULL;
    bool has_guessed_title = !settings.skip_scope && layout->start > top;
    settings.rules_are_rows = (rule && is_key_of(table, rule, other)) ||
                              (has_guessed_title && is_key_of(table, top, other));
    if (settings.rules_are_rows)
        return read_again(context, table, &settings);
    if (settings.footer_scope || footer_of(table).size == 0 ||
        !is_key_of(table, layout->end, other))
        return true;
    settings.footer_scope = PER_FILE;
    return read_again(context, table, &settings);
}

/* Takes the lines of a file that is named as records, if only they are the other file's keys. */
static bool read_as_lines(pk_context *context, struct table *table, bool was_read,
                          const struct table *other) {
    struct file_settings settings;
    if (!settings_for_lines(table, &settings) || other->count == 0 ||
        (was_read &&
         (has_key(table, key_at(other, 0)) || count_matches(context, table, other).met > 0)))
        return false;
    struct table lines = table_under(table, &settings);
    bool fits =
        read_keyed(context, &lines) &&
        2 * count_matches(context, &lines, other).met >= min_size(lines.count, other->count) &&
        lines.count > 0;
    if (!table_end_trial(table, &lines, fits))
        return false;
    doubt_lines_of_records(table, "only those fit the other file's keys");
    return true;
}

bool reconsider_keyed(pk_context *context, struct table *table, bool was_read,
                      const struct table *other) {
    if (guess_format(table) != &format_text)
        return (was_read && is_text(&table->layout)) ||
               read_as_lines(context, table, was_read, other) || was_read;
    if (may_be_list(table, was_read, other) && read_as_list(context, table, other))
        was_read = true;
    return was_read && reconsider_margins(context, table, other);
}
