#include "reading/survey.h"

/* The sample only picks a reading. The scan of the whole file holds every row to it. */
enum { SAMPLE_ROWS = 500, SAMPLE_BYTES = 256 << 10, LEAST_SAMPLE_ROWS = 3 };

struct survey survey_rows(struct dialect dialect, const char *at, const char *end) {
    struct survey survey = {.least_width = SIZE_MAX,
                            .is_even = true,
                            .all_end_empty = true,
                            .all_start_quoted = true,
                            .all_pad_one_field = true};
    for (struct row_shape row = next_filled_row(dialect, at, end); row.start < end;
         row = next_filled_row(dialect, row.next, end)) {
        if (survey.rows++ == 0)
            survey.width = row.width;
        survey.split_rows += row.width > 1;
        survey.is_even &= row.width == survey.width && !row.bad_quote;
        survey.least_width = min_size(survey.least_width, row.width);
        survey.all_end_empty &= row.ends_empty;
        survey.all_start_quoted &= *row.start == '"';
        survey.all_pad_one_field &= row.filled == 1 && *row.start != dialect.delimiter;
        survey.has_stray_quote |= row.has_stray_quote;
        if (survey.rows == SAMPLE_ROWS ||
            (survey.rows >= LEAST_SAMPLE_ROWS && row.next - at > SAMPLE_BYTES))
            break;
    }
    return survey;
}

/* Rows that all end in a delimiter are one wider too, but their columns line up from the left. Only
 * R's habit of quoting row names between tabs tells those from a last column of blanks. */
bool is_one_short(struct dialect dialect, size_t header_width, const struct survey *rows) {
    return rows->least_width == header_width + 1 &&
           (!rows->all_end_empty || (rows->all_start_quoted && dialect.delimiter == '\t'));
}

const char *start_of_names(struct dialect dialect, struct row_shape header,
                           const struct survey *rows) {
    const char *at = skip_blanks(header.start, header.line_end);
    bool has_mark = dialect.delimiter == SPACES && header.width > max_size(rows->width, 1) &&
                    at[0] == '#' && is_space(at[1]);
    return has_mark ? at + 1 : header.start;
}

/* One name above "New York" or "Smith, John" heads a list, not R's table of one column. R puts no
 * space after a delimiter, and by default quotes what it separates with spaces. */
static bool could_be_from_r(struct dialect dialect, const char *body, const char *end) {
    struct field fields[2];
    const char *row = next_filled_row(dialect, body, end).start;
    if (split_row(dialect, row, end, fields, 2) < 2)
        return false;
    return dialect.delimiter == SPACES ? is_quoted(fields[0]) : *fields[1].raw.data != ' ';
}

enum fit fit_of(struct dialect dialect, const char *at, const char *end, bool has_header) {
    struct row_shape first = next_filled_row(dialect, at, end);
    struct survey rest = survey_rows(dialect, first.next, end);
    if (has_header)
        first = measure_row(dialect, start_of_names(dialect, first, &rest), end);
    bool is_as_wide = rest.rows == 0 || rest.width == first.width;
    bool is_short = has_header && rest.width == first.width + 1;
    if (first.width == 1 && has_header &&
        !(is_short && rest.is_even && could_be_from_r(dialect, first.next, end)))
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
    return fit > best && (delimiter != SPACES || best <= FIT_RAGGED);
}

static void line_up_names(struct layout *layout, struct row_shape header,
                          const struct survey *rows) {
    layout->names = start_of_names(layout->dialect, header, rows);
    size_t names = header.width - (layout->names != header.start);
    layout->header_shift = is_one_short(layout->dialect, names, rows);
    layout->may_be_shifted = !layout->header_shift && rows->least_width == names + 1;
    layout->must_be_even = layout->header_shift > 0;
    layout->width = rows->is_even ? max_size(rows->width, names) : names + layout->header_shift;
}

void place_header(struct layout *layout, struct dialect dialect, const char *header) {
    struct row_shape row = {.next = layout->start};
    if (header)
        row = measure_row(dialect, header, layout->end);
    struct survey rows = survey_rows(dialect, row.next, layout->end);
    *layout = (struct layout){
        .format = layout->format,
        .dialect = dialect,
        .start = layout->start,
        .header = header,
        .body = row.next,
        .end = layout->end,
        .width = max_size(rows.width, 1),
    };
    if (header)
        line_up_names(layout, row, &rows);
}
