#include "rankings/scores.h"

#include "io/report.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "support/wide.h"

#include <stdlib.h>

/* ---- What the cells hold ---- */

/* What a cell may show of its column. */
enum finding {
    FOUND_WORD,
    FOUND_OTHER_MARK, /* a number, but only under the other decimal mark */
    FOUND_MARK,
    FOUND_FORMAT,
    FOUND_UNIT,
    FOUND_SECOND_UNIT,
    FOUND_BARE, /* no unit, and a number that a unit would change */
    FOUND_OUT_OF_RANGE,
    FOUND_LIST,
    FINDINGS
};

#define NOT_FOUND SIZE_MAX

struct cell_survey {
    size_t first[FINDINGS]; /* the first cell with each */
    int32_t unit;           /* the first */
    size_t missing, words;
};

static bool has_found(const struct cell_survey *survey, enum finding finding) {
    return survey->first[finding] != NOT_FOUND;
}

static struct cell_survey empty_survey(void) {
    struct cell_survey survey = {0};
    for (size_t i = 0; i < FINDINGS; i++)
        survey.first[i] = NOT_FOUND;
    return survey;
}

static void note_finding(struct cell_survey *survey, enum finding finding, bool applies,
                         size_t index) {
    if (!has_found(survey, finding) && applies)
        survey->first[finding] = index;
}

/* Units must be noted in the order of their cells. */
static void note_unit(struct cell_survey *survey, int32_t unit, size_t index) {
    if (survey->unit == 0)
        survey->unit = unit;
    note_finding(survey, unit == survey->unit ? FOUND_UNIT : FOUND_SECOND_UNIT, true, index);
}

static bool has_scale(const struct cell_number *number) {
    if (number->kind == NUMBER_REAL)
        return number->value.real != 0 && !isinf(number->value.real);
    return number->value.natural != 0;
}

static void note_number(struct cell_survey *survey, const struct cell_number *number,
                        size_t index) {
    note_finding(survey, FOUND_MARK, number->has_mark, index);
    note_finding(survey, FOUND_FORMAT, number->is_formatted, index);
    note_finding(survey, FOUND_OUT_OF_RANGE, number->is_out_of_range, index);
    note_finding(survey, FOUND_LIST, number->may_be_list, index);
    if (number->unit != 0)
        note_unit(survey, number->unit, index);
    else if (!has_found(survey, FOUND_BARE))
        note_finding(survey, FOUND_BARE, has_scale(number), index);
}

static void note_misfit(struct cell_survey *survey, pk_string cell, char decimal_mark,
                        size_t index) {
    struct cell_number number;
    parse_cell(cell, decimal_mark == '.' ? ',' : '.', &number);
    note_finding(survey, number.kind == NUMBER_NONE ? FOUND_WORD : FOUND_OTHER_MARK, true, index);
    survey->words += number.kind == NUMBER_NONE;
}

enum { MOST_PIECES = PK_MAX_THREADS, WORTH_A_THREAD = 1 << 13 };

struct job {
    const pk_string *cells;
    const bool *has_point;
    size_t n, piece_size;
    char decimal_mark;
    const struct parsed_cells *parsed;
    struct cell_survey pieces[MOST_PIECES];
};

static void survey_piece(void *shared, size_t piece, uint32_t worker) {
    (void)worker;
    struct job *job = shared;
    struct cell_survey survey = empty_survey();
    size_t end = min_size((piece + 1) * job->piece_size, job->n);
    for (size_t i = piece * job->piece_size; i < end; i++) {
        struct cell_number number;
        bool has_point = job->has_point && job->has_point[i];
        parse_cell(job->cells[i], (char)(has_point ? '.' : job->decimal_mark), &number);
        number.has_mark &= !has_point; /* such a mark is never in doubt */
        if (number.kind == NUMBER_MISSING)
            survey.missing++;
        else if (number.kind == NUMBER_NONE)
            note_misfit(&survey, job->cells[i], job->decimal_mark, i);
        else
            note_number(&survey, &number, i);
        if (job->parsed) {
            job->parsed->values[i] = number.value;
            job->parsed->kinds[i] = (uint8_t)number.kind;
        }
    }
    job->pieces[piece] = survey;
}

static void append_survey(struct cell_survey *whole, const struct cell_survey *piece) {
    if (piece->unit != 0)
        note_unit(whole, piece->unit, piece->first[FOUND_UNIT]);
    for (size_t i = 0; i < FINDINGS; i++)
        whole->first[i] = min_size(whole->first[i], piece->first[i]);
    whole->missing += piece->missing;
    whole->words += piece->words;
}

/* Reads all the cells under one decimal mark, and notes what it meets. `parsed` may be NULL. */
static struct cell_survey survey_cells(const pk_context *context, const pk_string *cells,
                                       const bool *has_point, size_t n, char decimal_mark,
                                       const struct parsed_cells *parsed) {
    struct job job = {.cells = cells,
                      .has_point = has_point,
                      .n = n,
                      .decimal_mark = decimal_mark,
                      .parsed = parsed};
    job.piece_size = max_size(divide_up(n, MOST_PIECES), WORTH_A_THREAD);
    size_t count = divide_up(n, job.piece_size);
    pk_run_tasks(count > 1 ? pk_context_threads(context) : 1, count, survey_piece, &job);
    struct cell_survey whole = empty_survey();
    for (size_t piece = 0; piece < count; piece++)
        append_survey(&whole, &job.pieces[piece]);
    return whole;
}

/* ---- One type for all ---- */

/* Any number, exactly: the nearest double, and what an integer has beyond that. */
struct exact_number {
    double nearest;
    int32_t excess;
    uint32_t cell;
};

static int32_t excess_of(enum number_kind kind, union number_value value) {
    const int128 always_exact = (int128)1 << 53;
    int128 whole = kind == NUMBER_NATURAL    ? (int128)value.natural
                   : kind == NUMBER_NEGATIVE ? (int128)value.negative
                                             : 0;
    if (whole >= -always_exact && whole <= always_exact)
        return 0;
    return (int32_t)(whole - (int128)nearest_double(kind, value));
}

static int compare_exactly(const void *first, const void *second) {
    const struct exact_number *a = first;
    const struct exact_number *b = second;
    return a->nearest < b->nearest ? -1 : a->nearest > b->nearest ? 1 : a->excess - b->excess;
}

static bool replace_by_ranks(struct parsed_cells parsed, size_t n) {
    struct exact_number *numbers = pk_pages_new(n, sizeof *numbers);
    if (!numbers)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (parsed.kinds[i] != NUMBER_MISSING)
            numbers[count++] =
                (struct exact_number){nearest_double(parsed.kinds[i], parsed.values[i]),
                                      excess_of(parsed.kinds[i], parsed.values[i]), (uint32_t)i};
    qsort(numbers, count, sizeof *numbers, compare_exactly);
    uint64_t rank = 0;
    for (size_t k = 0; k < count; k++) {
        rank += k == 0 || compare_exactly(&numbers[k - 1], &numbers[k]) != 0;
        parsed.values[numbers[k].cell].natural = rank;
    }
    pk_pages_free(numbers);
    return true;
}

static bool doubles_are_exact(struct parsed_cells parsed, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (parsed.kinds[i] != NUMBER_REAL && excess_of(parsed.kinds[i], parsed.values[i]) != 0)
            return false;
    return true;
}

/* The integer type that holds every number, or else the double. */
static pk_number_type choose_type(struct parsed_cells parsed, size_t n) {
    bool has_negative = false;
    bool has_huge = false;
    for (size_t i = 0; i < n; i++) {
        if (parsed.kinds[i] == NUMBER_REAL)
            return PK_NUMBER_DOUBLE;
        has_negative |= parsed.kinds[i] == NUMBER_NEGATIVE;
        has_huge |= (parsed.kinds[i] == NUMBER_NATURAL) & (parsed.values[i].natural > INT64_MAX);
    }
    return !has_huge ? PK_NUMBER_INT64 : has_negative ? PK_NUMBER_DOUBLE : PK_NUMBER_UINT64;
}

/* Brings integers and reals to one type in place, without changing how any two compare, and turns
 * `kinds` into the column's `missing`. False without memory. */
static bool make_column(struct parsed_cells parsed, size_t n, pk_column *column) {
    pk_number_type type = choose_type(parsed, n);
    if (type == PK_NUMBER_DOUBLE && !doubles_are_exact(parsed, n)) {
        if (!replace_by_ranks(parsed, n))
            return false;
        type = PK_NUMBER_INT64;
    }
    for (size_t i = 0; i < n; i++) {
        if (type == PK_NUMBER_DOUBLE && parsed.kinds[i] != NUMBER_REAL)
            parsed.values[i].real = nearest_double(parsed.kinds[i], parsed.values[i]);
        parsed.kinds[i] = parsed.kinds[i] == NUMBER_MISSING;
    }
    *column = (pk_column){.values = parsed.values, .type = type, .missing = parsed.kinds};
    return true;
}

/* ---- Numbers that stand for a missing one ---- */

size_t drop_number(struct parsed_cells parsed, size_t n, struct cell_number number) {
    const double nearest = nearest_double(number.kind, number.value);
    const int32_t excess = excess_of(number.kind, number.value);
    size_t dropped = 0;
    for (size_t i = 0; i < n && !isnan(nearest); i++) {
        if (nearest_double(parsed.kinds[i], parsed.values[i]) == nearest &&
            excess_of(parsed.kinds[i], parsed.values[i]) == excess) {
            parsed.kinds[i] = NUMBER_MISSING;
            dropped++;
        }
    }
    return dropped;
}

/* A program that saves a column of reals writes the mark -99 as -99.0. */
static size_t drop_marks(struct parsed_cells parsed, size_t n, const struct missing_marks *marks) {
    size_t dropped = 0;
    for (size_t i = 0; marks && i < marks->count; i++)
        dropped += drop_number(parsed, n, marks->numbers[i]);
    return dropped;
}

/* ---- One decimal mark and one unit for all ---- */

struct column_reader {
    const pk_context *context;
    const pk_string *cells;
    const bool *has_point;
    size_t n;
    struct parsed_cells parsed;
    char mark;                 /* of the numbers in `parsed` */
    struct cell_survey survey; /* the same */
};

static void read_with_mark(struct column_reader *reader, char mark) {
    reader->mark = mark;
    reader->survey = survey_cells(reader->context, reader->cells, reader->has_point, reader->n,
                                  mark, &reader->parsed);
}

static pk_string first_with(const struct column_reader *reader, enum finding finding) {
    return reader->cells[reader->survey.first[finding]];
}

static bool fits(const struct cell_survey *survey) {
    return !has_found(survey, FOUND_OTHER_MARK);
}

static bool is_plain(const struct cell_survey *survey) {
    return fits(survey) && !has_found(survey, FOUND_FORMAT);
}

/* For a column that fits decimal points. */
static bool fits_commas_too(const struct column_reader *reader, const bool *has_point) {
    if (is_plain(&reader->survey) || !has_found(&reader->survey, FOUND_MARK))
        return false;
    struct cell_survey commas =
        survey_cells(reader->context, reader->cells, has_point, reader->n, ',', NULL);
    return fits(&commas);
}

/* The decimal mark is a property of the whole column: 1,234 alone could mean either, but not beside
 * 2,5 or 1,234.5. The column has been read with points. */
static struct score_fault infer_mark(struct column_reader *reader) {
    if (!fits(&reader->survey)) {
        pk_string needs_comma = first_with(reader, FOUND_OTHER_MARK);
        read_with_mark(reader, ',');
        if (!fits(&reader->survey))
            return (struct score_fault){SCORES_MIXED_MARKS, .cell = needs_comma,
                                        .other = first_with(reader, FOUND_OTHER_MARK)};
    } else if (fits_commas_too(reader, NULL)) {
        return (struct score_fault){SCORES_AMBIGUOUS, .cell = first_with(reader, FOUND_MARK)};
    }
    return (struct score_fault){.kind = SCORES_OK};
}

/* Plain C numbers that decimal commas cannot explain are still read as what they are. */
static struct score_fault check_stated_mark(struct column_reader *reader, enum decimal_mark mark) {
    if (fits(&reader->survey))
        return (struct score_fault){.kind = SCORES_OK};
    pk_string misfit = first_with(reader, FOUND_OTHER_MARK);
    if (mark == DECIMAL_MARK_POINT)
        return (struct score_fault){SCORES_NEEDS_COMMA, .cell = misfit};
    read_with_mark(reader, '.');
    return (struct score_fault){is_plain(&reader->survey) ? SCORES_OK : SCORES_NEEDS_POINT,
                                .cell = misfit};
}

/* Accounts often show their currency in one row only, but a bare number among percentages could be
 * one of them or a fraction. */
static struct score_fault check_units(const struct column_reader *reader) {
    const struct cell_survey *survey = &reader->survey;
    enum finding clash = has_found(survey, FOUND_SECOND_UNIT) ? FOUND_SECOND_UNIT : FOUND_BARE;
    if (!has_found(survey, clash) || (clash == FOUND_BARE && survey->unit != '%'))
        return (struct score_fault){.kind = SCORES_OK};
    return (struct score_fault){SCORES_MIXED_UNITS, .cell = first_with(reader, clash),
                                .other = first_with(reader, FOUND_UNIT)};
}

static struct score_fault read_column(struct column_reader *reader, struct number_style style,
                                      pk_column *column) {
    const enum decimal_mark mark = style.decimal_mark;
    read_with_mark(reader, mark == DECIMAL_MARK_COMMA ? ',' : '.');
    if (has_found(&reader->survey, FOUND_WORD))
        return (struct score_fault){SCORES_WORD, .cell = first_with(reader, FOUND_WORD)};
    struct score_fault fault =
        mark == DECIMAL_MARK_UNSTATED ? infer_mark(reader) : check_stated_mark(reader, mark);
    if (fault.kind == SCORES_OK)
        fault = check_units(reader);
    if (fault.kind != SCORES_OK)
        return fault;
    reader->survey.missing += drop_marks(reader->parsed, reader->n, style.marks);
    if (!make_column(reader->parsed, reader->n, column))
        fault.kind = SCORES_NO_MEMORY;
    return fault;
}

static struct score_fault find_doubt(const struct column_reader *reader, enum decimal_mark mark) {
    if (has_found(&reader->survey, FOUND_OUT_OF_RANGE))
        return (struct score_fault){SCORES_OUT_OF_RANGE,
                                    .cell = first_with(reader, FOUND_OUT_OF_RANGE)};
    if (has_found(&reader->survey, FOUND_LIST))
        return (struct score_fault){SCORES_MAY_BE_LIST, .cell = first_with(reader, FOUND_LIST)};
    if (mark == DECIMAL_MARK_UNSTATED && reader->mark == '.' && reader->has_point &&
        fits_commas_too(reader, reader->has_point))
        return (struct score_fault){SCORES_MARK_BY_JSON, .cell = first_with(reader, FOUND_MARK)};
    return (struct score_fault){.kind = SCORES_OK};
}

bool read_scores(const pk_context *context, const pk_string *cells, const bool *has_point, size_t n,
                 struct number_style style, struct parsed_cells parsed, struct scores *scores) {
    *scores = (struct scores){0};
    struct column_reader reader = {context, cells, has_point, n, .parsed = parsed};
    scores->fault = read_column(&reader, style, &scores->column);
    if (scores->fault.kind == SCORES_OK)
        scores->doubt = find_doubt(&reader, style.decimal_mark);
    scores->filled = n - reader.survey.missing;
    scores->numbers = scores->filled - reader.survey.words;
    return scores->fault.kind == SCORES_OK;
}

bool read_plain_scores(struct parsed_cells parsed, size_t n, const struct missing_marks *marks,
                       struct scores *scores) {
    drop_marks(parsed, n, marks);
    size_t filled = 0;
    for (size_t i = 0; i < n; i++)
        filled += parsed.kinds[i] != NUMBER_MISSING;
    *scores = (struct scores){.filled = filled, .numbers = filled};
    if (!make_column(parsed, n, &scores->column))
        scores->fault.kind = SCORES_NO_MEMORY;
    return scores->fault.kind == SCORES_OK;
}

/* ---- Messages ---- */

static bool explain_mark(const char *prefix) {
    return explain("Give --%sdecimal point or --%sdecimal comma to say which is the decimal mark.",
                   prefix, prefix);
}

/* The cell is shown only if a shell would take it as it is quoted. */
bool explain_na(pk_string cell) {
    const struct phrase quoted = quote(cell);
    const bool can_be_pasted = strlen(quoted.text) == cell.size + 2 && !has_byte(cell, '\'') &&
                               !strstr(quoted.text, "...");
    return explain("If %s stands for a missing number, give --na %s.", quoted.text,
                   can_be_pasted ? quoted.text : "and its text");
}

bool report_scores(const struct input *input, const struct score_fault *fault, const char *prefix) {
    const struct phrase cell = quote(fault->cell);
    const char *at = fault->at;
    switch (fault->kind) {
    case SCORES_WORD:
        fail_at(input, at, "%s is not a number", cell.text);
        return explain_na(fault->cell);
    case SCORES_AMBIGUOUS:
        fail_at(input, at, "it is unclear whether the mark in %s is decimal or groups thousands",
                cell.text);
        return explain_mark(prefix);
    case SCORES_MIXED_MARKS:
        fail_at(input, at, "%s needs a decimal comma, but %s on line %zu needs a point", cell.text,
                quote(fault->other).text, input_line_of(input, fault->other_at));
        return explain("No --%sdecimal fits both. Write the whole column in one way.", prefix);
    case SCORES_NEEDS_POINT:
        return fail_at(input, at, "%s is not a number under --%sdecimal comma", cell.text, prefix);
    case SCORES_NEEDS_COMMA:
        return fail_at(input, at, "%s is not a number under --%sdecimal point", cell.text, prefix);
    case SCORES_MIXED_UNITS:
        fail_at(input, at, "%s cannot be ranked beside %s on line %zu", cell.text,
                quote(fault->other).text, input_line_of(input, fault->other_at));
        return explain("Write the whole column in one unit.");
    case SCORES_OUT_OF_RANGE:
        warn_at(input, at, "%s is beyond the range of a double, and is taken as 0 or as infinite",
                cell.text);
        return explain("Write the column as logarithms, which have the same order.");
    case SCORES_MAY_BE_LIST:
        warn_at(input, at, "%s is taken as one number, though it may be a list", cell.text);
        return explain("If it is one number, write it without marks between its thousands.");
    case SCORES_MARK_BY_JSON:
        warn_at(input, at, "%s is taken to have a decimal point, as the JSON numbers beside it do",
                cell.text);
        return explain_mark(prefix);
    default:
        return fail_no_memory();
    }
}
