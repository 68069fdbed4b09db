#include "reading/items.h"

static bool fail_bad_quote(struct table *table, const char *open) {
    set_fault(table, open, "the quote that starts %s is never closed at the end of a field",
              quote_line(table, open).text);
    return advise(table, "Close the field, and double any quote inside it.");
}

static bool fail_uneven(struct table *table, struct row_shape row) {
    const struct layout *layout = &table->layout;
    const char *prefix = table->settings->prefix;
    const char *model = layout->header && !layout->header_shift
                            ? layout->header
                            : next_filled_row(layout->dialect, layout->body, layout->end).start;
    set_fault(table, row.start, "split at %s, this row has %s, but line %zu has %zu: %s",
              name_of_delimiter(layout->dialect.delimiter)->plural,
              counted(row.width, "field").text, input_line_of(table->input, model), layout->width,
              quote(between(row.start, row.line_end)).text);
    if (layout->header_shift)
        return advise(table,
                      "The header is one name short, which is clear only if all rows are even.");
    if (layout->key_parts == 0)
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
    if (row.bad_quote)
        return fail_bad_quote(table, row.bad_quote);
    if (row.width >= width_for_key(layout))
        return fail_uneven(table, row);
    set_fault(table, at, "the key is in column %zu, but this row has only %s: %s",
              width_for_key(layout), counted(row.width, "field").text,
              quote(between(at, row.line_end)).text);
    if (width_for_key(layout) > layout->width && layout->width > 1)
        advise(table, "For a column whose name is made of digits, write name: before them.");
    else if (at == next_filled_row(layout->dialect, layout->start, layout->end).start)
        advise(table, "If it is a title, declare it with --%sskip.", prefix);
    return false;
}

static bool scan(const pk_context *context, struct table *table, const struct key_recipe *recipe,
                 bool wants_rows) {
    return table->layout.format->scan(context, table, recipe, wants_rows) ||
           (table->bad_row && fail_bad_row(table, table->bad_row));
}

bool read_items(const pk_context *context, struct table *table, const struct key_rules *rules,
                bool wants_rows) {
    struct key_recipe recipe =
        rules ? key_recipe_for(rules, &table->arena) : (struct key_recipe){0};
    bool ok = scan(context, table, rules ? &recipe : NULL, wants_rows);
    table->count = table->row_count;
    return ok;
}

bool find_rows(const pk_context *context, struct table *table) {
    return table->rows || (scan(context, table, NULL, true) &&
                           (has_column_items(table) || table->row_count == table->count ||
                            set_fault(table, NULL, "the file changed while it was being read")));
}

bool has_key(struct table *table, const struct key_rules *rules, const struct field *fields,
             size_t count) {
    struct key_recipe recipe = key_recipe_for(rules, &table->arena);
    pk_string key = count == 1 ? key_of_field(&recipe, *fields, &table->arena)
                               : key_of_fields(&recipe, fields, count, &table->arena);
    return key.size > 0 && find_key(key, table->keys, table->count) < table->count;
}
