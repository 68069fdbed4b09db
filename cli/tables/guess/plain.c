#include "tables/guess/plain.h"

#include "support/pages.h"
#include "tables/guess/comments.h"
#include "tables/guess/doubts.h"
#include "tables/guess/guess.h"
#include "tables/guess/header.h"
#include "tables/guess/likeness.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"

bool refuse_one_json_value(struct table *table) {
    const struct layout outer = outer_layout(table);
    const pk_string text = trimmed(between(outer.start, outer.end));
    const pk_string first = trimmed(line_in(outer.dialect, text.data, end_of(text)));
    if (table->settings->format || first.size != 1 || !is_one_of(*first.data, "[{"))
        return true;
    const pk_string last = trimmed(last_filled_line(outer.dialect, text));
    if (!ends_with(last, string_of(*first.data == '[' ? "]" : "}")) || has_byte(last, *first.data))
        return true;
    set_fault(table, first.data, "this is one JSON value, whose lines are no items");
    return advise(table,
                  "Save it as JSON Lines, as \"jq -c '.[]'\" does. To read its lines all the "
                  "same, give --format text.");
}

/* ---- A row beside the others ---- */

static const char *start_of_row(const struct table *table, size_t item) {
    return row_at(table, item).data;
}

static struct crowd all_rows(const struct table *table) {
    return crowd_of(table, between(table->layout.body, table->layout.end));
}

/* With rows to spare, the other end is left out of a crowd, since it may be as odd. */
enum { ROWS_ENOUGH_TO_SPARE = 4 };

static struct crowd rows_below(const struct crowd *all, size_t item) {
    const struct table *table = all->table;
    const char *end =
        table->count - item >= ROWS_ENOUGH_TO_SPARE ? table->last_row.data : end_of(all->text);
    return part_of(all, between(start_of_row(table, item + 1), end));
}

static struct crowd rows_above_last(const struct crowd *all) {
    const struct table *table = all->table;
    return part_of(all, between(start_of_row(table, table->count >= ROWS_ENOUGH_TO_SPARE),
                                table->last_row.data));
}

/* A command that picks its columns fails on a word in one, and the others do not matter to it. */
static bool is_compared(const struct crowd *others) {
    return others->table->settings->column_count == 0 && others->rows > 0;
}

static bool has_other_width(const struct crowd *others, const char *row) {
    return is_compared(others) && others->is_table && !splits_alike(others, row);
}

static bool is_unlike(const pk_context *context, const struct crowd *others, const char *row) {
    return has_other_width(others, row) ||
           (is_compared(others) && others->is_table && has_odd_cell(context, others, row));
}

static bool stands_out_on_top(const pk_context *context, const struct crowd *others,
                              const char *row) {
    return is_unlike(context, others, row) ||
           (is_compared(others) && lacks_usual_number(others, row));
}

/* ---- The top ---- */

static void get_lines(void *table, size_t first, size_t count, pk_string *lines) {
    for (size_t i = 0; i < count; i++)
        lines[i] = trimmed(row_at(table, first + i));
}

/* Most rows differ within their first eight bytes. */
static bool recurs(const struct table *table, size_t item) {
    const pk_string line = trimmed(row_at(table, item));
    const uint64_t head = load64(line.data);
    const uint64_t mask = line.size < 8 ? low_ones(8 * (uint32_t)line.size) : UINT64_MAX;
    for (size_t other = item + 1; other < table->count; other++) {
        const pk_string row = row_at(table, other);
        const bool may_be_equal = ((load64(row.data) ^ head) & mask) == 0 || is_space(*row.data);
        if (may_be_equal && strings_equal(trimmed(row), line))
            return true;
    }
    return false;
}

/* A line that never recurs, above values that all do, as "species" above the names of a few. */
static bool has_name_above_labels(pk_context *context, struct table *table) {
    static const pk_match_policy first_mention = {PK_DUPLICATES_FIRST, true, true, true};
    if (!recurs(table, 1) || recurs(table, 0))
        return false;
    const pk_keys lines = {
        .layout = PK_KEYS_CALLBACK, .count = table->count, .get = get_lines, .user = table};
    pk_match_result result = {.positions = pk_pages_new(table->count, sizeof *result.positions)};
    uint32_t *firsts = result.positions;
    bool all_recur =
        firsts && pk_match_keys(context, &lines, &lines, &first_mention, &result) == PK_OK;
    table->has_run_out_of_memory |= !all_recur;
    /* From the bottom up, each repeat crosses out the first mention above it. */
    for (size_t item = table->count - 1; all_recur && item > 0; item--) {
        all_recur = firsts[item] != item;
        if (firsts[item] != PK_NONE)
            firsts[firsts[item]] = PK_NONE;
    }
    pk_pages_free(firsts);
    return all_recur;
}

/* Among words, nothing can show that a first row is no header. */
static bool is_row_of_words(const struct crowd *others, const char *row) {
    return others->table->settings->purpose == FOR_SHUFFLING && others->is_table &&
           others->dialect.delimiter != SPACE_RUNS && !has_number(others, row);
}

/* Several lines of a title or a header are each like the next. But the last of them stands out
 * above the rows, and none before it is a row with their numbers. */
static bool has_header_further_down(const pk_context *context, const struct crowd *all) {
    enum { LINES_TRIED = 4 };
    const struct table *table = all->table;
    if (!is_compared(all) || (all->numbered_rows == 0 && !has_number_column(all)))
        return false;
    for (size_t item = 1; item <= LINES_TRIED && item + 2 < table->count; item++) {
        const char *row = start_of_row(table, item);
        const char *above = start_of_row(table, item - 1);
        const struct crowd rows = rows_below(all, item);
        if (has_numbers_alike(&rows, above))
            return false;
        if ((rows.is_table && !has_number(&rows, row) &&
             has_word_above_numbers(context, &rows, row, 0)) ||
            (lacks_usual_number(&rows, row) && !has_number(&rows, above)))
            return true;
    }
    return false;
}

static bool looks_like_header(pk_context *context, struct table *table, const struct crowd *others,
                              const char *first) {
    if (may_have_header(table) || stands_out_on_top(context, others, first))
        return true;
    return others->is_table
               ? has_names_made_of_digits(others->dialect, between(first, table->layout.end))
               : has_name_above_labels(context, table);
}

/* As a row of units is, where no column has one. */
static bool is_row_of_dashes(const struct crowd *others, const char *row) {
    for (struct row_reader reader = start_row(others->dialect, row, others->table->layout.end);
         !reader.has_ended;)
        if (!is_among(trimmed(read_field(&reader).content), WORDS("", "-")))
            return false;
    return is_compared(others) && others->is_table;
}

/* Whether what is taken as the header may be a comment or a title, above the real one. */
static bool may_head_header(const struct crowd *others, const char *first) {
    struct layout layout = others->table->layout;
    layout.dialect = others->dialect;
    if (*layout.header == '#' &&
        (starts_as_comment(layout.header) || seems_to_be_header(&layout, first)))
        return true;
    return !is_more_than_a_title(measure_row(layout.dialect, layout.header, layout.end)) ||
           (!layout.is_one_short && !splits_alike(others, layout.header));
}

static bool may_belong_to_header(const pk_context *context, const struct crowd *others,
                                 const char *first) {
    return stands_out_on_top(context, others, first) || is_row_of_dashes(others, first) ||
           (is_row_of_words(others, first) && may_head_header(others, first));
}

static void doubt_title_line(struct table *table, const char *first) {
    add_doubt(table, first, "this is unlike the rows below it, but is taken as a row: %s",
              quote_line(table, first).text);
    advise(table,
           "Give --skip N if it starts a title of N lines, %sor --skip %zu --no-header if it is a "
           "row.",
           table->settings->header == UNSAID ? "--header if it is a header, " : "",
           input_line_of(table->input, first) - 1);
}

static void doubt_top(pk_context *context, struct table *table, const struct crowd *all,
                      bool vouches) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    const char *first = first_row(layout).start;
    if (layout->has_rule || settings->header_rows || has_doubt_at(table, first))
        return;
    const struct crowd others = rows_below(all, 0);
    if (layout->header) {
        if (may_belong_to_header(context, &others, first) || has_header_further_down(context, all))
            doubt_row_below_header(table, "is unlike the rows below it");
    } else if (!settings->skip_scope &&
               (has_other_width(&others, first) || has_header_further_down(context, all))) {
        doubt_title_line(table, first);
    } else if (settings->header == UNSAID && ((!vouches && is_row_of_words(&others, first)) ||
                                              looks_like_header(context, table, &others, first))) {
        doubt_header(table);
    }
}

bool has_number_in_first_row(const struct table *table) {
    const struct crowd all = all_rows(table);
    return table->count > 0 && has_number(&all, start_of_row(table, 0));
}

/* pandas heads a Series with 0, which may well be one of its values. */
bool is_first_row_usual(const struct table *table) {
    if (table->count < 2 || strings_equal(trimmed(row_at(table, 0)), string_of("0")))
        return false;
    const char *first = start_of_row(table, 0);
    const struct crowd all = all_rows(table);
    const struct crowd others = rows_below(&all, 0);
    return recurs(table, 0) ||
           (has_numbers_alike(&others, first) && !may_have_header(table) &&
            !has_names_made_of_digits(all.dialect, between(first, table->layout.end)));
}

/* ---- The bottom ---- */

/* "Source: ours" or "Printed in May", and not a mere name. */
static bool is_remark(pk_string text) {
    size_t spaces = 0;
    for (size_t i = 1; i < text.size; i++)
        spaces += text.data[i] != ' ' ? 0 : text.data[i - 1] == ':' ? 2 : 1;
    return spaces >= 2;
}

/* Where the last rows start that look like prose, or are shorter than all the others; or NULL. */
static const char *find_prose(const struct crowd *all) {
    struct layout layout = all->table->layout;
    if (is_list(&layout)) {
        layout.dialect = all->dialect;
        layout.width = all->usual_width;
    }
    return find_likely_footer(&layout);
}

/* A spreadsheet pads a line of text to the table's width. A name without values looks the same. */
static const char *find_odd_bottom(const pk_context *context, const struct crowd *all) {
    const struct table *table = all->table;
    const struct crowd others = rows_above_last(all);
    const struct row_shape last =
        measure_row(all->dialect, table->last_row.data, table->layout.end);
    const bool is_padded = last.filled == 1 && last.width > 1 && splits_alike(&others, last.start);
    const pk_string cell = trimmed(field_in(all->dialect, table->last_row, 0).content);
    const bool has_remark =
        is_padded && is_remark(cell) && !is_marked(table->settings->marks, cell);
    const char *prose = find_prose(all);
    if (prose && (prose < last.start || !is_padded || has_remark || table->odd_rows[BLANK_LINE]))
        return prose;
    const bool is_odd =
        (has_remark && has_number_column(&others)) || find_total(table) ||
        (table->count > 2 && last.filled > 0 && is_unlike(context, &others, last.start));
    return is_odd ? last.start : NULL;
}

static void doubt_bottom(const pk_context *context, struct table *table, const struct crowd *all) {
    const char *footer = table->settings->footer_scope ? NULL : find_odd_bottom(context, all);
    if (footer && !has_doubt_at(table, footer))
        doubt_footer(table, footer);
}

/* Between items, doubts.c warns of them. The first sentence of a corpus may be empty. */
static void note_outer_blank_lines(struct table *table, const struct crowd *all) {
    const struct layout *layout = &table->layout;
    const struct file_settings *settings = table->settings;
    if (settings->empty_rows_scope || settings->purpose == FOR_CORRELATING)
        return;
    const char *first = layout->header ? layout->header : layout->body;
    if (first > layout->start && end_of(title_of(table)) == layout->start)
        remark_on_blank_line(table, layout->start,
                             !all->is_table && !layout->header &&
                                 settings->purpose == FOR_SHUFFLING);
    if (end_of(table->last_row) < layout->end && footer_of(table).size == 0 &&
        !table->odd_rows[EMPTY_ROW]) {
        add_remark(table, false, end_of(table->last_row),
                   "the blank lines at the end are left out");
        if (is_list(layout) || !all->is_table)
            advise(table, "Give --empty-rows keep to count them, or --empty-rows drop.");
    }
}

void doubt_unless_plain(pk_context *context, struct table *table, bool vouches) {
    if (table->count == 0)
        return;
    const struct crowd all = all_rows(table);
    if (table->count > 1) {
        doubt_comments(context, table);
        doubt_top(context, table, &all, vouches);
        doubt_bottom(context, table, &all);
    }
    note_outer_blank_lines(table, &all);
}
