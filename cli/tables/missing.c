#include "tables/missing.h"

#include <ctype.h>

static struct cell_number plain_number(pk_string text) {
    struct cell_number number;
    parse_cell(text, '.', &number);
    return number.is_formatted ? (struct cell_number){.kind = NUMBER_NONE} : number;
}

static bool is_list_of_numbers(pk_string text) {
    size_t parts = 0;
    for (const char *at = text.data, *end; at < end_of(text); at = end + 1) {
        for (end = at; end < end_of(text) && !is_comma(*end) && !is_space(*end);)
            end++;
        if (end > at && plain_number(between(at, end)).kind == NUMBER_NONE)
            return false;
        parts += end > at;
    }
    return parts > 1;
}

bool add_mark(struct missing_marks *marks, pk_string text) {
    marks->texts[marks->count] = bare_cell(text);
    marks->numbers[marks->count] = plain_number(text);
    return !is_list_of_numbers(marks->texts[marks->count++]);
}

/* NaN unless it is a real that a decimal comma would not read as thousands. */
static double sure_real(pk_string cell) {
    const struct cell_number number = plain_number(cell);
    if (number.kind != NUMBER_REAL)
        return NAN;
    struct cell_number under_comma;
    parse_cell(cell, ',', &under_comma);
    return under_comma.is_formatted ? NAN : number.value.real;
}

bool is_marked(const struct missing_marks *marks, pk_string cell) {
    if (!marks)
        return false;
    const double real = sure_real(cell);
    for (size_t i = 0; i < marks->count; i++)
        if (strings_equal(bare_cell(cell), marks->texts[i]) ||
            (fabs(real) < 0x1p53 &&
             real == nearest_double(marks->numbers[i].kind, marks->numbers[i].value)))
            return true;
    return false;
}

bool starts_with_mark(const struct missing_marks *marks, pk_string lines) {
    for (size_t i = 0; marks && i < marks->count; i++) {
        const pk_string mark = marks->texts[i];
        /* A lone # starts comments far more often than it stands for a number. */
        if (mark.size > 1 && starts_with(lines, mark) &&
            (lines.size == mark.size || !isalnum((uint8_t)lines.data[mark.size])))
            return true;
    }
    return false;
}
