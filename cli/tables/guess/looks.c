#include "tables/guess/looks.h"

#include "tables/guess/guess.h"
#include "tables/guess/likeness.h"
#include "text/decimal.h"

#include <ctype.h>

enum { COLUMNS_SEEN = 16, ROWS_SEEN = 10, LEAST_ROWS = 2 };

/* ---- Headers and columns ---- */

/* "id", "Sample_ID", "gene name". */
static bool ends_in_usual_name(pk_string text) {
    static const char *const names[] = {
        "id",   "ids",   "iid",    "key",    "name",     "names",  "item", "sample",
        "gene", "label", "title",  "code",   "rank",     "score",  "team", "country",
        "city", "value", "source", "target", "question", "answer", "text", "first",
        "last", "word",  "type",   "class",  "group",    "date",   "time", "file",
        "path", "user",  "email",  "url",    "domain",   NULL};
    const char *word = end_of(text);
    while (word > text.data && isalpha((uint8_t)word[-1]))
        word--;
    return is_among(between(word, end_of(text)), names);
}

/* For each of the row's first fields, one bit if it has a digit and another if it has a capital. */
static uint32_t traits_of(struct dialect dialect, const char *at, const char *end) {
    struct field fields[COLUMNS_SEEN];
    uint32_t bits = 0;
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;) {
        for (size_t k = 0; k < fields[i].content.size; k++) {
            uint8_t byte = (uint8_t)fields[i].content.data[k];
            bits |= (isdigit(byte) ? 1U : isupper(byte) ? 2U : 0U) << 2 * i;
        }
    }
    return bits;
}

/* "weight" above numbers, or "country" above names. A gap shows nothing, except in the corner that
 * pandas leaves empty. */
static bool lacks_what_all_below_have(const struct layout *layout, const char *at) {
    const struct dialect dialect = layout->dialect;
    const char *end = layout->end;
    struct field fields[COLUMNS_SEEN];
    uint32_t columns = ~traits_of(dialect, at, end);
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;)
        if (kind_under_marks(layout->marks, trimmed(fields[i].content)) == NO_VALUE &&
            (i > 0 || fields[i].content.size > 0))
            columns &= ~(3U << 2 * i);
    struct row_shape row = measure_row(dialect, at, end);
    size_t rows = 0;
    for (; rows < ROWS_SEEN && (row = next_filled_row(dialect, row.next, end)).start < end; rows++)
        columns &= traits_of(dialect, row.start, end);
    return rows >= LEAST_ROWS && columns != 0;
}

/* pandas names the columns of a bare array 0, 1, 2 and so on. */
static bool counts_above_fractions(struct dialect dialect, const char *at, const char *end) {
    struct field fields[COLUMNS_SEEN];
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;) {
        uint64_t number;
        if (parse_decimal(fields[i].content, &number) != DECIMAL_OK || number != i)
            return false;
    }
    struct row_shape below = next_filled_row(dialect, next_line_in(dialect, at, end), end);
    return has_byte(between(below.start, below.line_end), '.');
}

bool seems_to_be_header(const struct layout *layout, const char *at) {
    struct field fields[COLUMNS_SEEN];
    for (size_t i = split_row(layout->dialect, at, layout->end, fields, COLUMNS_SEEN); i-- > 0;)
        if (ends_in_usual_name(trimmed(fields[i].content)) &&
            !is_marked(layout->marks, fields[i].content))
            return true;
    return lacks_what_all_below_have(layout, at) ||
           counts_above_fractions(layout->dialect, at, layout->end);
}

bool may_have_header(const struct table *table) {
    const struct layout *layout = &table->layout;
    return is_text(layout) && !layout->header && table->settings->header == UNSAID &&
           table->count >= 2 && seems_to_be_header(layout, first_row(layout).start);
}

/* 2019, 2019-03-01 or 2019-20. */
static bool starts_with_year(pk_string cell) {
    uint64_t year = 0;
    return cell.size >= 4 && (cell.size == 4 || cell.data[4] == '-') &&
           parse_decimal((pk_string){cell.data, 4}, &year) == DECIMAL_OK && year >= FIRST_YEAR &&
           year <= LAST_YEAR;
}

/* Few numbers may be so by chance, unless they stand beside the empty corner of pandas. */
static bool has_years_or_a_count(struct dialect dialect, struct row_shape row) {
    size_t numbers = 0, years = 0, counted = 0;
    for (struct row_reader reader = start_row(dialect, row.start, row.line_end);
         !reader.has_ended;) {
        pk_string cell = trimmed(read_field(&reader).content);
        uint64_t value = 0;
        if (!is_made_of_digits(kind_of_cell(cell)))
            continue;
        years += starts_with_year(cell);
        counted += parse_decimal(cell, &value) == DECIMAL_OK && value == numbers;
        if (++numbers > years && numbers > counted)
            return false;
    }
    bool has_corner = *row.start == dialect.delimiter;
    return numbers >= (has_corner ? 1U : years == numbers ? 2U : 3U);
}

bool has_names_made_of_digits(struct dialect dialect, pk_string rows) {
    struct row_shape row = measure_row(dialect, rows.data, end_of(rows));
    bool is_alone = has_years_or_a_count(dialect, row);
    for (size_t seen = 0; is_alone && seen < ROWS_SEEN; seen++) {
        row = next_filled_row(dialect, row.next, end_of(rows));
        is_alone = !has_years_or_a_count(dialect, row);
    }
    return is_alone;
}

static pk_string cell_in(const struct layout *layout, struct row_shape row, size_t column) {
    return trimmed(field_in(layout->dialect, between(row.start, row.line_end), column).content);
}

/* One whole number rises only if it is where counting starts. */
enum column_looks looks_of_column(const struct layout *layout, size_t column, size_t least) {
    size_t numbers = 0;
    bool rises = true;
    uint64_t last = 0;
    struct row_shape row = first_row(layout);
    for (size_t seen = 0; seen < ROWS_SEEN && row.start < layout->end; seen++) {
        pk_string cell = cell_in(layout, row, column);
        uint64_t value = 0;
        enum cell_kind kind = kind_under_marks(layout->marks, cell);
        if (may_be_word(kind))
            return HAS_WORDS;
        rises &= parse_decimal(cell, &value) == DECIMAL_OK && (seen == 0 || value > last);
        numbers += is_made_of_digits(kind);
        last = value;
        row = next_filled_row(layout->dialect, row.next, layout->end);
    }
    if (numbers < least)
        return HAS_WORDS;
    return rises && (numbers > 1 || last <= 1) ? HAS_RISING_WHOLE_NUMBERS : HAS_NUMBERS;
}

bool starts_with_words_above_numbers(const struct layout *layout) {
    struct row_shape first = first_row(layout);
    struct layout below = *layout;
    below.body = first.next;
    bool has_words = false;
    for (size_t column = 0; column < min_size(first.width, COLUMNS_SEEN); column++) {
        enum cell_kind kind = kind_under_marks(layout->marks, cell_in(layout, first, column));
        if (is_made_of_digits(kind))
            return false;
        has_words = has_words ||
                    (may_be_word(kind) && looks_of_column(&below, column, LEAST_ROWS) != HAS_WORDS);
    }
    return has_words;
}

bool has_only_words_between_spaces(const struct table *table) {
    const struct layout *layout = &table->layout;
    return table->settings->is_alone && layout->dialect.delimiter == SPACE_RUNS &&
           !layout->is_delimiter_given && !layout->has_rule &&
           !crowd_of(table, between(layout->body, layout->end)).is_table;
}

/* ---- Footers ---- */

enum { LONGEST_FOOTER = 8 };

/* What a row has that prose lacks, as bits. */
enum { HAS_QUOTES = 1, HAS_TAB = 2, HAS_NUMBER = 4, HAS_GAP = 8 };

struct row_looks {
    struct row_shape shape;
    uint32_t marks;
    bool starts_filled, starts_with_phrase;
};

/* Marks matter only between spaces, where a sentence may be as wide as a row. */
static struct row_looks look_at(const struct layout *layout, struct row_shape shape) {
    pk_string text = between(shape.start, shape.line_end);
    pk_string first = trimmed(field_in(layout->dialect, text, 0).content);
    struct row_looks row = {shape, 0, first.size > 0,
                            first_word(first).size < first.size &&
                                !is_marked(layout->marks, first)};
    if (layout->dialect.delimiter != SPACE_RUNS)
        return row;
    row.marks = has_byte(text, '\t') ? HAS_TAB : 0;
    for (struct row_reader reader = start_row(layout->dialect, text.data, end_of(text));
         !reader.has_ended;) {
        struct field field = read_field(&reader);
        enum cell_kind kind = kind_under_marks(layout->marks, field.content);
        row.marks |= is_quoted(field)          ? HAS_QUOTES
                     : is_made_of_digits(kind) ? HAS_NUMBER
                     : kind == NO_VALUE        ? HAS_GAP
                                               : 0;
    }
    return row;
}

/* What the rows above some point have in common. */
struct rows_seen {
    size_t count, narrowest, widest;
    uint32_t marks;
    bool has_phrase;
};

static void add_row(struct rows_seen *seen, struct row_looks row) {
    *seen = (struct rows_seen){seen->count + 1, min_size(seen->narrowest, row.shape.width),
                               max_size(seen->widest, row.shape.width), seen->marks & row.marks,
                               seen->has_phrase || row.starts_with_phrase};
}

/* One row with a number in it is too little to go by. */
static bool lacks_marks(struct row_looks row, const struct rows_seen *above) {
    return row.marks == 0 && above->marks != 0 && (above->count > 1 || above->marks != HAS_NUMBER);
}

/* A spreadsheet pads a line of text to the table's width. */
static bool is_unusual(const struct layout *layout, struct row_looks row,
                       const struct rows_seen *above) {
    return row.shape.width != layout->width || row.shape.filled == 1 || lacks_marks(row, above);
}

static bool is_prose(const struct layout *layout, struct row_looks row,
                     const struct rows_seen *above) {
    bool is_shortest = row.shape.width < above->narrowest;
    bool is_one_cell = row.shape.filled == 1 && row.starts_filled;
    bool lacks_key = layout->key_parts > 0 && layout->columns[0] > 0;
    bool is_sentence =
        layout->dialect.delimiter == SPACE_RUNS && row.shape.width > above->widest + 2;
    return is_sentence || (is_one_cell && (is_shortest || lacks_key)) ||
           (row.starts_with_phrase && (is_shortest || !above->has_phrase)) ||
           lacks_marks(row, above);
}

struct place {
    const char *row; /* NULL if there is none */
    size_t rows_above;
};

/* The unusual rows since the last usual one. */
struct ending {
    bool has_begun;
    struct rows_seen above;
    struct place after_gap; /* the first that stands below a blank row */
    struct place prose;     /* the first from which all are prose */
};

static void extend(struct ending *ending, const struct layout *layout, struct row_looks row,
                   size_t rows_above, bool is_after_gap) {
    if (is_after_gap && !ending->after_gap.row)
        ending->after_gap = (struct place){row.shape.start, rows_above};
    if (!is_prose(layout, row, &ending->above))
        ending->prose.row = NULL;
    else if (!ending->prose.row)
        ending->prose = (struct place){row.shape.start, rows_above};
    ending->has_begun = true;
}

/* A footer is short, and hardly longer than its table. */
static bool could_start_footer(struct place place, size_t rows) {
    return place.row && rows - place.rows_above <= min_size(LONGEST_FOOTER, place.rows_above + 1);
}

static struct rows_seen start_with_header(const struct layout *layout) {
    uint32_t marks = HAS_TAB;
    if (layout->header)
        marks = look_at(layout, measure_row(layout->dialect, layout->names, layout->end)).marks;
    return (struct rows_seen){.narrowest = SIZE_MAX,
                              .marks = (marks & (HAS_QUOTES | HAS_TAB)) | HAS_NUMBER};
}

/* Most files end in a usual row, and are not read again. */
static bool may_have_footer(const struct layout *layout) {
    pk_string line = last_filled_line(layout->dialect, between(layout->body, layout->end));
    if (is_list(layout) || line.size == 0)
        return false;
    struct rows_seen seen = start_with_header(layout);
    add_row(&seen, look_at(layout, first_row(layout)));
    seen.count++;
    return is_unusual(layout, look_at(layout, measure_row(layout->dialect, line.data, layout->end)),
                      &seen);
}

const char *find_likely_footer(const struct layout *layout) {
    if (!may_have_footer(layout))
        return NULL;
    struct rows_seen seen = start_with_header(layout);
    struct row_looks last = look_at(layout, first_row(layout));
    struct ending ending = {0};
    for (struct row_shape next;
         (next = next_filled_row(layout->dialect, last.shape.next, layout->end)).start <
         layout->end;) {
        struct row_looks row = look_at(layout, next);
        add_row(&seen, last);
        if (!ending.has_begun)
            ending.above = seen;
        if (is_unusual(layout, row, &ending.above))
            extend(&ending, layout, row, seen.count, next.start > last.shape.next);
        else
            ending = (struct ending){0};
        last = row;
    }
    if (could_start_footer(ending.prose, seen.count + 1))
        return ending.prose.row;
    if (could_start_footer(ending.after_gap, seen.count + 1))
        return ending.after_gap.row;
    bool stands_out =
        last.shape.width < seen.narrowest || (ending.has_begun && is_prose(layout, last, &seen));
    return seen.count > 0 && stands_out ? last.shape.start : NULL;
}

/* The label is the first word of a row. Between spaces, "Grand Total" is two. */
static bool is_labelled_total(const struct crowd *rows, pk_string row) {
    for (struct row_reader reader = start_row(rows->dialect, row.data, end_of(row));
         !reader.has_ended;) {
        pk_string cell = trimmed(read_field(&reader).content);
        cell.size -= ends_with(cell, string_of(":"));
        if (is_word(cell) && !is_among(cell, WORDS("Grand")) &&
            !is_marked(rows->table->settings->marks, cell))
            return is_among(cell, WORDS("Total", "Totals", "Grand Total", "Sum"));
    }
    return false;
}

const char *find_total(const struct table *table) {
    if (table->count < 2)
        return NULL;
    const struct crowd rows = crowd_of(table, between(table->layout.body, table->layout.end));
    return rows.is_table && has_number_column(&rows) && is_labelled_total(&rows, table->last_row)
               ? table->last_row.data
               : NULL;
}
