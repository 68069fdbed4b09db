#include "rankings/survey.h"

#include "support/bits.h"
#include "support/parallel.h"

#include <math.h>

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
    if (number->unit != 0)
        note_unit(survey, number->unit, index);
    else if (!has_found(survey, FOUND_BARE))
        note_finding(survey, FOUND_BARE, has_scale(number), index);
}

static void note_misfit(struct cell_survey *survey, pk_string cell, char decimal_mark,
                        size_t index) {
    struct cell_number number;
    parse_cell(cell, decimal_mark == '.' ? ',' : '.', &number);
    bool is_word = number.kind == NUMBER_NONE;
    note_finding(survey, is_word ? FOUND_WORD : FOUND_OTHER_MARK, true, index);
    survey->words += is_word;
}

enum { MOST_PIECES = PK_MAX_THREADS, WORTH_A_THREAD = 1 << 13 };

struct job {
    const pk_string *cells;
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
        parse_cell(job->cells[i], job->decimal_mark, &number);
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

struct cell_survey survey_cells(const pk_context *context, const pk_string *cells, size_t n,
                                char decimal_mark, const struct parsed_cells *parsed) {
    struct job job = {.cells = cells, .n = n, .decimal_mark = decimal_mark, .parsed = parsed};
    job.piece_size = max_size(divide_up(n, MOST_PIECES), WORTH_A_THREAD);
    size_t count = divide_up(n, job.piece_size);
    pk_run_tasks(count > 1 ? pk_context_threads(context) : 1, count, survey_piece, &job);
    struct cell_survey whole = empty_survey();
    for (size_t piece = 0; piece < count; piece++)
        append_survey(&whole, &job.pieces[piece]);
    return whole;
}
