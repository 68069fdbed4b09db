#include "tables/guess/columns.h"

#include "support/pages.h"
#include "tables/guess/column_names.h"
#include "tables/guess/file_format.h"
#include "tables/guess/header_search.h"
#include "tables/guess/items.h"
#include "tables/guess/kept_columns.h"
#include "tables/guess/layout.h"
#include "tables/guess/symmetry.h"
#include "tables/join.h"
#include "tables/keys.h"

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
         measure_row(dialect, next_line(at, end), end).width == 1) ||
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
         line = next_line(line, layout->end)) {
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

bool read_column_keys(pk_context *context, struct table *table, const struct table *other) {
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
