#include "tables/guess/items.h"

#include "tables/formats/rows.h"
#include "tables/guess/guess.h"
#include "tables/join.h"
#include "tables/keys.h"

bool advise_footer(struct table *table, const char *footer) {
    size_t lines = count_filled_lines(table, footer);
    return advise(table, "If line %zu starts a footer, give --%sfooter %zu.",
                  input_line_of(table->input, footer), table->settings->prefix, lines);
}

static void describe_bad_row(struct table *table, struct row_shape row) {
    const struct layout *layout = &table->layout;
    struct phrase text = quote(between(row.start, row.line_end));
    const char *model =
        layout->header && !layout->header_shift ? layout->names : first_row(layout).start;
    if (row.bad_quote)
        set_fault(table, row.bad_quote,
                  "the quote that starts %s is never closed at the end of a field",
                  quote_line(table, row.bad_quote).text);
    else if (row.width < least_width(layout))
        set_fault(table, row.start, "%s in column %zu, but this row has only %s: %s",
                  layout->column_count == layout->key_parts ? "the key is" : "a value is needed",
                  least_width(layout), counted(row.width, "field").text, text.text);
    else
        set_fault(table, row.start, "split at %s, this row has %s, but line %zu has %zu: %s",
                  name_of_delimiter(layout->dialect.delimiter)->plural,
                  counted(row.width, "field").text, input_line_of(table->input, model),
                  layout->width, text.text);
}

static bool advise_on_uneven_row(struct table *table, struct row_shape row) {
    const char *prefix = table->settings->prefix;
    if (table->layout.header_shift)
        return advise(table,
                      "The header is one name short, which is clear only if all rows are even.");
    if (!table->layout.header && row.start == first_row(&table->layout).next &&
        row.width == table->layout.width + 1)
        advise(table,
               "If the first row is a header without a name for the first column, give --%sheader.",
               prefix);
    if (has_column_items(table))
        return advise(table, "Columns can be told apart only if all rows are even.");
    return advise(table,
                  "Uneven rows leave the delimiter in doubt. Confirm it with --%sdelimiter, or "
                  "declare a title with --%sskip N or a header with --%sheader.",
                  prefix, prefix, prefix);
}

static bool fail_bad_row(struct table *table, const char *at) {
    const struct layout *layout = &table->layout;
    const char *prefix = table->settings->prefix;
    struct row_shape row = measure_row(layout->dialect, at, layout->end);
    describe_bad_row(table, row);
    const char *footer = find_likely_footer(layout);
    if (footer && footer <= at)
        advise_footer(table, footer);
    if (row.bad_quote)
        return advise(table,
                      "Close the field, and double any quote inside it. If quotes are plain "
                      "characters here, give --%squotes none.",
                      prefix);
    if (row.width >= least_width(layout))
        return advise_on_uneven_row(table, row);
    if (least_width(layout) > layout->width && layout->width > 1)
        advise(table, "For a column whose name is made of digits, write name: before them.");
    else if (!layout->header && at == first_row(layout).start)
        advise(table, "If it is a title, declare it with --%sskip.", prefix);
    return false;
}

bool check_key_pattern(struct table *table) {
    const char *field = table->odd_rows[RUNAWAY_KEY];
    if (!field)
        return true;
    set_fault(table, field, "the key pattern %s backtracks too much on %s",
              quote_text(table->settings->key_pattern).text, quote_line(table, field).text);
    return advise(
        table,
        "Anchor its start with ^ or \\b, and put no repetition inside another, as (a+)+ does.");
}

static bool check_margins_exist(struct table *table) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    if (!is_text(layout) || layout->body < layout->end)
        return true;
    size_t footer = count_filled_lines(table, layout->end);
    if (footer < settings->footer)
        return set_fault(table, NULL, "the footer is to have %s, but only %zu are left for it",
                         counted(settings->footer, "line").text, footer);
    return layout->header_rows >= settings->header_rows ||
           set_fault(table, NULL, "the header is to have %s, but only %zu are left for it",
                     counted(settings->header_rows, "row").text, layout->header_rows);
}

static bool scan(const pk_context *context, struct table *table, uint32_t wanted) {
    if (!check_margins_exist(table))
        return false;
    return table->layout.format->scan(context, table, wanted) ||
           (is_text(&table->layout) && table->odd_rows[BAD_ROW] &&
            fail_bad_row(table, table->odd_rows[BAD_ROW]));
}

bool read_items(const pk_context *context, struct table *table, uint32_t wanted) {
    bool ok = scan(context, table, wanted);
    table->count = table->row_count;
    return ok && check_key_pattern(table);
}

bool find_rows(const pk_context *context, struct table *table) {
    if (table->rows)
        return true;
    return scan(context, table, WANT_ROWS) &&
           (has_column_items(table) || table->row_count == table->count ||
            set_fault(table, NULL, "the file changed while it was being read"));
}

bool is_key_of(struct table *table, const char *at, const struct table *other) {
    struct item_fields found;
    get_fields_in_row(&table->layout, between(at, end_of(table->input->text)), &found);
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    bool is_key =
        found.key_parts > 0 && has_key(other, key_of_fields(&maker, found.fields, found.key_parts));
    key_maker_end(&maker);
    return is_key;
}

static bool is_even(const struct table *table) {
    const struct layout *layout = &table->layout;
    return !is_list(layout) && !table->odd_rows[LONG_ROW] && !table->odd_rows[SHORT_ROW];
}

/* An escaped quote that splits a field in each row passes for a header that is one short, and one
 * in the first rows can make them pass for a title. */
static bool is_surely_even(const struct table *table) {
    return is_even(table) && !table->layout.is_one_short && !table->layout.rival_header;
}

bool read_with_either_quotes(const pk_context *context, struct table *table,
                             table_reader_fn *read) {
    enum { ENOUGH_TO_TELL_A_LIST = 1 << 20 };
    bool ok = read(context, table);
    pk_string text = table->input->text;
    if (ok && is_list(&table->layout))
        text.size = min_size(text.size, ENOUGH_TO_TELL_A_LIST);
    if (table->settings->dialect.quotes || table->layout.has_rule ||
        (ok && is_surely_even(table)) || !has_escaped_quote(text))
        return ok;
    struct file_settings settings = *table->settings;
    settings.dialect.quotes = QUOTES_BACKSLASH;
    struct table trial = table_under(table, &settings);
    bool is_better = read(context, &trial) && is_even(&trial) &&
                     (!ok || !is_even(table) || trial.layout.width < table->layout.width ||
                      trial.layout.body < table->layout.body);
    return table_end_trial(table, &trial, is_better) || ok;
}
