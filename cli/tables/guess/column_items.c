#include "tables/guess/column_items.h"

#include "support/pages.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/header.h"
#include "tables/guess/items.h"
#include "tables/guess/layout.h"
#include "tables/guess/looks.h"
#include "tables/guess/survey.h"
#include "tables/join.h"
#include "tables/keys.h"
#include "text/decimal.h"

/* ---- What stays in place ---- */

/* Tells the last fault or doubt how to make the title's line at `row` move, or stay. */
static bool advise_header_rows(struct table *table, const char *row) {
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

/* Takes more leading columns out of the items. */
static void set_aside(struct table *table, size_t count) {
    count = min_size(count, table->count);
    table->first_item += count;
    table->count -= count;
    memmove(table->keys, table->keys + count, table->count * sizeof *table->keys);
}

static bool keep_through(struct table *table, struct column_choice choice) {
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

/* A title's cells may be labels of the columns below them. */
static void doubt_labels_in_title(struct table *table) {
    const struct layout *layout = &table->layout;
    for (const char *line = layout->start; line < layout->header;
         line = next_line_in(layout->dialect, line, layout->end)) {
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

/* In one or both tables, as --keep says or by their first columns' names. */
static bool set_aside_kept_columns(struct table tables[SIDES]) {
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

/* ---- Symmetric matrices ---- */

static bool fail_not_square(struct table *table) {
    set_fault(table, NULL, "the matrix is not square: it has %s and %s%s",
              counted(table->row_count, "row").text, counted(table->count, "column").text,
              table->layout.header ? " beside their names" : "");
    if (!table->layout.header)
        advise(table, "If it has names above and beside it, give --header.");
    else if (table->settings->purpose == FOR_COPYING && table->row_count + 1 == table->count)
        advise(table,
               "If it has no header, and its first column has the names, give --%sno-header.",
               table->settings->prefix);
    return false;
}

static bool fail_other_name(struct table *table, size_t item, struct field name, pk_string key) {
    set_fault(table, name.raw.data, "row %zu of the matrix is named %s, but its column is named %s",
              item + 1, quote(name.content).text,
              quote(table->names[table->first_item + item].content).text);
    if (has_key(table, key))
        advise(table, "Its rows and columns are in different orders. First move only its rows, or "
                      "only its columns.");
    return false;
}

/* A symmetric matrix is square, and has the same names on both sides. Needs its rows. */
static bool check_symmetry(struct table *table) {
    const struct layout *layout = &table->layout;
    if (table->row_count != table->count)
        return fail_not_square(table);
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    bool ok = true;
    for (size_t item = 0; layout->header && item < table->count && ok; item++) {
        struct field name = field_in(layout->dialect, row_at(table, item), is_boxed(layout));
        pk_string key = key_of_field(&maker, name);
        ok = strings_equal(key, key_at(table, item)) || fail_other_name(table, item, name, key);
    }
    key_maker_end(&maker);
    return ok;
}

/* ---- Finding the header, and taking its names as items ---- */

/* Splits the row at `at` into the table's names and keys. */
static bool take_names(struct table *table, struct dialect dialect, const char *at,
                       const char *end) {
    size_t width = measure_row(dialect, at, end).width;
    table->names = pk_pages_new(width, sizeof *table->names);
    if (!table->names || !allocate_items(table, width, WANT_KEYS))
        return run_out_of_memory(table);
    table->count = table->name_count = split_row(dialect, at, end, table->names, width);
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    for (size_t i = 0; i < table->count; i++)
        table->keys[i] =
            span_of(table->input->text, key_of_field(&maker, table->names[i]), &table->arena);
    table->odd_rows[RUNAWAY_KEY] = key_maker_end(&maker);
    return !lacks_memory(table) && check_key_pattern(table) &&
           check_item_count(table, table->count);
}

struct key_search {
    pk_context *context;
    struct table *table;
    const struct table *other;
};

static bool keeps_by_name(const struct file_settings *settings) {
    return settings->keep.name.size > 0 && settings->keep.number == 0;
}

static size_t holds_kept_name(void *wanted, struct dialect dialect, const char *at,
                              const char *end) {
    struct table *table = ((struct key_search *)wanted)->table;
    return !keeps_by_name(table->settings) ||
           holds_name(table, table->settings->keep.name, dialect, at, end);
}

static size_t count_keys_named(void *wanted, struct dialect dialect, const char *at,
                               const char *end) {
    enum { COST_OF_A_MATCH = 256 };
    struct key_search *search = wanted;
    /* A line that this delimiter does not split can only head rows that it does. */
    if ((measure_row(dialect, at, end).width == 1 &&
         measure_row(dialect, next_line_in(dialect, at, end), end).width == 1) ||
        !holds_kept_name(wanted, dialect, at, end))
        return 0;
    struct table row = table_under(search->table, search->table->settings);
    size_t met = take_names(&row, dialect, at, end)
                     ? count_matches(search->context, &row, search->other).met
                     : 0;
    spend(row.budget, row.odd_rows[RUNAWAY_KEY]
                          ? SIZE_MAX
                          : COST_OF_A_MATCH + row.count + search->other->count);
    table_end_trial(search->table, &row, false);
    return met;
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
    for (const char *line = layout->start; line < layout->header;
         line = next_line_in(layout->dialect, line, layout->end)) {
        if (*line == '#' || !is_full_row(layout, measure_row(layout->dialect, line, layout->end)))
            continue;
        set_fault(table, line, "this full row stands above line %zu, the first with a key: %s",
                  input_line_of(table->input, layout->header), quote_line(table, line).text);
        advise_header_rows(table, line);
        return advise(table, "If the first row is the only header, give --%sheader.",
                      table->settings->prefix);
    }
    return true;
}

/* When no row holds a key we still want a header, so that the message can say how its names differ
 * from the keys. */
static bool find_header(pk_context *context, struct table *table, const struct table *other) {
    const struct file_settings *settings = table->settings;
    struct layout *layout = &table->layout;
    struct key_search search = {context, table, other};
    bool is_first_row = settings->header_scope == PER_FILE && !settings->header_rows;
    if (!is_first_row && other && search_for_header(table, layout, count_keys_named, &search))
        return refuse_rows_above_header(table);
    bool is_found =
        !is_first_row &&
        ((keeps_by_name(settings) && search_for_header(table, layout, holds_kept_name, &search)) ||
         search_for_any_header(table, layout));
    if (!is_found)
        *layout = split_layout(table);
    return layout->header || set_fault(table, NULL, "expected a header, but the file has no rows");
}

static bool check_header_rows(struct table *table) {
    const struct layout *layout = &table->layout;
    for (struct row_shape row = measure_row(layout->dialect, layout->header, layout->body);
         row.start < layout->body; row = next_filled_row(layout->dialect, row.next, layout->body)) {
        bool is_free = layout->header_rows == 1 || (layout->has_rule && row.next == layout->body);
        if (!is_free && (row.width < table->name_count || row.width > layout->width))
            return set_fault(
                table, row.start, "this row of the header has %s, but the table has %s: %s",
                counted(row.width, "field").text, counted(layout->width, "column").text,
                quote_line(table, row.start).text);
    }
    return true;
}

/* Finds the header by the keys of the `other` file (NULL: by its looks alone), and takes all its
 * names as items. */
static bool read_column_keys(pk_context *context, struct table *table, const struct table *other) {
    struct layout *layout = &table->layout;
    if (guess_format(table) != &format_text)
        return read_records(context, table, guess_format(table), WANT_KEYS);
    if (!find_header(context, table, other) ||
        !take_names(table, layout->dialect, layout->names, layout->end) ||
        !check_header_rows(table))
        return false;
    layout->must_be_even = true;
    /* Unnamed columns at the end are a spreadsheet's padding, and stay there. */
    while (table->count > 0 && trimmed(table->names[table->count - 1].content).size == 0)
        table->count--;
    set_aside(table, is_boxed(layout));
    return true;
}

bool read_columns_by_place(pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout *layout = &table->layout;
    struct key_search search = {context, table, NULL};
    if (!keeps_by_name(settings) || !(search_for_header(table, layout, holds_kept_name, &search) ||
                                      search_for_any_header(table, layout)))
        *layout = split_layout(table);
    const char *names = layout->header ? layout->names : first_row(layout).start;
    if (names == layout->end || (keeps_by_name(settings) && !layout->header))
        return set_fault(table, NULL, "expected columns, but the file has no %s",
                         names == layout->end ? "rows" : "header to find them by");
    if (!take_names(table, layout->dialect, names, layout->end) ||
        (layout->header && !check_header_rows(table)))
        return false;
    layout->must_be_even = true;
    table->count -= is_boxed(layout);
    set_aside(table, is_boxed(layout));
    if (!settings->has_keep)
        set_aside(table, settings->is_symmetric && layout->header && !layout->header_shift);
    if ((settings->has_keep && !keep_through(table, settings->keep)) || !find_rows(context, table))
        return false;
    doubt_labels_in_title(table);
    return !settings->is_symmetric || check_symmetry(table);
}

static bool read_columns_afresh(pk_context *context, struct table *table,
                                const struct table *other) {
    table_clear(table);
    return read_column_keys(context, table, other) && !lacks_memory(table);
}

/* When both headers are unknown, a first guess at REF's finds DATA's, which then finds REF's. */
static bool read_pair_by_headers(pk_context *context, struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];
    bool in_ref = has_column_items(ref);
    bool in_data = has_column_items(data);
    bool ok = in_ref && in_data ? read_columns_afresh(context, ref, NULL)
                                : read_keyed(context, in_ref ? data : ref);
    return ok && (!in_data || read_columns_afresh(context, data, ref)) &&
           (!in_ref || read_columns_afresh(context, ref, data)) && set_aside_kept_columns(tables) &&
           (!in_data || find_rows(context, data)) && (!in_ref || find_rows(context, ref)) &&
           (!data->settings->is_symmetric || check_symmetry(data));
}

/* ---- A matrix without a header, whose first column has the names, as in PHYLIP ---- */

static bool refuse_count_line(struct table *table) {
    const char *first = first_row(&table->layout).start;
    uint64_t count;
    if (parse_decimal(trimmed(line_at(table, first)), &count) != DECIMAL_OK)
        return true;
    set_fault(table, first, "expected a name and its row of the matrix, but found only a number");
    return advise(table, "If it is the number of rows, give --%sskip %zu.", table->settings->prefix,
                  input_line_of(table->input, first));
}

static bool advise_on_shape(struct table *table) {
    return advise(table, "Each line needs a name and a value for every row. A triangle, rows that "
                         "wrap, or a name that splits cannot be read.");
}

/* Rewords the scan's fault, if that is an uneven row. */
static bool fail_uneven_matrix(struct table *table) {
    const struct layout *layout = &table->layout;
    const char *at = table->odd_rows[BAD_ROW];
    if (!at)
        return false;
    struct row_shape row = measure_row(layout->dialect, at, layout->end);
    if (row.bad_quote)
        return false;
    set_fault(table, at, "the matrix is not square: this row has %s, but line %zu has %zu: %s",
              counted(row.width, "field").text,
              input_line_of(table->input, first_row(layout).start), layout->width,
              quote_line(table, at).text);
    if (at == first_row(layout).next &&
        survey_rows(table->budget, layout->dialect, between(at, layout->end)).is_even)
        advise(table, "If all above this row is a title, give --%sskip %zu.",
               table->settings->prefix, input_line_of(table->input, at) - 1);
    const char *footer = find_likely_footer(layout);
    return footer && footer <= at ? advise_footer(table, footer) : advise_on_shape(table);
}

/* A delimiter that ends every row is padding, and stays there. */
static bool check_square(struct table *table) {
    const struct layout *layout = &table->layout;
    size_t columns = layout->width - min_size(layout->header_shift, layout->width);
    pk_string rows = between(layout->body, layout->end);
    if (columns == table->count ||
        (columns == table->count + 1 &&
         survey_rows(table->budget, layout->dialect, rows).all_end_empty))
        return true;
    set_fault(table, NULL, "the matrix is not square: it has %s and %s beside their names",
              counted(table->count, "row").text, counted(columns, "column").text);
    advise_on_shape(table);
    if (columns + 1 == table->count)
        advise(table, "If its first row is a header, give --%sheader.", table->settings->prefix);
    return false;
}

static bool read_names_in_rows(const pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    struct layout *layout = &table->layout;
    if (guess_format(table) != &format_text)
        return read_records(context, table, guess_format(table), WANT_KEYS);
    if (keeps_by_name(settings))
        return set_fault(table, NULL, "without a header, --keep needs a column's number");
    *layout = split_layout(table);
    if (first_row(layout).start == layout->end)
        return set_fault(table, NULL, "expected a matrix, but the file has no rows");
    layout->key_parts = layout->column_count = 1;
    layout->header_shift = settings->has_keep ? settings->keep.number : 1;
    layout->must_be_even = true;
    return refuse_count_line(table) &&
           (read_items(context, table, WANT_KEYS | WANT_ROWS) || fail_uneven_matrix(table)) &&
           check_square(table);
}

static bool read_pair_by_row_names(pk_context *context, struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];
    table_clear(ref);
    table_clear(data);
    if (!has_column_items(ref))
        return read_keyed(context, ref) && read_names_in_rows(context, data);
    if (!read_names_in_rows(context, data) || !read_column_keys(context, ref, data))
        return false;
    set_aside(ref, has_label_column(ref, data));
    return find_rows(context, ref);
}

/* For a matrix that could not be read by its header. Without a row, it would be square if that
 * header were taken as one. */
static bool has_true_header(pk_context *context, struct table *data, const struct table *ref) {
    const struct layout *layout = &data->layout;
    return data->first_item + layout->header_shift > 0 &&
           count_matches(context, data, ref).met > 0 && seems_to_be_header(layout, layout->names);
}

/* A shared --no-header may be meant for REF alone, so a matrix that has a header keeps it. */
static bool read_pair_either_way(pk_context *context, struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    struct table *data = &tables[DATA];
    const struct file_settings *given = data->settings;
    struct file_settings with_header = *given;
    with_header.header = SAID_YES;
    data->settings = &with_header;
    bool ok = read_pair_by_headers(context, tables);
    data->settings = given;
    if (ok || has_failed(ref) || has_true_header(context, data, ref) || lacks_memory(data))
        return ok;
    return read_pair_by_row_names(context, tables);
}

bool read_pair_with_columns(pk_context *context, struct table tables[SIDES]) {
    const struct file_settings *data = tables[DATA].settings;
    if (!data->is_symmetric || data->header != SAID_NO)
        return read_pair_by_headers(context, tables);
    return data->header_scope == SHARED && !has_column_items(&tables[REF])
               ? read_pair_either_way(context, tables)
               : read_pair_by_row_names(context, tables);
}
