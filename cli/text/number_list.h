/* Lists of numbers as text. The numbers are separated by white space, commas or semicolons, and may
 * stand in one pair of brackets. */
#ifndef TEXT_NUMBER_LIST_H
#define TEXT_NUMBER_LIST_H

#include "io/input.h"
#include "io/output.h"
#include "text/decimal.h"

/* The text itself, unless it starts and ends with a pair. */
pk_string without_brackets(pk_string text);

/* To walk a list: take entries off entries_of() it while any text is left. "1,,2" has lost a value,
 * and gives an empty entry in its place. Commas before a line's first number or after its last are
 * only a spreadsheet's padding. */
pk_string entries_of(pk_string list);
pk_string take_entry(pk_string *entries);

struct number_list {
    uint32_t *values; /* free with pk_pages_free() */
    size_t count;
    pk_string text; /* inside any brackets */
};

struct number_style {
    uint32_t base;   /* is taken off each number, so one below it wraps to PK_NONE */
    bool is_lenient; /* 3.0, "3" and 1e+05 are whole numbers too */
};

static inline enum decimal_status parse_entry(pk_string word, bool is_lenient, uint64_t *value) {
    return is_lenient ? parse_whole_number(word, value) : parse_decimal(word, value);
}

/* For a word of an input. PK_NONE if it is no number within the limit. */
PK_INLINE uint32_t entry_value(pk_string word, bool is_lenient) {
    uint64_t value = word.size <= 8 ? parse_up_to_eight(word.data, word.size) : PK_NONE;
    if (value == PK_NONE && parse_entry(word, is_lenient, &value) != DECIMAL_OK)
        return PK_NONE;
    return value < PK_NONE ? (uint32_t)value : PK_NONE;
}

/* Reads the numbers in `text`, a part of the input. An empty list is no error. After a failure
 * there is nothing to free. */
bool read_number_list(const pk_context *context, const struct input *input, pk_string text,
                      struct number_style style, struct number_list *list);

/* The most numbers that a line can hold. */
static inline size_t room_for_list(pk_string line) {
    return line.size / 2 + 1;
}

/* Reads a trimmed line as read_number_list() does leniently, but takes no time to start, and
 * reports nothing: on false, that function says why. On success `*line` is inside any brackets. */
bool read_short_list(pk_string *line, uint32_t base, uint32_t *values, size_t *n);

/* An entry as it was written, for a message. */
pk_string number_list_entry(const struct number_list *list, size_t index);

/* Whether the next entry stands on the same line as this one. */
bool shares_line(const struct number_list *list, size_t index);

/* Most formats start with a count, so people add one. To a code, or to values that count from 0, it
 * is then a valid entry too. */
bool has_lone_count(const struct number_list *list);
void warn_of_lone_count(const struct input *input, const struct number_list *list);

/* Reports a word that should have been a number of at most PK_MAX_ITEMS. */
bool fail_bad_number(const struct input *input, pk_string word, bool is_lenient);

/* Writes each value plus `base` (PK_NONE as NA), with `separator` between them and a line end after
 * the last. */
void write_number_list(const pk_context *context, struct output *output, const uint32_t *values,
                       size_t count, uint32_t base, char separator);

#endif
