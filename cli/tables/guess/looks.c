#include "tables/guess/looks.h"

#include "text/decimal.h"

#include <ctype.h>
#include <strings.h>

enum { COLUMNS_SEEN = 16, ROWS_SEEN = 10, LEAST_ROWS = 2 };

/* "id", "Sample_ID", "gene name". */
static bool ends_in_usual_name(pk_string text) {
    static const char *const names[] = {
        "id",     "ids",    "iid",      "key",    "name",  "names", "item",    "sample", "gene",
        "label",  "title",  "code",     "rank",   "score", "team",  "country", "city",   "value",
        "source", "target", "question", "answer", "text",  "first", "last",    "word",   "type",
        "class",  "group",  "date",     "time",   "file",  "path",  "user",    NULL};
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

/* "weight" above numbers, or "country" above names. */
static bool lacks_what_all_below_have(struct dialect dialect, const char *at, const char *end) {
    uint32_t columns = ~traits_of(dialect, at, end);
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
    struct row_shape below = next_filled_row(dialect, next_line(at, end), end);
    return memchr(below.start, '.', (size_t)(below.line_end - below.start)) != NULL;
}

bool seems_to_be_header(struct dialect dialect, const char *at, const char *end) {
    struct field fields[COLUMNS_SEEN];
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;)
        if (ends_in_usual_name(trimmed(fields[i].content)))
            return true;
    return lacks_what_all_below_have(dialect, at, end) || counts_above_fractions(dialect, at, end);
}

bool may_have_header(const struct table *table) {
    const struct layout *layout = &table->layout;
    return is_text(layout) && !layout->header && table->settings->header == UNSAID &&
           table->count >= 2 &&
           seems_to_be_header(layout->dialect, first_row(layout).start, layout->end);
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
        if (kind_of_cell(cell) == WORD)
            return HAS_WORDS;
        rises &= parse_decimal(cell, &value) == DECIMAL_OK && (seen == 0 || value > last);
        numbers += kind_of_cell(cell) == NUMBER;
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
        enum cell_kind kind = kind_of_cell(cell_in(layout, first, column));
        if (kind == NUMBER)
            return false;
        has_words =
            has_words || (kind == WORD && looks_of_column(&below, column, LEAST_ROWS) != HAS_WORDS);
    }
    return has_words;
}
