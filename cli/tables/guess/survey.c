#include "tables/guess/survey.h"

#include "tables/guess/margins.h"

/* The sample only picks a reading. The scan of the whole file holds every row to it. */
enum { SAMPLE_ROWS = 500, SAMPLE_BYTES = 256 << 10, LEAST_SAMPLE_ROWS = 3 };

/* One name above "New York" or "Smith, John" heads a list, not R's table of one column. R puts no
 * space after a delimiter, and by default quotes what it separates with spaces. */
static bool could_be_from_r(struct dialect dialect, struct row_shape row) {
    struct field fields[2];
    if (row.width != 2 || split_row(dialect, row.start, row.line_end, fields, 2) < 2)
        return false;
    return dialect.delimiter == SPACE_RUNS ? is_quoted(fields[0]) : *fields[1].raw.data != ' ';
}

static void add_row(struct survey *survey, struct dialect dialect, struct row_shape row) {
    if (survey->rows++ == 0)
        survey->width = row.width;
    survey->split_rows += row.width > 1;
    survey->is_even &= row.width == survey->width && !row.bad_quote;
    survey->least_width = min_size(survey->least_width, row.width);
    survey->most_width = max_size(survey->most_width, row.width);
    survey->all_end_empty &= row.ends_empty && row.line_end[-1] != '"';
    survey->all_start_quoted &= *row.start == '"';
    survey->all_pad_one_field &= row.filled == 1 && *row.start != dialect.delimiter;
    survey->all_could_be_from_r = survey->all_could_be_from_r && could_be_from_r(dialect, row);
    survey->has_stray_quote |= row.has_stray_quote;
}

static bool has_room(size_t rows, pk_string sample) {
    return rows < SAMPLE_ROWS && (rows < LEAST_SAMPLE_ROWS || sample.size <= SAMPLE_BYTES);
}

struct survey survey_rows(struct budget *budget, struct dialect dialect, pk_string text) {
    struct survey survey = {
        .least_width = SIZE_MAX,
        .is_even = true,
        .all_end_empty = true,
        .all_start_quoted = true,
        .all_pad_one_field = true,
        .all_could_be_from_r = true,
    };
    struct row_shape row = {.next = text.data};
    while (has_room(survey.rows, between(text.data, row.next)) &&
           (row = next_filled_row(dialect, row.next, end_of(text))).start < end_of(text))
        add_row(&survey, dialect, row);
    spend(budget, (size_t)(row.next - text.data));
    return survey;
}

const char *start_of_names(struct dialect dialect, struct row_shape header,
                           const struct survey *rows) {
    const char *at = skip_blanks(header.start, header.line_end);
    bool has_mark = dialect.delimiter == SPACE_RUNS && header.width > max_size(rows->width, 1) &&
                    at[0] == '#' && is_space(at[1]);
    return has_mark ? at + 1 : header.start;
}

enum fit fit_of(struct budget *budget, struct dialect dialect, pk_string text, bool has_header) {
    struct row_shape first = next_filled_row(dialect, text.data, end_of(text));
    pk_string below = between(first.next, end_of(text));
    struct survey rest =
        survey_rows(budget, dialect, has_header ? within_rules(dialect, below) : below);
    spend(budget, (size_t)(first.next - text.data));
    if (has_header)
        first = measure_row(dialect, start_of_names(dialect, first, &rest), end_of(text));
    if (has_header && dialect.delimiter == '|' && first.width > 1 &&
        is_rule(line_in(dialect, below.data, end_of(below))))
        return FIT_EVEN; /* a rule is better evidence than the rows */
    bool is_as_wide = rest.rows == 0 || rest.width == first.width;
    bool is_short = has_header && rest.width == first.width + 1;
    if (first.width == 1 && has_header && !(is_short && rest.is_even && rest.all_could_be_from_r))
        return FIT_NONE;
    if (rest.is_even && !first.bad_quote && (is_short || (is_as_wide && first.width > 1)))
        return first.has_stray_quote || rest.has_stray_quote ? FIT_EVEN_WITH_STRAY_QUOTES
                                                             : FIT_EVEN;
    size_t split_rows = rest.split_rows + (first.width > 1);
    return 2 * split_rows > rest.rows + (first.width == 1) ? FIT_RAGGED : FIT_NONE;
}

/* In `a,"x;y"` the semicolon splits evenly too, but only by cutting through quotes. Spaces are the
 * last resort, and beat only a delimiter that does not split evenly. */
bool fits_better(char delimiter, enum fit fit, enum fit best) {
    return fit > best && (delimiter != SPACE_RUNS || best <= FIT_RAGGED);
}

static const char *past_filled_line(struct dialect lines, const char *at, const char *end) {
    return next_line_in(lines, skip_blank_lines_in(lines, at, end), end);
}

/* All that a fit can rest on if each row is a line: a header, a rule and a sample. */
static pk_string lines_to_fit(struct dialect dialect, pk_string text) {
    const struct dialect lines = split_at(dialect, NO_DELIMITER);
    const char *end = end_of(text);
    const char *sample = past_filled_line(lines, past_filled_line(lines, text.data, end), end);
    const char *at = sample;
    for (size_t rows = 0; at < end && has_room(rows, between(sample, at)); rows++)
        at = past_filled_line(lines, at, end);
    return between(text.data, at);
}

/* A survey takes long, so there is none for a delimiter that is absent, or cannot win. */
char best_delimiter(struct budget *budget, struct dialect dialect, pk_string text,
                    bool has_header) {
    const pk_string top = lines_to_fit(dialect, text);
    const bool may_span_lines = has_byte(top, '"');
    spend(budget, top.size);
    char best = NO_DELIMITER;
    enum fit best_fit = FIT_NONE;
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        if (!fits_better(*delimiter, FIT_EVEN, best_fit) ||
            !(may_span_lines || has_delimiter(top, *delimiter)))
            continue;
        enum fit fit = fit_of(budget, split_at(dialect, *delimiter), text, has_header);
        if (fits_better(*delimiter, fit, best_fit)) {
            best = *delimiter;
            best_fit = fit;
        }
    }
    return best;
}
