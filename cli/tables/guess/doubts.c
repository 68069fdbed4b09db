#include "tables/guess/doubts.h"

#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/header.h"
#include "tables/guess/items.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"
#include "text/decimal.h"

/* ---- Where the table starts, and what its header names ---- */

static size_t line_of(const struct table *table, const char *at) {
    return input_line_of(table->input, at);
}

void doubt_header(struct table *table) {
    const char *first = first_row(&table->layout).start;
    const char *prefix = table->settings->prefix;
    add_doubt(table, first, "this looks like a header, but is taken as a row: %s",
              quote_line(table, first).text);
    advise(table, "Give --%sheader if it is one, or --%sno-header if it is not.", prefix, prefix);
}

void doubt_first_row(struct table *table) {
    if (may_have_header(table))
        doubt_header(table);
}

/* A header that was searched for may be a row of data, in which a value equals a name. */
static void doubt_title(struct table *table) {
    const struct layout *layout = &table->layout;
    if (!layout->header || has_column_items(table))
        return;
    const char *rival =
        layout->rival_header ? layout->rival_header : find_row_as_full(layout, layout->start);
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
    bool uses_names = has_named_column(settings) || has_column_items(table) ||
                      settings->purpose == FOR_CORRELATING;
    if (!layout->is_one_short || layout->has_row_names || settings->is_symmetric ||
        settings->row_names != UNSAID || !uses_names)
        return;
    add_doubt(table, layout->header,
              "the rows have one more field than this header, and its names are taken to start at "
              "column %zu",
              1 + layout->header_shift);
    advise(table,
           "Give --%srow-names if column 1 has no name, or --%sno-row-names if it has the first.",
           settings->prefix, settings->prefix);
}

void doubt_row_below_header(struct table *table, const char *why) {
    const struct layout *layout = &table->layout;
    const char *first = first_row(layout).start;
    add_doubt(table, first, "this %s, but is taken as a row: %s", why,
              quote_line(table, first).text);
    struct phrase skip = {""};
    if ((layout->header > layout->start || layout->has_comments) && title_of(table).size > 0)
        phrase_add(&skip, "--%sskip %zu with ", table->settings->prefix,
                   line_of(table, layout->header) - 1);
    advise(table, "Give %s--%sheader-rows 2 if it belongs to the header, or --%sheader-rows 1.",
           skip.text, table->settings->prefix, table->settings->prefix);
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
    if (is_in_both || !is_key_of(table, first, other))
        doubt_row_below_header(table, "has words above columns of numbers");
}

/* Without a name to search for, a title above a ruled table is taken as rows. */
static void doubt_ruled_table_below(struct table *table) {
    enum { LINES_TRIED = 20 };
    struct layout below = table->layout;
    if (below.header || table->settings->skip_scope || table->settings->header != UNSAID)
        return;
    for (size_t line = 1;
         line < LINES_TRIED &&
         (below.start = next_line_in(below.dialect, below.start, below.end)) < below.end;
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

/* ---- Its rows, and where it ends ---- */

/* A field too many or too few shifts the columns after it. A ruled table has no quotes, so there
 * even a first field may have been cut. */
static void doubt_uneven_rows(struct table *table, const char *footer) {
    const struct layout *layout = &table->layout;
    const struct file_settings *settings = table->settings;
    const char *model = layout->header ? "the header" : "the first";
    const char *row = table->odd_rows[LONG_ROW];
    bool may_shift = least_width(layout) > 1 || (layout->has_rule && layout->column_count > 0);
    if (row && (!footer || row < footer) && may_shift && !settings->dialect.quotes &&
        (layout->header || !layout->is_delimiter_given)) {
        add_doubt(table, row,
                  "this row has more fields than %s, which may have shifted its key: %s", model,
                  quote_line(table, row).text);
        advise(table,
               "Quote a field that holds a delimiter, or say how quotes work with --%squotes "
               "double, backslash or none.",
               settings->prefix);
    }
    row = table->odd_rows[SHORT_ROW];
    if (row && (!footer || row < footer) &&
        (may_shift || (*row == ' ' && layout->column_count > 0)) &&
        layout->dialect.delimiter == SPACE_RUNS && !layout->is_delimiter_given) {
        add_doubt(table, row,
                  "this row has fewer fields than %s, which may have shifted its key: %s", model,
                  quote_line(table, row).text);
        advise(table,
               "Give --%sdelimiter single-space if a field can be empty, or --%sdelimiter space if "
               "not.",
               settings->prefix, settings->prefix);
    }
}

static void doubt_joined_row(struct table *table) {
    const char *row = table->odd_rows[JOINED_ROW];
    if (!row || table->settings->dialect.quotes)
        return;
    add_doubt(table, row, "quotes join this line to the next, though each looks like a row: %s",
              quote_line(table, row).text);
    advise(table, "Give --%squotes none if they are plain characters, or --%squotes double if not.",
           table->settings->prefix, table->settings->prefix);
}

/* Whether the key of the first row is another between spaces. A lone bar there is a delimiter. */
static bool has_other_key_between_spaces(const struct layout *layout, struct dialect spaces) {
    struct row_shape first = first_row(layout);
    pk_string row = between(first.start, first.line_end);
    if (memmem(row.data, row.size, " | ", 3) ||
        measure_row(spaces, row.data, end_of(row)).width < least_width(layout))
        return false;
    for (size_t i = 0; i < layout->column_count; i++)
        if (!strings_equal(trimmed(field_in(layout->dialect, row, layout->columns[i]).content),
                           field_in(spaces, row, layout->columns[i]).content))
            return true;
    return false;
}

/* Many ids have bars inside them. A name in the header would have settled it. */
static void doubt_bars(struct table *table) {
    const struct layout *layout = &table->layout;
    const struct dialect spaces = split_at(layout->dialect, SPACE_RUNS);
    if (layout->dialect.delimiter != '|' || layout->is_delimiter_given || layout->has_rule ||
        has_named_column(table->settings) || !has_other_key_between_spaces(layout, spaces) ||
        fit_of(table->budget, spaces, between(layout->start, layout->end),
               layout->header != NULL) <= FIT_RAGGED)
        return;
    add_doubt(table, first_row(layout).start,
              "the rows are split at bars, though spaces split them as evenly: %s",
              quote_line(table, first_row(layout).start).text);
    advise(table, "Give --%sdelimiter '|' or --%sdelimiter space.", table->settings->prefix,
           table->settings->prefix);
}

void remark_on_blank_line(struct table *table, const char *line, bool may_be_item) {
    add_remark(table, may_be_item, line, "this blank line is left out, and has no position");
    const struct layout *layout = &table->layout;
    advise(table, is_list(layout) || has_only_words_between_spaces(table)
                      ? "Give --empty-rows keep to count it, or --empty-rows drop."
                      : "Give --empty-rows drop if that is right.");
}

/* Empty rows at the end shift nothing, but they change the number of items. */
static void doubt_empty_rows(struct table *table) {
    const struct file_settings *settings = table->settings;
    const char *prefix = settings->prefix;
    bool moves = settings->purpose == FOR_MOVING || settings->purpose == FOR_SHUFFLING;
    if (settings->empty_rows_scope || table->count == 0 ||
        (!moves && (settings->purpose != FOR_POSITIONS || has_column_items(table))))
        return;
    const char *row = table->odd_rows[EMPTY_ROW];
    const char *line = table->odd_rows[BLANK_LINE];
    if (row && (row < table->last_row.data || settings->purpose == FOR_SHUFFLING)) {
        add_doubt(table, row, "this empty row is left out, though pandas and R count it");
        advise(table, "Give --%sempty-rows keep to count it, or --%sempty-rows drop.", prefix,
               prefix);
    } else if (line && line < table->last_row.data && moves && !has_column_items(table)) {
        remark_on_blank_line(table, line, true);
    }
}

/* The first line end outside quotes that is a lone CR, if another is an LF. */
static const char *find_stray_cr(const struct table *table) {
    const pk_string text = table->input->text;
    const char *end = end_of(text);
    const char *cr = text.data;
    while ((cr = memchr(cr, '\r', (size_t)(end - cr))) && !is_lone_cr(cr, end))
        cr++;
    if (!cr)
        return NULL;
    struct dialect dialect = table->layout.dialect;
    dialect.line_ends = ENDS_ANY;
    bool has_lf = false;
    cr = NULL;
    for (struct row_shape row = {.next = text.data}; row.next < end && !(cr && has_lf);) {
        row = measure_row(dialect, row.next, end);
        has_lf |= row.next[-1] == '\n';
        cr = !cr && row.next[-1] == '\r' ? row.line_end : cr;
    }
    return has_lf ? cr : NULL;
}

bool has_stray_cr(const struct table *table) {
    return is_text(&table->layout) && find_stray_cr(table);
}

void doubt_stray_cr(struct table *table) {
    const char *cr = is_text(&table->layout) && !table->settings->dialect.line_ends
                         ? find_stray_cr(table)
                         : NULL;
    if (!cr)
        return;
    const char *prefix = table->settings->prefix;
    add_doubt(table, cr, "a lone CR is taken to end this line, though others end in LF: %s",
              quote_line(table, start_of_line(table->input->text.data, cr)).text);
    advise(table, "Give --%sline-ends lf if it is a plain character, or --%sline-ends any.", prefix,
           prefix);
}

/* psql wraps a cell over several lines, and a grid has a rule after each row. */
static void doubt_ruled_rows(struct table *table) {
    const struct layout *layout = &table->layout;
    if (!layout->has_rule || table->settings->header_rows || table->row_count < 2)
        return;
    pk_string closing = line_at(table, layout->end);
    uint64_t stated = UINT64_MAX;
    if (starts_with(closing, string_of("(")))
        parse_decimal(first_word(between(closing.data + 1, end_of(closing))), &stated);
    const char *second =
        next_filled_row(layout->dialect, first_row(layout).next, layout->end).start;
    bool is_grid =
        is_rule(line_at(table, second)) && strings_equal(line_at(table, second), closing);
    if (!is_grid && stated >= table->row_count)
        return;
    add_doubt(table, is_grid ? second : closing.data, "each line is taken as a row, though %s",
              is_grid ? "this one is a rule" : "this count is lower");
    advise(table, "Save the table as CSV. If each line is a row, give --%sheader-rows %zu.",
           table->settings->prefix, layout->header_rows);
}

void doubt_footer(struct table *table, const char *footer) {
    add_doubt(table, footer, "this %s: %s",
              footer == find_total(table) ? "looks like a total, but is taken as a row"
                                          : "is unlike the rows above it, but is taken as one",
              quote_line(table, footer).text);
    advise_footer(table, footer);
    advise(table, "If it does not, give --%sfooter 0.", table->settings->prefix);
}

/* A row that the other file names is an item, unless that file ends in the same way. */
static const char *find_doubtful_footer(struct table *table, const struct table *other) {
    if (table->settings->footer_scope || has_column_items(table))
        return NULL;
    const char *footer = find_likely_footer(&table->layout);
    bool is_named = footer && other && is_key_of(table, table->last_row.data, other) &&
                    (!is_text(&other->layout) || !find_likely_footer(&other->layout));
    if (footer && !is_named)
        return footer;
    return table->settings->purpose == FOR_RANKING ? find_total(table) : NULL;
}

void find_doubts(struct table *table, const struct table *other) {
    if (!is_text(&table->layout))
        return; /* the items are records, whose bounds are certain */
    const char *footer = find_doubtful_footer(table, other);
    doubt_text_format(table);
    if (table->settings->is_alone || table->settings->purpose == FOR_RANKING)
        doubt_stray_cr(table);
    doubt_title(table);
    doubt_name_in_first_row(table);
    doubt_short_header(table);
    doubt_second_header_row(table, other);
    doubt_ruled_table_below(table);
    doubt_ruled_rows(table);
    doubt_bars(table);
    doubt_joined_row(table);
    doubt_uneven_rows(table, footer);
    doubt_empty_rows(table);
    if (footer && !table->settings->is_alone)
        doubt_footer(table, footer);
}
