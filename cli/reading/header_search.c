/* The search goes line by line rather than row by row, since a title need not be valid in any
 * dialect. A title may mention a column's name, so a row that passes the test must also look like
 * the top of a table. The first that passes is kept in case none does. */
#include "reading/header_search.h"

#include "reading/survey.h"

enum {
    LONGEST_TITLE = 4 << 20,
    /* How far below a doubtful header a better one may stand; further down, it is likelier data. */
    SECOND_CHANCE_LINES = 30,
    /* Each reading that passes the test costs a survey of hundreds of rows. */
    MOST_SURVEYS = 1000,
};

struct candidate {
    struct dialect dialect;
    const char *row;
    enum fit fit;
};

struct search {
    const char *delimiters;
    header_test_fn *test;
    void *wanted;
    const char *end;
    size_t surveys;
};

/* Spaces split any sentence, so they need even rows, or no rival that has them. */
static bool is_plausible(struct candidate candidate, const char *end) {
    if (candidate.dialect.delimiter != SPACES || candidate.fit != FIT_RAGGED)
        return candidate.fit != FIT_NONE;
    for (const char *rival = USUAL_DELIMITERS; *rival != SPACES; rival++)
        if (fit_of((struct dialect){*rival, true}, next_line(candidate.row, end), end, false) >
            FIT_RAGGED)
            return false;
    return true;
}

static struct candidate best_reading_of(struct search *search, const char *line) {
    struct candidate best = {0};
    for (const char *delimiter = search->delimiters; *delimiter; delimiter++) {
        struct candidate candidate = {{*delimiter, true}, line, FIT_NONE};
        if (!search->test(search->wanted, candidate.dialect, line, search->end))
            continue;
        search->surveys++;
        candidate.fit = fit_of(candidate.dialect, line, search->end, true);
        /* A header that only this delimiter splits into its names is evidence enough. */
        if (candidate.fit == FIT_NONE && *delimiter != SPACES &&
            measure_row(candidate.dialect, line, search->end).width > 1)
            candidate.fit = FIT_RAGGED;
        if (fits_better(*delimiter, candidate.fit, best.fit) &&
            is_plausible(candidate, search->end))
            best = candidate;
    }
    return best;
}

/* A spreadsheet pads a title to the table's width ("Samples,,,"); R leaves a first name empty. */
static bool is_more_than_a_title(struct row_shape row) {
    return row.filled > 1 || (row.width == 2 && !row.ends_empty);
}

static bool is_convincing(struct candidate candidate, const char *end) {
    return candidate.fit > FIT_RAGGED &&
           is_more_than_a_title(measure_row(candidate.dialect, candidate.row, end));
}

/* A later row is the header, and not data that happens to equal a name, only if it has rows below
 * it and nothing like itself above. */
static bool starts_a_table(struct candidate candidate, const char *from, const char *end) {
    struct row_shape row = measure_row(candidate.dialect, candidate.row, end);
    for (const char *line = from; line < candidate.row; line = next_line(line, end)) {
        struct row_shape above = measure_row(candidate.dialect, line, end);
        if (above.width == row.width && is_more_than_a_title(above))
            return false;
    }
    return next_filled_row(candidate.dialect, row.next, end).start < end;
}

static bool holds_any(pk_string text, const char *delimiters) {
    for (; *delimiters; delimiters++)
        if (memchr(text.data, *delimiters, text.size))
            return true;
    return false;
}

static struct candidate find_best(struct search *search, pk_string stretch) {
    struct candidate first = {0};
    size_t lines_after_first = 0;
    for (const char *line = stretch.data;
         line < end_of(stretch) && lines_after_first <= SECOND_CHANCE_LINES &&
         search->surveys < MOST_SURVEYS;
         line = next_line(line, search->end)) {
        struct candidate candidate = best_reading_of(search, line);
        if (candidate.row && is_convincing(candidate, search->end) &&
            (!first.row || starts_a_table(candidate, first.row, search->end)))
            return candidate;
        if (!first.row)
            first = candidate;
        lines_after_first += first.row != NULL;
    }
    return first;
}

bool search_for_header(struct layout *layout, char delimiter, header_test_fn *test, void *wanted) {
    const char given[] = {delimiter, '\0'};
    struct search search = {delimiter ? given : USUAL_DELIMITERS, test, wanted, layout->end, 0};
    pk_string stretch = between(layout->start, layout->end);
    stretch.size = min_size(stretch.size, LONGEST_TITLE);
    if (!holds_any(stretch, delimiter == SPACES ? " \t" : search.delimiters))
        return false; /* a long list of ids is told at once */
    struct candidate found = find_best(&search, stretch);
    if (found.row)
        place_header(layout, found.dialect, found.row);
    return found.row != NULL;
}

static bool could_be_any_header(void *unused, struct dialect dialect, const char *at,
                                const char *end) {
    (void)unused;
    return is_more_than_a_title(measure_row(dialect, at, end));
}

bool search_for_any_header(struct layout *layout, char delimiter) {
    return search_for_header(layout, delimiter, could_be_any_header, NULL);
}
