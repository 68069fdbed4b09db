#include "perms/forms/short_list.h"

#include "perms/forms/lines.h"
#include "support/pages.h"
#include "io/strings.h"
#include "text/whole_number.h"

static pk_string without_brackets(pk_string line) {
    if (line.size < 2)
        return line;
    char first = *line.data, last = end_of(line)[-1];
    bool has_pair = (first == '[' && last == ']') || (first == '(' && last == ')') ||
                    (first == '{' && last == '}');
    return has_pair ? between(line.data + 1, end_of(line) - 1) : line;
}

/* Returns the end of the word at `at`, or NULL if it is no number within the limit. */
static const char *scan_number(const char *at, const char *end, uint64_t *value) {
    enum { SAFE_DIGITS = 9 };
    const char *word = at;
    for (*value = 0; at < end && is_digit(*at); at++)
        *value = 10 * *value + (uint64_t)(*at - '0');
    if (at - word <= SAFE_DIGITS && (at == end || is_separator(*at)))
        return at;
    while (at < end && !is_separator(*at))
        at++;
    uint64_t whole;
    if (parse_whole_number(between(word, at), &whole) != DECIMAL_OK || whole > PK_MAX_ITEMS)
        return NULL;
    *value = whole;
    return at;
}

/* The usual line, of digits and spaces. How long a number is cannot be predicted, so the loop does
 * not branch on it. */
static bool scan_plain_list(pk_string line, uint32_t base, uint32_t *values, size_t *n) {
    uint64_t value = 0, all_bits = 0;
    size_t count = 0, plain_bytes = 0, in_number = 0;
    for (size_t i = 0; i < line.size; i++) {
        uint64_t digit = (uint8_t)line.data[i] - (uint64_t)'0';
        size_t is_in_number = digit <= 9;
        count += in_number > is_in_number;
        in_number = is_in_number;
        value = (10 * value + digit) & -in_number;
        values[count] = (uint32_t)value - base;
        all_bits |= value;
        plain_bytes += in_number + (line.data[i] == ' ');
    }
    *n = count + in_number;
    return plain_bytes == line.size && all_bits <= INT32_MAX;
}

bool scan_short_list(pk_string *line, uint32_t base, uint32_t *values, size_t *n) {
    if (scan_plain_list(*line, base, values, n))
        return true;
    pk_string inside = without_brackets(*line);
    size_t count = 0, commas = 0;
    for (const char *at = inside.data, *end = end_of(inside); at < end;) {
        if (is_separator(*at)) {
            commas += is_comma(*at++);
            continue;
        }
        uint64_t value;
        at = scan_number(at, end, &value);
        if (!at || (commas > 1 && count > 0))
            return false;
        values[count++] = (uint32_t)value - base;
        commas = 0;
    }
    *line = inside;
    *n = count;
    return true;
}

static bool is_valid_list(const struct form_settings *settings, pk_string line, uint32_t *values) {
    size_t n;
    if ((!settings->has_from && *line.data == '(') ||
        !scan_short_list(&line, base_of(settings, settings->from), values, &n) || n < 2)
        return false;
    if (!is_code(settings->from))
        return pk_validate(NULL, values, n) == PK_OK;
    for (size_t i = 0; i < n; i++)
        if (values[i] >= n - i)
            return false;
    return true;
}

bool has_list_on_each_line(const struct slice *slice) {
    pk_string rest = trimmed(slice->input->text);
    if (!has_byte(rest, '\n') && !has_byte(rest, '\r'))
        return false;
    size_t lines = 0;
    bool is_valid = true;
    for (; is_valid && (skip_blank_lines(&rest), rest.size > 0); lines++) {
        pk_string line = take_line(&rest);
        uint32_t *values = pk_pages_new(room_for_list(line), sizeof *values);
        is_valid = values && is_valid_list(slice->settings, line, values);
        pk_pages_free(values);
    }
    return is_valid && lines >= 2;
}
