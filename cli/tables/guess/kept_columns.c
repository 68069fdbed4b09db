#include "tables/guess/kept_columns.h"

#include "tables/guess/column_names.h"
#include "tables/guess/looks.h"
#include "tables/join.h"
#include "tables/keys.h"

bool advise_header_rows(struct table *table, const char *row) {
    const char *prefix = table->settings->prefix;
    size_t line = input_line_of(table->input, row);
    size_t rows = table->layout.header_rows;
    for (; (row = next_filled_row(table->layout.dialect, row, table->layout.header).start) <
           table->layout.header;
         rows++)
        row = measure_row(table->layout.dialect, row, table->layout.header).next;
    struct phrase skip = {""};
    if (line > 1)
        phrase_add(&skip, "--%sskip %zu ", prefix, line - 1);
    return advise(table,
                  "If it is to move with the columns, give %s--%sheader-rows %zu. If it is a "
                  "title, give --%sskip %zu.",
                  skip.text, prefix, rows, prefix,
                  input_line_of(table->input, table->layout.header) - 1);
}

void set_aside(struct table *table, size_t count) {
    count = min_size(count, table->count);
    table->first_item += count;
    table->count -= count;
    memmove(table->keys, table->keys + count, table->count * sizeof *table->keys);
}

bool keep_through(struct table *table, struct column_choice choice) {
    size_t column;
    if (choice.number == 0 && choice.name.size == 0)
        return true;
    if (!resolve_column(table, choice, &column))
        return false;
    if (column >= table->layout.width)
        return set_fault(table, table->layout.header, "cannot keep %zu columns of %zu", column + 1,
                         table->layout.width);
    set_aside(table, column + 1 - table->layout.header_shift - table->first_item);
    return true;
}

/* Under a short header the first column has no name, and was never an item. */
static bool has_label_column(const struct table *table, const struct table *other) {
    return has_column_items(table) && table->count > 0 && !table->layout.header_shift &&
           (table->settings->is_symmetric || !has_key(other, key_at(table, 0)));
}

/* A first column of numbers may be a sample that the other file has left out. */
static void doubt_label_column(struct table *table) {
    const struct layout *layout = &table->layout;
    size_t label = table->first_item;
    pk_string name = trimmed(table->names[label].content);
    if (name.size == 0 || table->count < 2 || looks_of_column(layout, label, 1) != HAS_NUMBERS ||
        looks_of_column(layout, label + 1, 1) == HAS_WORDS ||
        looks_of_column(layout, label + table->count - 1, 1) == HAS_WORDS)
        return;
    add_doubt(table, layout->header,
              "the column %s is kept in front, though it holds numbers as the others do",
              quote(name).text);
    advise(table, "Give --keep 0 if it is one of them, or --keep %zu if it names the rows.",
           label + 1);
}

/* REF's leading columns that DATA keeps in place are no keys either. */
static void follow_kept_columns(struct table *ref, const struct table *data) {
    struct key_maker maker = key_maker_for(data->settings, &ref->arena);
    size_t kept = 0;
    for (size_t i = 0; i < data->first_item; i++)
        kept += kept < ref->count &&
                strings_equal(key_at(ref, kept), key_of_field(&maker, data->names[i]));
    key_maker_end(&maker);
    set_aside(ref, kept);
}

/* Spaces split any sentence, and a comment is about the whole file, so such a line must be as wide
 * as the table to count. */
static bool has_labels_above_items(const struct table *table, const char *line) {
    const struct layout *layout = &table->layout;
    struct row_reader reader = start_row(layout->dialect, line, layout->header);
    size_t labels = 0;
    size_t width = 0;
    for (; !reader.has_ended; width++)
        labels += trimmed(read_field(&reader).content).size > 0 &&
                  width >= layout->header_shift + table->first_item;
    return labels >= 2 &&
           (width == layout->width || (*line != '#' && layout->dialect.delimiter != SPACE_RUNS));
}

void doubt_labels_in_title(struct table *table) {
    const struct layout *layout = &table->layout;
    for (const char *line = layout->start; line < layout->header;
         line = next_line(line, layout->end)) {
        if (!has_labels_above_items(table, line))
            continue;
        add_doubt(
            table, line,
            "this is taken as a title, and stays as it is while the columns below it move: %s",
            quote_line(table, line).text);
        advise_header_rows(table, line);
        return;
    }
}

bool set_aside_kept_columns(struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];
    struct table *keeper = has_column_items(data) ? data : ref;
    bool has_label[SIDES] = {has_label_column(ref, data), has_label_column(data, ref)};
    if (keeper->settings->has_keep && !keep_through(keeper, keeper->settings->keep))
        return false;
    for (enum side side = REF; side < SIDES; side++) {
        if (!has_label[side] || tables[side].settings->has_keep)
            continue;
        if (&tables[side] == keeper && !keeper->settings->is_symmetric)
            doubt_label_column(keeper);
        set_aside(&tables[side], 1);
    }
    if (has_column_items(ref) && has_column_items(data))
        follow_kept_columns(ref, data);
    if (has_column_items(data) && data->settings->purpose == FOR_COPYING)
        doubt_labels_in_title(data);
    return true;
}
