#include "reading/columns.h"

#include "keys/keys.h"
#include "reading/column_names.h"
#include "reading/header_search.h"
#include "reading/layout.h"
#include "support/pages.h"

/* Every row that is tried costs a pass over the other file's keys. */
enum { MOST_KEYS_TRIED = 200 << 20 };

/* Splits the row at `at` into the table's names and keys. */
static bool take_names(struct table *table, struct dialect dialect, const char *at,
                       const struct key_rules *rules) {
    const char *end = end_of(table->input->text);
    size_t width = measure_row(dialect, at, end).width;
    table->names = pk_pages_new(width, sizeof *table->names);
    table->keys = pk_pages_new(width, sizeof *table->keys);
    if (!table->names || !table->keys)
        return false;
    table->count = table->name_count = split_row(dialect, at, end, table->names, width);
    struct key_recipe recipe = key_recipe_for(rules, &table->arena);
    for (size_t i = 0; i < table->count; i++)
        table->keys[i] = key_of_field(&recipe, table->names[i], &table->arena);
    return !table->arena.has_failed;
}

struct key_search {
    pk_context *context;
    struct table *table;
    const struct table *other;
    const struct key_rules *rules;
    size_t keys_tried;
};

static bool names_a_key(void *wanted, struct dialect dialect, const char *at, const char *end) {
    struct key_search *search = wanted;
    const struct table *other = search->other;
    /* A line that this delimiter does not split can only head rows that it does. */
    if (search->keys_tried > MOST_KEYS_TRIED ||
        (measure_row(dialect, at, end).width == 1 &&
         measure_row(dialect, next_line(at, end), end).width == 1))
        return false;
    search->keys_tried += other->count + 1000;
    struct table row = {.input = search->table->input};
    struct score score = {0};
    if (!take_names(&row, dialect, at, search->rules) ||
        !score_keys(search->context, other->keys, other->count, row.keys, row.count, &score))
        run_out_of_memory(search->table);
    table_clear(&row);
    return score.met > 0;
}

/* As wide as the table; or one short, if it is tabbed or quoted as R's headers are. */
static bool is_full_row(const struct layout *layout, struct row_shape row) {
    bool may_be_short = layout->dialect.delimiter == '\t' || *row.start == '"';
    return row.filled > 1 && !row.ends_empty &&
           (row.width == layout->width || (may_be_short && row.width + 1 == layout->width));
}

/* Taking a full row for a title would leave its fields behind when the columns move. It may also be
 * the real header, above a row in which a value happens to equal a key. */
static bool refuse_rows_above_header(struct table *table) {
    const struct layout *layout = &table->layout;
    const char *prefix = table->settings->prefix;
    for (const char *line = layout->start; line < layout->header;
         line = next_line(line, layout->end)) {
        struct row_shape row = measure_row(layout->dialect, line, layout->end);
        if (*line == '#' || !is_full_row(layout, row))
            continue;
        size_t header_line = input_line_of(table->input, layout->header);
        set_fault(table, line, "this full row stands above line %zu, the first with a key: %s",
                  header_line, quote(between(line, row.line_end)).text);
        return advise(table,
                      "If the lines above that are a title, which does not move with the columns, "
                      "give --%sskip %zu. If the first row is the header, give --%sheader.",
                      prefix, header_line - 1, prefix);
    }
    return true;
}

/* When no row holds a key we still want a header, so that the message can say how its names differ
 * from the keys. */
bool read_column_keys(pk_context *context, struct table *table, const struct table *other,
                      const struct key_rules *rules) {
    struct layout *layout = &table->layout;
    *layout = empty_layout(table);
    bool is_declared = table->settings->header_is_per_file;
    struct key_search search = {context, table, other, rules, 0};
    if (other && !is_declared &&
        search_for_header(layout, table->settings->delimiter, names_a_key, &search) &&
        !refuse_rows_above_header(table))
        return false;
    if (is_declared ||
        (!layout->header && !search_for_any_header(layout, table->settings->delimiter)))
        *layout = split_layout(table);
    if (!layout->header)
        return set_fault(table, NULL, "expected a header, but the file has no rows");
    layout->must_be_even = true;
    if (!take_names(table, layout->dialect, layout->names, rules))
        return run_out_of_memory(table);
    /* Unnamed columns at the end are a spreadsheet's padding, and stay there. */
    while (table->count > 0 && trimmed(table->names[table->count - 1].content).size == 0)
        table->count--;
    return check_item_count(table, table->count);
}

static void set_aside(struct table *table, size_t count) {
    count = min_size(count, table->count);
    table->first_item += count;
    table->count -= count;
    memmove(table->keys, table->keys + count, table->count * sizeof *table->keys);
}

static bool keep_through(struct table *table, struct column_choice choice) {
    size_t column;
    if (!resolve_column(table, choice, &column))
        return false;
    if (column >= table->layout.width)
        return set_fault(table, table->layout.header, "cannot keep %zu columns of %zu", column + 1,
                         table->layout.width);
    set_aside(table, column + 1 - table->layout.header_shift);
    return true;
}

/* Under a short header the first column has no name, and was never an item. */
static bool has_label_column(const struct table *table, const struct table *other) {
    return has_column_items(table) && table->count > 0 && !table->layout.header_shift &&
           !(table->keys[0].size > 0 &&
             find_key(table->keys[0], other->keys, other->count) < other->count);
}

/* REF's leading columns that DATA keeps in place are no keys either. */
static void follow_kept_columns(struct table *ref, const struct table *data,
                                const struct key_rules *rules) {
    struct key_recipe recipe = key_recipe_for(rules, &ref->arena);
    size_t kept = 0;
    for (size_t i = 0; i < data->first_item; i++) {
        pk_string name = key_of_field(&recipe, data->names[i], &ref->arena);
        if (kept < ref->count && strings_equal(ref->keys[kept], name))
            kept++;
    }
    set_aside(ref, kept);
}

bool set_aside_kept_columns(struct table tables[ROLES], const struct key_rules *rules) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];

    bool has_label[ROLES] = {has_label_column(ref, data), has_label_column(data, ref)};
    for (enum role role = REF; role < ROLES; role++) {
        const struct file_settings *settings = tables[role].settings;
        if (settings->has_keep && !keep_through(&tables[role], settings->keep))
            return false;
        if (!settings->has_keep && has_label[role])
            set_aside(&tables[role], 1);
    }
    if (has_column_items(ref) && has_column_items(data))
        follow_kept_columns(ref, data, rules);
    return true;
}
