#include "tables/guess/comments.h"

#include "tables/guess/guess.h"
#include "tables/guess/items.h"
#include "tables/guess/likeness.h"
#include "tables/guess/margins.h"

static bool has_hash(const struct table *table, size_t item) {
    return starts_with_hash(&table->layout, row_at(table, item).data);
}

/* An option that says where the rows start or end speaks for the line at that end. To say that
 * there is no title, or that each line is an item, speaks for all. */
static bool is_declared_a_row(const struct table *table, size_t item) {
    const struct file_settings *settings = table->settings;
    return settings->format || (settings->skip_scope && settings->skip == 0) ||
           (item == 0 && (settings->skip_scope || settings->header_rows)) ||
           (item + 1 == table->count && settings->footer_scope);
}

/* A tag such as #news is a key like any other. It is a row too if most rows have one, and so it is
 * in the middle of a list. */
static size_t find_comment(const struct table *table) {
    size_t hashed = 0;
    for (size_t item = 0; item < table->count; item++)
        hashed += has_hash(table, item);
    if (hashed == 0 || hashed == table->count)
        return table->count;
    const bool are_tags_odd = table->settings->is_alone && 2 * hashed <= table->count;
    const bool is_table =
        are_tags_odd && crowd_of(table, between(table->layout.body, table->layout.end)).is_table;
    for (size_t item = 0; item < table->count; item++) {
        bool is_odd_tag = are_tags_odd && (is_table || item == 0 || item + 1 == table->count);
        if (has_hash(table, item) && (is_odd_tag || starts_as_comment(row_at(table, item).data)) &&
            !is_declared_a_row(table, item))
            return item;
    }
    return table->count;
}

/* `end` is the first item after it that has no #. */
static void advise_on_place(struct table *table, size_t item, size_t end) {
    const struct layout *layout = &table->layout;
    const char *prefix = table->settings->prefix;
    const size_t skipped = input_line_of(table->input, end_of(title_of(table))) - 1;
    struct phrase skip = {""};
    if (skipped > 0)
        phrase_add(&skip, "--%sskip %zu ", prefix, skipped);
    if (end == table->count)
        advise_footer(table, row_at(table, item).data);
    else if (item == 0 && !layout->header)
        advise(table, "If it starts a title, give --%sskip %zu.", prefix,
               input_line_of(table->input, row_at(table, end).data) - 1);
    else if (item + layout->header_rows <= 1 || item == 0)
        advise(table, "If it belongs to the header, give %s--%sheader-rows %zu.", skip.text, prefix,
               layout->header_rows + end);
    else
        advise(table,
               "If it is a comment, take it out: --%sskip and --%sfooter reach only the ends.",
               prefix, prefix);
    advise(table, "To take every such line as a row, give --%s%s.", prefix,
           skipped > 0 ? "format text" : "skip 0");
}

void doubt_comments(const pk_context *context, struct table *table) {
    if (!is_text(&table->layout) || has_column_items(table) ||
        !has_byte(between(table->layout.body, table->layout.end), '#') ||
        !find_rows(context, table))
        return;
    const size_t item = find_comment(table);
    if (item == table->count)
        return;
    size_t end = item;
    while (end < table->count && has_hash(table, end))
        end++;
    const char *line = row_at(table, item).data;
    add_doubt(table, line, "this may be a comment, but is taken as a row: %s",
              quote_line(table, line).text);
    advise_on_place(table, item, end);
}
