#include "rankings/faults.h"

#include "io/report.h"

static bool fail_word(const struct input *input, pk_string cell) {
    fail_at(input, cell.data, "%s is not a number", quote(cell).text);
    return explain("To mark a number as missing, leave its cell empty or write NA.");
}

static bool fail_ambiguous(const struct input *input, pk_string cell, const char *option) {
    fail_at(input, cell.data, "it is unclear whether the mark in %s is decimal or groups thousands",
            quote(cell).text);
    return explain("Give %s point or %s comma to say which is the decimal mark.", option, option);
}

static bool fail_mixed_marks(const struct input *input, const struct score_fault *fault,
                             const char *option) {
    fail_at(input, fault->cell.data, "%s needs a decimal comma, but %s on line %zu needs a point",
            quote(fault->cell).text, quote(fault->other).text,
            input_line_of(input, fault->other.data));
    return explain("No %s fits both. Write the whole column in one way.", option);
}

static bool fail_other_mark(const struct input *input, pk_string cell, const char *option,
                            const char *stated) {
    return fail_at(input, cell.data, "%s is not a number under %s %s", quote(cell).text, option,
                   stated);
}

static bool fail_mixed_units(const struct input *input, const struct score_fault *fault) {
    fail_at(input, fault->cell.data, "%s cannot be ranked beside %s on line %zu",
            quote(fault->cell).text, quote(fault->other).text,
            input_line_of(input, fault->other.data));
    return explain("Write the whole column in one unit.");
}

bool fail_scores(const struct input *input, const struct score_fault *fault, const char *option) {
    switch (fault->kind) {
    case SCORES_WORD:
        return fail_word(input, fault->cell);
    case SCORES_AMBIGUOUS:
        return fail_ambiguous(input, fault->cell, option);
    case SCORES_MIXED_MARKS:
        return fail_mixed_marks(input, fault, option);
    case SCORES_NEEDS_POINT:
        return fail_other_mark(input, fault->cell, option, "comma");
    case SCORES_NEEDS_COMMA:
        return fail_other_mark(input, fault->cell, option, "point");
    case SCORES_MIXED_UNITS:
        return fail_mixed_units(input, fault);
    default:
        return fail_no_memory();
    }
}
