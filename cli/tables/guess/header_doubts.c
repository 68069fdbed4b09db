#include "tables/guess/header_doubts.h"

#include "tables/guess/column_names.h"
#include "tables/guess/items.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"

static size_t line_of(const struct table *table, const char *at) {
    return input_line_of(table->input, at);
}

void doubt_first_row(struct table *table) {
    if (!may_have_header(table))
        return;
    const char *first = first_row(&table->layout).start;
    const char *prefix = table->settings->prefix;
    add_doubt(table, first, "this looks like a header, but is taken as a row: %s",
              quote_line(table, first).text);
    advise(table, "Give --%sheader if it is one, or --%sno-header if it is not.", prefix, prefix);
}

/* pandas leaves the name of its index empty. */
static bool is_as_full(struct dialect dialect, struct row_shape row, struct row_shape header) {
    size_t corner =
        trimmed(field_in(dialect, between(row.start, row.line_end), 0).content).size == 0;
    return (row.filled == header.filled && row.filled > 1) ||
           (row.width == header.width && row.filled > 1 && row.filled + corner >= header.filled);
}

/* A header that was searched for may be a row of data, in which a value equals a name. */
static void doubt_title(struct table *table) {
    const struct layout *layout = &table->layout;
    if (!layout->header || has_column_items(table))
        return;
    struct row_shape header = measure_row(layout->dialect, layout->names, layout->end);
    const char *rival = layout->rival_header;
    for (const char *line = layout->start; line < layout->header && !rival;
         line = next_line(line, layout->end))
        if (is_as_full(layout->dialect, measure_row(layout->dialect, line, layout->header), header))
            rival = line;
    if (!rival && table->count == 0 && title_of(table).size > 0 && layout->header > layout->start)
        rival = layout->start;
    if (!rival)
        return;
    add_doubt(table, layout->header,
              "this is taken as the header, though line %zu above it could start a table: %s",
              line_of(table, rival), quote_line(table, layout->header).text);
    advise(table,
           "If all above it is a title, give --%sskip %zu. If the header is further up, give the "
           "key as that has it.",
           table->settings->prefix, line_of(table, layout->header) - 1);
}

/* A title may mention the key's name, and be as wide as a row. */
static void doubt_name_in_first_row(struct table *table) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    const char *first = first_row(layout).start;
    if (!layout->header || is_list(layout) || layout->has_rule || settings->header_rows ||
        settings->skip_scope || !has_named_column(settings) ||
        !holds_column_names(table, layout->dialect, first, layout->end))
        return;
    add_doubt(table, first,
              "this is taken as a row, though it has the key's name as the header does: %s",
              quote_line(table, first).text);
    advise(table, "Give --%sskip %zu if it is the header, or --%sskip %zu if it is not.",
           settings->prefix, line_of(table, first) - 1, settings->prefix,
           line_of(table, layout->header) - 1);
}

static void doubt_short_header(struct table *table) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    if (!layout->is_one_short || layout->has_row_names || settings->is_symmetric ||
        settings->row_names != UNSAID || !(has_named_column(settings) || has_column_items(table)))
        return;
    add_doubt(table, layout->header,
              "the rows have one more field than this header, and its names are taken to start at "
              "column %zu",
              1 + layout->header_shift);
    advise(table,
           "Give --%srow-names if column 1 has no name, or --%sno-row-names if it has the first.",
           settings->prefix, settings->prefix);
}

/* Units or types below the names. Such a row has no partner, unless the other file has one too. */
static void doubt_second_header_row(struct table *table, const struct table *other) {
    const struct layout *layout = &table->layout;
    if (!other || !layout->header || layout->has_rule || table->settings->header_rows ||
        has_column_items(table) || is_list(layout) || !starts_with_words_above_numbers(layout))
        return;
    const char *first = first_row(layout).start;
    bool is_in_both = other->layout.header && !is_list(&other->layout) &&
                      starts_with_words_above_numbers(&other->layout);
    if (!is_in_both && is_key_of(table, first, other))
        return;
    add_doubt(table, first, "this has words above columns of numbers, but is taken as a row: %s",
              quote_line(table, first).text);
    struct phrase skip = {""};
    if (layout->header > layout->start && title_of(table).size > 0)
        phrase_add(&skip, "--%sskip %zu with ", table->settings->prefix,
                   line_of(table, layout->header) - 1);
    advise(table, "Give %s--%sheader-rows 2 if it belongs to the header, or 1 if it does not.",
           skip.text, table->settings->prefix);
}

/* Without a name to search for, a title above a ruled table is taken as rows. */
static void doubt_ruled_table_below(struct table *table) {
    enum { LINES_TRIED = 20 };
    struct layout below = table->layout;
    if (below.header || table->settings->skip_scope || table->settings->header != UNSAID)
        return;
    for (size_t line = 1;
         line < LINES_TRIED && (below.start = next_line(below.start, below.end)) < below.end;
         line++) {
        if (trimmed(line_at(table, below.start)).size == 0 || !starts_with_ruled_header(&below))
            continue;
        add_doubt(table, below.start,
                  "a table seems to start here, but every line is taken as a row: %s",
                  quote_line(table, below.start).text);
        advise(table, "Give --%sskip %zu if all above it is a title, or --%sskip 0.",
               table->settings->prefix, line_of(table, below.start) - 1, table->settings->prefix);
        return;
    }
}

void find_header_doubts(struct table *table, const struct table *other) {
    doubt_title(table);
    doubt_name_in_first_row(table);
    doubt_short_header(table);
    doubt_second_header_row(table, other);
    doubt_ruled_table_below(table);
}
