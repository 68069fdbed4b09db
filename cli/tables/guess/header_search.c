/* The search goes line by line rather than row by row, since a title need not be valid in any
 * dialect. A title may mention a column's name, so a row that passes the test must also look like
 * the top of a table. The first that passes is kept in case none does. */
#include "tables/guess/header_search.h"

#include "tables/guess/header.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"

enum {
    LONGEST_TITLE = 4 << 20,
    /* How far below a doubtful header a better one may stand; further down, it is likelier data. */
    SECOND_CHANCE_LINES = 30,
};

struct candidate {
    struct dialect dialect;
    const char *row;
    enum fit fit;
    size_t evidence; /* what the test said */
};

struct search {
    const char *delimiters;
    enum quotes quotes;
    header_test_fn *test;
    void *wanted;
    const char *end;
    struct budget *budget;
    struct candidate first;
};

/* Spaces split any sentence, so they need even rows, or no rival that has them. */
static bool is_plausible(const struct search *search, struct candidate candidate) {
    if (candidate.dialect.delimiter != SPACE_RUNS || candidate.fit != FIT_RAGGED)
        return candidate.fit != FIT_NONE;
    pk_string below = between(next_line(candidate.row, search->end), search->end);
    for (const char *rival = USUAL_DELIMITERS; *rival != SPACE_RUNS; rival++)
        if (fit_of(search->budget, (struct dialect){*rival, search->quotes}, below, false) >
            FIT_RAGGED)
            return false;
    return true;
}

static struct candidate best_reading_of(const struct search *search, const char *line) {
    struct candidate best = {0};
    for (const char *delimiter = search->delimiters; *delimiter; delimiter++) {
        struct candidate candidate = {{*delimiter, search->quotes}, line, FIT_NONE, 0};
        candidate.evidence = search->test(search->wanted, candidate.dialect, line, search->end);
        if (candidate.evidence == 0)
            continue;
        candidate.fit = fit_of(search->budget, candidate.dialect, between(line, search->end), true);
        /* A header that only this delimiter splits into its names is evidence enough. */
        if (candidate.fit == FIT_NONE && *delimiter != SPACE_RUNS &&
            measure_row(candidate.dialect, line, search->end).width > 1)
            candidate.fit = FIT_RAGGED;
        if (fits_better(*delimiter, candidate.fit, best.fit) && is_plausible(search, candidate))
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

static struct candidate find_best(struct search *search, pk_string stretch) {
    size_t lines_after_first = 0;
    for (const char *line = stretch.data;
         line < end_of(stretch) && lines_after_first <= SECOND_CHANCE_LINES &&
         search->budget->left > 0;
         line = next_line(line, search->end)) {
        struct candidate candidate = best_reading_of(search, line);
        if (candidate.row && is_convincing(candidate, search->end) &&
            (!search->first.row || starts_a_table(candidate, search->first.row, search->end)))
            return candidate;
        if (!search->first.row)
            search->first = candidate;
        lines_after_first += search->first.row != NULL;
    }
    return search->first;
}

/* Under --header-rows, only the row with the names is left to find. */
static struct candidate find_among(const struct search *search, const char *start, uint64_t rows) {
    const struct dialect lines = {NO_DELIMITER, search->quotes};
    struct candidate best = {0};
    for (struct row_shape row = next_filled_row(lines, start, search->end);
         rows-- > 0 && row.start < search->end && search->budget->left > 0;
         row = next_filled_row(lines, row.next, search->end)) {
        struct candidate candidate = best_reading_of(search, row.start);
        best = candidate.evidence > best.evidence ? candidate : best;
    }
    return best;
}

static bool has_row_of_its_own(struct candidate passed, const char *end) {
    struct row_shape row = measure_row(passed.dialect, passed.row, end);
    struct row_shape below = next_filled_row(passed.dialect, row.next, end);
    return is_more_than_a_title(row) && below.start < end && below.width >= row.width;
}

/* A line above the header that passes the test too, and tops a table of its own or splits as the
 * header does. NULL if there is none. */
static const char *find_rival(const struct search *search, const char *start,
                              struct candidate header) {
    const struct candidate first = search->first;
    if (first.row && first.row < header.row && has_row_of_its_own(first, header.row))
        return first.row;
    for (const char *line = start; line < header.row; line = next_line(line, header.row))
        if (search->test(search->wanted, header.dialect, line, header.row) > 0 &&
            is_more_than_a_title(measure_row(header.dialect, line, header.row)))
            return line;
    return NULL;
}

static bool holds_any(pk_string text, const char *delimiters) {
    for (; *delimiters; delimiters++)
        if (has_delimiter(text, *delimiters))
            return true;
    return false;
}

bool search_for_header(const struct table *table, struct layout *layout, header_test_fn *test,
                       void *wanted) {
    *layout = outer_layout(table);
    const char given[] = {layout->dialect.delimiter, '\0'};
    struct search search = {*given ? given : USUAL_DELIMITERS,
                            layout->dialect.quotes,
                            test,
                            wanted,
                            layout->end,
                            .budget = table->budget};
    pk_string stretch = between(layout->start, layout->end);
    stretch.size = min_size(stretch.size, LONGEST_TITLE);
    if (!holds_any(stretch, search.delimiters))
        return false; /* a long list of ids is told at once */
    uint64_t rows = table->settings->header_rows;
    struct candidate found =
        rows ? find_among(&search, layout->start, rows) : find_best(&search, stretch);
    if (!found.row)
        return false;
    layout->dialect = found.dialect;
    place_header(table, layout, found.row);
    layout->rival_header = rows ? NULL : find_rival(&search, stretch.data, found);
    return true;
}

static size_t could_be_any_header(void *unused, struct dialect dialect, const char *at,
                                  const char *end) {
    (void)unused;
    return is_more_than_a_title(measure_row(dialect, at, end));
}

bool search_for_any_header(const struct table *table, struct layout *layout) {
    return search_for_header(table, layout, could_be_any_header, NULL);
}
