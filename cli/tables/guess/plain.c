#include "tables/guess/plain.h"

#include "support/pages.h"
#include "tables/guess/doubts.h"
#include "tables/guess/guess.h"
#include "tables/guess/header.h"
#include "tables/guess/items.h"
#include "tables/guess/likeness.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"

bool refuse_one_json_value(struct table *table) {
    const struct layout outer = outer_layout(table);
    const pk_string text = trimmed(between(outer.start, outer.end));
    const pk_string first = trimmed(line_in(outer.dialect, text.data, end_of(text)));
    if (table->settings->format || first.size != 1 || !is_one_of(*first.data, "[{") ||
        end_of(text)[-1] != (*first.data == '[' ? ']' : '}'))
        return true;
    set_fault(table, first.data, "this is one JSON value, whose lines are no items");
    return advise(table,
                  "Save it as JSON Lines, as \"jq -c '.[]'\" does. To read its lines all the "
                  "same, give --format text.");
}

/* ---- The first and the last row ---- */

static const char *start_of_row(const struct table *table, size_t item) {
    return row_at(table, item).data;
}

/* Rows `first` to `end` - 1. If they are no table, their lower half may be one below a long title.
 */
static struct crowd crowd_among(const struct table *table, size_t first, size_t end) {
    const char *stop = end < table->count ? start_of_row(table, end) : table->layout.end;
    struct crowd all = crowd_of(table, between(start_of_row(table, first), stop));
    if (all.is_table || end - first < 3)
        return all;
    struct crowd half = crowd_of(table, between(start_of_row(table, (first + end) / 2), stop));
    return half.is_table ? half : all;
}

/* With rows to spare, the other end is left out of a crowd, since it may be as odd. */
enum { ROWS_ENOUGH_TO_SPARE = 4 };

static struct crowd crowd_below(const struct table *table, size_t item) {
    return crowd_among(table, item + 1,
                       table->count - (table->count - item >= ROWS_ENOUGH_TO_SPARE));
}

static struct crowd crowd_above_last(const struct table *table) {
    return crowd_among(table, table->count >= ROWS_ENOUGH_TO_SPARE, table->count - 1);
}

/* A command that picks its columns fails on a word in one, and the others do not matter to it. */
static bool compares_rows(const struct table *table, const struct crowd *others) {
    return others->is_table && table->settings->column_count == 0;
}

static bool has_other_width(const struct table *table, const struct crowd *others,
                            const char *row) {
    return compares_rows(table, others) && !splits_alike(others, row);
}

static bool is_unlike(const pk_context *context, const struct table *table,
                      const struct crowd *others, const char *row) {
    return has_other_width(table, others, row) ||
           (compares_rows(table, others) && has_odd_cell(context, others, row));
}

static bool is_words_above_numbers(const struct table *table, const struct crowd *others,
                                   const char *row) {
    return table->settings->column_count == 0 && lacks_usual_number(others, row);
}

static void get_lines(void *table, size_t first, size_t count, pk_string *lines) {
    for (size_t i = 0; i < count; i++)
        lines[i] = trimmed(row_at(table, first + i));
}

static bool recurs(const struct table *table, size_t item) {
    const pk_string line = trimmed(row_at(table, item));
    for (size_t other = item + 1; other < table->count; other++)
        if (strings_equal(trimmed(row_at(table, other)), line))
            return true;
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
        (firsts && pk_match_keys(context, &lines, &lines, &first_mention, &result) == PK_OK) ||
        run_out_of_memory(table);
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
static bool is_row_of_words(const struct table *table, const struct crowd *others,
                            const char *row) {
    return table->settings->purpose == FOR_SHUFFLING && others->is_table &&
           others->dialect.delimiter != SPACE_RUNS && !has_number(others, row);
}

/* Several lines of a title or a header are each like the next. But the last of them has words where
 * the rows below it have numbers, and none above it has those numbers. */
static bool is_above_header(const pk_context *context, const struct table *table) {
    enum { LINES_TRIED = 4 };
    for (size_t item = 1; item <= LINES_TRIED && item + 2 < table->count; item++) {
        const char *row = start_of_row(table, item);
        const struct crowd rows = crowd_below(table, item);
        if (has_numbers_alike(&rows, start_of_row(table, item - 1)))
            return false;
        if (compares_rows(table, &rows) && !has_number(&rows, row) &&
            has_word_above_numbers(context, &rows, row, 0))
            return true;
        if (is_words_above_numbers(table, &rows, row) &&
            !has_number(&rows, start_of_row(table, item - 1)))
            return true;
    }
    return false;
}

static bool may_be_header(pk_context *context, struct table *table, const struct crowd *others) {
    const char *first = first_row(&table->layout).start;
    if (may_have_header(table) || is_words_above_numbers(table, others, first))
        return true;
    if (!others->is_table)
        return has_name_above_labels(context, table);
    return is_row_of_words(table, others, first) || is_unlike(context, table, others, first) ||
           has_names_made_of_digits(others->dialect, between(first, table->layout.end));
}

/* Unlike a name or a tag, such as #id. */
static bool starts_as_comment(const char *line) {
    return line[0] == '#' && (line[1] == '#' || is_space(line[1]));
}

/* As a row of units is, where no column has one. */
static bool has_only_dashes(struct dialect dialect, pk_string row) {
    for (struct row_reader reader = start_row(dialect, row.data, end_of(row)); !reader.has_ended;)
        if (!is_among(trimmed(read_field(&reader).content), WORDS("", "-")))
            return false;
    return true;
}

/* If the header could be a title, the names may be in the row below it. */
static bool may_belong_to_header(const pk_context *context, const struct table *table,
                                 const struct crowd *others) {
    const struct layout *layout = &table->layout;
    const char *first = first_row(layout).start;
    if (is_unlike(context, table, others, first) || is_words_above_numbers(table, others, first) ||
        (compares_rows(table, others) && has_only_dashes(others->dialect, line_at(table, first))))
        return true;
    if (!is_row_of_words(table, others, first))
        return false;
    if (starts_as_comment(layout->header) ||
        (*layout->header == '#' && seems_to_be_header(others->dialect, first, layout->end)))
        return true;
    return !is_more_than_a_title(measure_row(others->dialect, layout->header, layout->end)) ||
           (!layout->is_one_short && !splits_alike(others, layout->header));
}

static void doubt_title_line(struct table *table, const char *first) {
    add_doubt(table, first, "this is unlike the rows below it, but is taken as one: %s",
              quote_line(table, first).text);
    advise(table,
           "Give --skip N if it starts a title of N lines, %sor --skip %zu --no-header if it is a "
           "row.",
           table->settings->header == UNSAID ? "--header if it is a header, " : "",
           input_line_of(table->input, first) - 1);
}

void doubt_top(pk_context *context, struct table *table) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    if (table->count < 2 || layout->has_rule || settings->header_rows)
        return;
    const char *first = first_row(layout).start;
    const struct crowd others = crowd_below(table, 0);
    if (layout->header) {
        if (may_belong_to_header(context, table, &others) || is_above_header(context, table))
            doubt_row_below_header(table, "is unlike the rows below it");
    } else if (settings->is_top_confirmed) {
        return;
    } else if (!settings->skip_scope &&
               (has_other_width(table, &others, first) || is_above_header(context, table))) {
        doubt_title_line(table, first);
    } else if (settings->header == UNSAID && may_be_header(context, table, &others)) {
        doubt_header(table);
    }
}

bool has_certain_top(pk_context *context, struct table *table) {
    if (table->layout.header || table->count < 2)
        return table->layout.header != NULL;
    const struct crowd others = crowd_below(table, 0);
    return has_number(&others, first_row(&table->layout).start) &&
           !may_be_header(context, table, &others);
}

/* "Source: ours" or "Printed in May", and not a mere name. */
static bool is_remark(pk_string text) {
    size_t spaces = 0;
    for (size_t i = 1; i < text.size; i++)
        spaces += text.data[i] != ' ' ? 0 : text.data[i - 1] == ':' ? 2 : 1;
    return spaces >= 2;
}

/* A spreadsheet pads a line of text to the table's width. */
static bool is_padded_remark(const struct crowd *others, pk_string row) {
    return others->is_table && has_number_column(others) &&
           is_remark(trimmed(field_in(others->dialect, row, 0).content)) &&
           measure_row(others->dialect, row.data, end_of(row)).filled == 1;
}

const char *find_unlike_bottom(const pk_context *context, const struct table *table,
                               const char *suspect) {
    if (suspect && crowd_of(table, between(table->layout.body, suspect)).is_table)
        return suspect;
    if (table->count < 3)
        return NULL;
    const char *last = table->last_row.data;
    const struct crowd others = crowd_above_last(table);
    if (measure_row(others.dialect, last, table->layout.end).filled == 0)
        return NULL;
    return is_unlike(context, table, &others, last) || is_padded_remark(&others, table->last_row)
               ? last
               : NULL;
}

/* ---- Lines that may be no rows ---- */

/* A tag such as #news is a key like any other, and so is one among the lines of a list. */
static bool may_be_comment(const struct table *table, const struct crowd *rows, size_t item) {
    const char *row = start_of_row(table, item);
    const bool is_tag_in_doubt = table->settings->is_unconfirmed &&
                                 (rows->is_table || item == 0 || item + 1 == table->count);
    return starts_as_comment(row) || (*row == '#' && is_tag_in_doubt);
}

static bool has_title_of_comments(const struct table *table) {
    return starts_with(title_of(table), string_of("#"));
}

/* An option that says where the rows start or end speaks for the lines at that end. It does for
 * those in between too, unless the title shows that this file has comments. */
static bool is_declared_a_row(const struct table *table, size_t item) {
    const struct file_settings *settings = table->settings;
    if (item + 1 == table->count && settings->footer_scope)
        return true;
    return (settings->skip_scope || settings->header_rows) &&
           (item == 0 || !has_title_of_comments(table) || settings->format);
}

static void doubt_comment(struct table *table, size_t item) {
    const char *line = start_of_row(table, item);
    const char *prefix = table->settings->prefix;
    add_doubt(table, line, "this starts with #, unlike most rows, but is taken as one: %s",
              quote_line(table, line).text);
    if (item + 1 == table->count)
        advise_footer(table, line);
    else if (item > 0)
        advise(table, "If it is a comment, take it out.");
    else if (table->layout.header)
        advise(table, "If it belongs to the header, give --%sheader-rows N.", prefix);
    else
        advise(table, "If it starts a title, give --%sskip N.", prefix);
    struct phrase format = {""};
    if (item > 0 && has_title_of_comments(table))
        phrase_add(&format, " --%sformat text", prefix);
    advise(table, "If it is a row, give --%sskip %zu%s.", prefix,
           input_line_of(table->input, end_of(title_of(table))) - 1, format.text);
}

void doubt_comments(const pk_context *context, struct table *table) {
    const pk_string body = between(table->layout.body, table->layout.end);
    if (!is_text(&table->layout) || has_column_items(table) || table->count < 2 ||
        !has_byte(body, '#') || !find_rows(context, table))
        return;
    const struct crowd rows = crowd_among(table, 0, table->count);
    size_t hashed = 0;
    size_t first = table->count;
    for (size_t item = 0; item < table->count; item++) {
        hashed += *start_of_row(table, item) == '#';
        if (item < first && may_be_comment(table, &rows, item) && !is_declared_a_row(table, item))
            first = item;
    }
    bool is_above_rows = first == 0 && *table->last_row.data != '#';
    if (first < table->count && (2 * hashed <= table->count || is_above_rows))
        doubt_comment(table, first);
}

/* Between items, doubts.c has warned of them. The first sentence of a corpus may be empty. */
void note_outer_blank_lines(struct table *table) {
    const struct layout *layout = &table->layout;
    const struct file_settings *settings = table->settings;
    if (settings->empty_rows_scope || settings->purpose == FOR_CORRELATING || table->count == 0)
        return;
    const char *first = layout->header ? layout->header : layout->body;
    const bool is_table = !is_list(layout) && layout->dialect.delimiter != SPACE_RUNS;
    if (first > layout->start &&
        title_of(table).size == (size_t)(layout->start - table->input->text.data)) {
        bool may_be_item = !is_table && !layout->header && settings->purpose == FOR_SHUFFLING;
        remark_on_blank_line(table, layout->start, may_be_item);
    }
    if (end_of(table->last_row) < layout->end && footer_of(table).size == 0 &&
        !table->odd_rows[EMPTY_ROW]) {
        add_note(table, end_of(table->last_row), "the blank lines at the end are left out");
        if (is_list(layout))
            advise(table, "Give --empty-rows keep to count them, or --empty-rows drop.");
    }
}
