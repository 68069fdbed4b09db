/* Two files that are read by key. The keys of each test every guess about the other. */
#include "tables/guess/column_items.h"
#include "tables/guess/comments.h"
#include "tables/guess/doubts.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/items.h"
#include "tables/guess/layout.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"
#include "tables/join.h"

/* ---- Reading both, and each again if need be ---- */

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
static bool reconsider_as_lines(pk_context *context, struct table *table, bool was_read,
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

/* Reads a file again if the keys of the other show a guess to be wrong. `was_read` is what
 * read_keyed() returned; this returns the same for the final reading. */
static bool reconsider_keyed(pk_context *context, struct table *table, bool was_read,
                             const struct table *other) {
    if (guess_format(table) != &format_text)
        return (was_read && is_text(&table->layout)) ||
               reconsider_as_lines(context, table, was_read, other) || was_read;
    return reconsider_as_list(context, table, was_read, other) &&
           reconsider_margins(context, table, other);
}

static bool has_memory(const struct table tables[SIDES]) {
    return !lacks_memory(&tables[REF]) && !lacks_memory(&tables[DATA]);
}

static bool read_both_by_rows(pk_context *context, struct table tables[SIDES]) {
    bool was_read[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        was_read[side] = read_keyed(context, &tables[side]);
    for (enum side side = REF; side < SIDES && has_memory(tables); side++) {
        enum side other = other_side(side);
        if (!(was_read[other]
                  ? reconsider_keyed(context, &tables[side], was_read[side], &tables[other])
                  : was_read[side]))
            return false;
    }
    return has_memory(tables);
}

/* ---- What the two readings must agree on ---- */

static bool check_key_widths(struct table *ref, const struct table *data) {
    size_t in_ref = max_size(ref->layout.key_parts, 1);
    size_t in_data = max_size(data->layout.key_parts, 1);
    if (in_ref == in_data || ref->count == 0 || data->count == 0)
        return true;
    set_fault(ref, NULL, "the key has %s in %s but %zu in %s", counted(in_ref, "column").text,
              ref->input->name.text, in_data, data->input->name.text);
    return advise(ref, "Give each file's columns with --ref-key and --data-key.");
}

/* Fails if one of some lines, which a shared option has taken from the items, has a key of the
 * other file. */
static bool refuse_lost_keys(struct table *table, pk_string lines, const char *part,
                             const struct table *other) {
    enum { MOST_LINES_CHECKED = 20 };
    struct row_shape row = {.next = lines.data};
    for (size_t i = 0; i < MOST_LINES_CHECKED; i++) {
        row = next_filled_row(table->layout.dialect, row.next, end_of(lines));
        if (row.start < end_of(lines) && is_key_of(table, row.start, other))
            return set_fault(
                table, row.start, "%s would be this %s's %s, but it is also a key of %s",
                quote_line(table, row.start).text, is_list(&table->layout) ? "list" : "file", part,
                other->input->name.text);
    }
    return true;
}

/* A shared option may be meant for the other file alone, and must not eat keys. */
static bool check_margins(struct table *table, const struct table *other) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    const char *prefix = settings->prefix;
    if (has_column_items(table))
        return true;
    if (is_list(layout) && settings->skip_scope == SHARED &&
        !refuse_lost_keys(table, between(table->input->text.data, layout->start), "title", other))
        return advise(table, "Say how many lines this file skips with --%sskip N.", prefix);
    bool is_assumed = is_list(layout) || (settings->header == SAID_YES && !layout->header_shift);
    if (layout->header && settings->header_scope != PER_FILE && is_assumed &&
        !refuse_lost_keys(table, between(layout->header, layout->body), "header", other))
        return advise(table, "Settle it with --%sheader%s or --%sno-header.", prefix,
                      settings->header_rows > 1 ? "-rows N" : "", prefix);
    if (settings->footer_scope == SHARED &&
        !refuse_lost_keys(table, footer_of(table), "footer", other))
        return advise(table, "Say how many lines this file's footer has with --%sfooter N.",
                      prefix);
    return true;
}

static void doubt_lost_line(struct table *list, const char *line, const char *part,
                            const char *option) {
    add_doubt(list, line, "%s is taken as this list's %s, not as a key",
              quote_line(list, line).text, part);
    advise(list, "If it is a key, give --%s%s.", list->settings->prefix, option);
}

/* Beside a table, a shared option is probably meant for that alone. The line that it takes from the
 * list is no key of the table, or reading would have failed; but it may be a missing one. A line
 * that the table has in the same place is surely none. */
static void doubt_margins_of_list(struct table *list, const struct table *other) {
    const struct file_settings *settings = list->settings;
    const struct layout *layout = &list->layout;
    pk_string theirs = other->input->text;
    const char *top = list->input->text.data;
    if (!is_list(layout) || is_list(&other->layout))
        return;
    if (settings->skip > 0 && settings->skip_scope == SHARED && !layout->header &&
        !starts_with(theirs, line_at(list, top)))
        doubt_lost_line(list, top, "title", "skip 0");
    if (layout->header && settings->header_scope == SHARED &&
        !starts_with(theirs, line_at(list, layout->header)) &&
        !seems_to_be_header(layout, layout->header))
        doubt_lost_line(list, layout->header, "header", "no-header");
    if (settings->footer > 0 && settings->footer_scope == SHARED &&
        !strings_equal(last_filled_line(other->layout.dialect, theirs),
                       last_filled_line(layout->dialect, list->input->text)))
        doubt_lost_line(list, layout->end, "footer", "footer 0");
}

static bool lacks_named_key(const struct table *table) {
    return has_named_column(table->settings) && is_text(&table->layout) && !table->layout.header &&
           table->count > 0 && table->settings->dialect.delimiter != NO_DELIMITER;
}

/* Two headers that nobody has declared pair off like any two rows, and shift what is counted. */
static void doubt_shared_header(struct table *ref, const struct table *data) {
    bool are_unsaid = !ref->layout.header && !data->layout.header &&
                      ref->settings->header == UNSAID && data->settings->header == UNSAID;
    if (data->settings->purpose == FOR_COPYING || !are_unsaid || ref->count < 2 ||
        data->count < 2 || !strings_equal(key_at(ref, 0), key_at(data, 0)) ||
        !(may_have_header(ref) || may_have_header(data)))
        return;
    const char *first = start_of_items(ref);
    add_doubt(ref, first, "both files seem to start with a header, which is taken as a row: %s",
              quote_line(ref, first).text);
    advise(ref, "Give --header if it is one, or --no-header if it is not.");
}

/* A comment takes a place in a ranking, and one on top of a table shifts every position. */
static bool would_comments_count(struct table *table, const struct table *other) {
    const struct layout *layout = &table->layout;
    if (table->settings->purpose != FOR_POSITIONS)
        return table->settings->purpose == FOR_RANKING;
    return is_text(layout) && !is_list(layout) && !layout->header && table->count > 0 &&
           starts_as_comment(start_of_items(table)) &&
           !is_key_of(table, start_of_items(table), other);
}

bool read_pair(pk_context *context, struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];
    bool has_columns = has_column_items(ref) || has_column_items(data);
    if (!(has_columns ? read_pair_with_columns : read_both_by_rows)(context, tables) ||
        !check_key_widths(ref, data) || !check_margins(ref, data) || !check_margins(data, ref))
        return false;
    for (enum side side = REF; side < SIDES; side++) {
        find_doubts(&tables[side], &tables[other_side(side)]);
        doubt_margins_of_list(&tables[side], &tables[other_side(side)]);
        if (would_comments_count(&tables[side], &tables[other_side(side)]))
            doubt_comments(context, &tables[side]);
    }
    doubt_shared_header(ref, data);
    if (lacks_named_key(ref) && lacks_named_key(data)) {
        add_doubt(data, NULL, "neither file has a column named %s, so whole lines are the keys",
                  quote(data->settings->columns[0].name).text);
        advise(data, "Leave out --key if they are plain lists.");
    }
    return !has_failed(ref) && !has_failed(data);
}
