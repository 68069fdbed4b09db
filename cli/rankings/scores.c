/* The decimal mark is a property of the whole column: 1,234 alone could mean either, but not beside
 * 2,5 or 1,234.5. */
#include "rankings/scores.h"

#include "rankings/one_type.h"
#include "support/pages.h"

struct column_reader {
    const pk_context *context;
    const pk_string *cells;
    size_t n;
    struct parsed_cells parsed;
    struct cell_survey survey; /* of the numbers in `parsed` */
};

static void read_with_mark(struct column_reader *reader, char mark) {
    reader->survey = survey_cells(reader->context, reader->cells, reader->n, mark, &reader->parsed);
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

/* The column has been read with points. */
static struct score_fault infer_mark(struct column_reader *reader) {
    if (!fits(&reader->survey)) {
        pk_string needs_comma = first_with(reader, FOUND_OTHER_MARK);
        read_with_mark(reader, ',');
        if (!fits(&reader->survey))
            return (struct score_fault){SCORES_MIXED_MARKS, needs_comma,
                                        first_with(reader, FOUND_OTHER_MARK)};
    } else if (!is_plain(&reader->survey) && has_found(&reader->survey, FOUND_MARK)) {
        struct cell_survey commas =
            survey_cells(reader->context, reader->cells, reader->n, ',', NULL);
        if (fits(&commas))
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
    return (struct score_fault){SCORES_MIXED_UNITS, first_with(reader, clash),
                                first_with(reader, FOUND_UNIT)};
}

static struct score_fault read_column(struct column_reader *reader, enum decimal_mark mark,
                                      pk_column *column) {
    read_with_mark(reader, mark == DECIMAL_MARK_COMMA ? ',' : '.');
    if (has_found(&reader->survey, FOUND_WORD))
        return (struct score_fault){SCORES_WORD, .cell = first_with(reader, FOUND_WORD)};
    struct score_fault fault =
        mark == DECIMAL_MARK_UNSTATED ? infer_mark(reader) : check_stated_mark(reader, mark);
    if (fault.kind == SCORES_OK)
        fault = check_units(reader);
    if (fault.kind == SCORES_OK && !make_column(reader->parsed, reader->n, column))
        fault.kind = SCORES_NO_MEMORY;
    return fault;
}

bool read_scores(const pk_context *context, const pk_string *cells, size_t n,
                 enum decimal_mark mark, struct scores *scores) {
    *scores = (struct scores){.fault.kind = SCORES_NO_MEMORY};
    union number_value *values = pk_pages_new(n, sizeof *values + sizeof(uint8_t));
    if (!values)
        return false;
    struct column_reader reader = {context, cells, n, .parsed = {values, (uint8_t *)(values + n)}};
    scores->fault = read_column(&reader, mark, &scores->column);
    scores->filled = n - reader.survey.missing;
    scores->numbers = scores->filled - reader.survey.words;
    if (scores->fault.kind != SCORES_OK)
        pk_pages_free(values);
    return scores->fault.kind == SCORES_OK;
}

void free_scores(struct scores *scores) {
    pk_pages_free((void *)scores->column.values);
    scores->column = (pk_column){0};
}
