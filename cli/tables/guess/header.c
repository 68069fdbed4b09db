#include "tables/guess/header.h"

#include "support/pages.h"
#include "tables/guess/guess.h"
#include "tables/guess/margins.h"
#include "tables/guess/survey.h"
#include "tables/keys.h"

#include <stdio.h>

/* ---- Where a known header ends, and how its names line up with the rows ---- */

static bool all_are_quoted(struct dialect dialect, const char *at, const char *end) {
    struct row_reader reader = start_row(dialect, at, end);
    while (!reader.has_ended)
        if (!is_quoted(read_field(&reader)))
            return false;
    return true;
}

/* Whether the header leaves the rows' first column unnamed, as R's write.table does. Rows that all
 * end in a delimiter are one wider too, but their columns line up from the left. Only R's habit of
 * quoting row names between tabs tells those from a last column of blanks. */
static bool is_shifted(enum yes_or_no row_names, struct dialect dialect, size_t names,
                       const struct survey *rows) {
    bool is_one_short = rows->least_width == names + 1;
    if (row_names != UNSAID)
        return row_names == SAID_YES &&
               (is_one_short || rows->most_width == names + 1 || rows->rows == 0);
    return is_one_short &&
           (!rows->all_end_empty || (rows->all_start_quoted && dialect.delimiter == '\t'));
}

/* Unquoted, R and pandas write a cell that is empty or has spaces as fewer or more fields. Their
 * short header then shows only in most of the rows. */
static bool most_rows_have(const struct layout *layout, size_t width) {
    enum { ROWS_SEEN = 20 };
    if (layout->dialect.delimiter != SPACE_RUNS && layout->dialect.delimiter != '\t')
        return false;
    size_t rows = 0;
    size_t as_wide = 0;
    for (struct row_shape row = first_row(layout); row.start < layout->end && rows < ROWS_SEEN;
         rows++) {
        as_wide += row.width == width;
        row = next_filled_row(layout->dialect, row.next, layout->end);
    }
    return as_wide >= 2 && 2 * as_wide >= rows;
}

static void line_up_names(const struct file_settings *settings, struct layout *layout,
                          struct row_shape header, const struct survey *rows) {
    layout->names = start_of_names(layout->dialect, header, rows);
    size_t names = header.width - (layout->names != header.start);
    bool is_one_short = rows->least_width == names + 1;
    layout->is_one_short =
        is_one_short || (rows->most_width > names && most_rows_have(layout, names + 1));
    layout->header_shift =
        !is_list(layout) && is_shifted(settings->row_names, layout->dialect, names, rows);
    layout->has_row_names =
        settings->row_names == SAID_YES ||
        (layout->header_shift && all_are_quoted(layout->dialect, layout->names, layout->end));
    layout->must_be_even = layout->header_shift > 0;
    size_t named = names + layout->header_shift;
    layout->width = rows->is_even ? max_size(rows->width, named) : named;
    layout->named_width = is_one_short || rows->all_end_empty ? layout->width : named;
}

/* Sets `header` and `body` around the row with the names, and takes off what closes a ruled table.
 */
static void span_header(const struct file_settings *settings, struct layout *layout,
                        const char *names) {
    struct row_shape row = next_filled_row(
        layout->dialect, settings->header_rows ? layout->start : names, layout->end);
    layout->header = row.start;
    for (layout->header_rows = 1;
         layout->header_rows < settings->header_rows && row.next < layout->end;
         layout->header_rows++)
        row = next_filled_row(layout->dialect, row.next, layout->end);
    if (!settings->header_rows && !settings->rules_are_rows &&
        is_rule(line_in(layout->dialect, row.next, layout->end))) {
        row = measure_row(layout->dialect, row.next, layout->end);
        layout->header_rows++;
    }
    layout->body = row.next;
    layout->has_rule = layout->header_rows > 1 && is_rule(between(row.start, row.line_end));
    /* No program that draws rules quotes its fields. Only Markdown has bars in its rule. */
    if (layout->has_rule && layout->dialect.delimiter == '|' && !has_quotes(settings->dialect))
        layout->dialect.quotes =
            has_byte(between(row.start, row.line_end), '|') ? QUOTES_MARKDOWN : QUOTES_NONE;
    if (layout->has_rule && !settings->footer_scope)
        layout->end = find_closing(layout->dialect, between(layout->body, layout->end));
}

/* Blank lines above the first item stand between no items, so nothing need be said of them. One
 * that holds a delimiter is an empty row. */
static const char *first_line_of_body(const struct layout *layout) {
    const char *at = layout->start;
    while (at < layout->end && is_space(*at) &&
           (is_line_end(*at) || *at != layout->dialect.delimiter))
        at++;
    return start_of_line_in(layout->dialect, layout->start, at);
}

/* Completes an outer layout whose delimiter is set. `names` is the header's row that has the names,
 * or NULL if there is no header. */
static void place_header(const struct table *table, struct layout *layout, const char *names) {
    if (names)
        span_header(table->settings, layout, names);
    else
        layout->body =
            layout->empty_rows == DROP_EMPTY_ROWS ? first_line_of_body(layout) : layout->start;
    struct survey rows =
        survey_rows(table->budget, layout->dialect, between(layout->body, layout->end));
    layout->width = layout->named_width = max_size(rows.width, 1);
    if (names)
        line_up_names(table->settings, layout, measure_row(layout->dialect, names, layout->end),
                      &rows);
}

void place_first_row(const struct table *table, struct layout *layout, bool is_header) {
    const char *first = next_filled_row(layout->dialect, layout->start, layout->end).start;
    place_header(table, layout, is_header && first < layout->end ? first : NULL);
}

/* ---- Searching for one below a title ---- */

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
    struct dialect dialect; /* but for its delimiter */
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
    pk_string below =
        between(next_line_in(search->dialect, candidate.row, search->end), search->end);
    for (const char *rival = USUAL_DELIMITERS; *rival != SPACE_RUNS; rival++)
        if (fit_of(search->budget, split_at(search->dialect, *rival), below, false) > FIT_RAGGED)
            return false;
    return true;
}

static struct candidate best_reading_of(const struct search *search, const char *line) {
    struct candidate best = {0};
    for (const char *delimiter = search->delimiters; *delimiter; delimiter++) {
        struct candidate candidate = {split_at(search->dialect, *delimiter), line, FIT_NONE, 0};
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

static bool is_convincing(struct candidate candidate, const char *end) {
    return candidate.fit > FIT_RAGGED &&
           is_more_than_a_title(measure_row(candidate.dialect, candidate.row, end));
}

/* A later row is the header, and not data that happens to equal a name, only if it has rows below
 * it and nothing like itself above. */
static bool starts_a_table(struct candidate candidate, const char *from, const char *end) {
    struct row_shape row = measure_row(candidate.dialect, candidate.row, end);
    for (const char *line = from; line < candidate.row;
         line = next_line_in(candidate.dialect, line, end)) {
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
         line = next_line_in(search->dialect, line, search->end)) {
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
    const struct dialect lines = split_at(search->dialect, NO_DELIMITER);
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
    for (const char *line = start; line < header.row;
         line = next_line_in(header.dialect, line, header.row))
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

/* The search goes line by line rather than row by row, since a title need not be valid in any
 * dialect. A title may mention a column's name, so a row that passes the test must also look like
 * the top of a table. The first that passes is kept in case none does. */
bool search_for_header(const struct table *table, struct layout *layout, header_test_fn *test,
                       void *wanted) {
    *layout = outer_layout(table);
    const char given[] = {layout->dialect.delimiter, '\0'};
    struct search search = {*given ? given : USUAL_DELIMITERS,
                            layout->dialect,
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

/* pandas leaves the name of its index empty. */
static bool is_as_full(struct dialect dialect, struct row_shape row, struct row_shape header) {
    size_t corner =
        trimmed(field_in(dialect, between(row.start, row.line_end), 0).content).size == 0;
    return (row.filled == header.filled && row.filled > 1) ||
           (row.width == header.width && row.filled > 1 && row.filled + corner >= header.filled);
}

const char *find_row_as_full(const struct layout *layout, const char *from) {
    const struct row_shape header = measure_row(layout->dialect, layout->names, layout->end);
    for (const char *line = from; line < layout->header;
         line = next_line_in(layout->dialect, line, layout->end))
        if (is_as_full(layout->dialect, measure_row(layout->dialect, line, layout->header), header))
            return line;
    return NULL;
}

bool raise_header(const struct table *table, struct layout *layout) {
    const char *row = find_row_as_full(layout, layout->start);
    while (row && starts_as_comment(row))
        row = find_row_as_full(layout, next_line_in(layout->dialect, row, layout->end));
    if (!row)
        return false;
    const char delimiter = layout->dialect.delimiter;
    *layout = outer_layout(table);
    layout->dialect.delimiter = delimiter;
    place_header(table, layout, row);
    return true;
}

/* ---- Columns by name ---- */

struct name_hits {
    size_t count;
    size_t first, second; /* field indexes */
};

static void add_hit(struct name_hits *hits, size_t index) {
    if (hits->count < 2)
        *(hits->count == 0 ? &hits->first : &hits->second) = index;
    hits->count++;
}

static struct name_hits find_name(struct table *table, pk_string name, struct dialect dialect,
                                  const char *at, const char *end) {
    struct arena scratch = {0};
    struct name_hits exact = {0};
    struct name_hits loose = {0};
    pk_string wanted = loose_name(name, &scratch);
    struct row_reader reader = start_row(dialect, at, end);
    for (size_t index = 0; !reader.has_ended; index++) {
        pk_string text = field_text(read_field(&reader), &scratch);
        if (strings_equal(text, name))
            add_hit(&exact, index);
        else if (wanted.size > 0 && strings_equal(loose_name(text, &scratch), wanted))
            add_hit(&loose, index);
    }
    spend(table->budget, (size_t)(reader.at - at));
    table->has_run_out_of_memory |= scratch.has_failed;
    arena_free(&scratch);
    return exact.count > 0 ? exact : loose;
}

bool holds_name(struct table *table, pk_string name, struct dialect dialect, const char *at,
                const char *end) {
    return find_name(table, name, dialect, at, end).count > 0;
}

size_t holds_column_names(void *table, struct dialect dialect, const char *at, const char *end) {
    const struct file_settings *settings = ((const struct table *)table)->settings;
    for (size_t i = 0; i < settings->column_count; i++) {
        struct column_choice choice = settings->columns[i];
        if (choice.number == 0 && !holds_name(table, choice.name, dialect, at, end))
            return 0;
    }
    return 1;
}

static bool fail_no_such_column(struct table *table, pk_string name) {
    const struct layout *layout = &table->layout;
    enum { MOST_LISTED = 30 };
    char list[MOST_LISTED * 96] = "";
    size_t length = 0;
    size_t count = 0;
    struct row_reader reader = start_row(layout->dialect, layout->names, layout->end);
    for (; !reader.has_ended; count++) {
        struct field field = read_field(&reader);
        if (count < MOST_LISTED)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%.90s",
                                       count > 0 ? ", " : "", quote(field.content).text);
    }
    set_fault(table, layout->names, "no column is named %s", quote(name).text);
    if (count > MOST_LISTED)
        return advise(table, "The columns are %s and %zu more.", list, count - MOST_LISTED);
    return advise(table, "The %s %s.", count == 1 ? "only column is" : "columns are", list);
}

bool resolve_column(struct table *table, struct column_choice choice, size_t *column) {
    const struct layout *layout = &table->layout;
    *column = choice.number - 1;
    if (choice.number > 0)
        return true;
    struct name_hits hits =
        find_name(table, choice.name, layout->dialect, layout->names, layout->end);
    *column = hits.first + layout->header_shift;
    if (hits.count <= 1)
        return hits.count == 1 || fail_no_such_column(table, choice.name);
    set_fault(table, layout->header, "both column %zu and column %zu are named %s", *column + 1,
              hits.second + layout->header_shift + 1, quote(choice.name).text);
    return advise(table, "Give the column's number instead, and declare the header.");
}

#define UNRESOLVED SIZE_MAX

/* A join of the names that are wanted with those of the header. */
struct name_join {
    pk_string *wanted, *names;
    size_t wanted_count, name_count;
    pk_match_result result;
};

/* Resolves each name that just one column has. Fails only without memory. */
static bool join_names(pk_context *context, struct name_join *join, size_t shift, size_t *columns) {
    static const pk_match_policy every_mention = {PK_DUPLICATES_ALL, true, true, true};
    const pk_keys wanted = {
        .layout = PK_KEYS_STRINGS, .count = join->wanted_count, .entries = join->wanted};
    const pk_keys names = {
        .layout = PK_KEYS_STRINGS, .count = join->name_count, .entries = join->names};
    if (pk_match_keys(context, &wanted, &names, &every_mention, &join->result) != PK_OK)
        return false;
    for (size_t i = 0; i < wanted.count; i++) {
        const uint32_t field = join->result.positions[i];
        if (columns[i] == UNRESOLVED && field != PK_NONE && join->result.next[field] == PK_NONE)
            columns[i] = field + shift;
    }
    return true;
}

/* As in find_name(), an exact name beats a loose one. Fails only without memory. */
static bool resolve_unique_names(pk_context *context, struct table *table,
                                 const struct column_choice *choices, size_t count,
                                 size_t *columns) {
    const struct layout *layout = &table->layout;
    const size_t width = measure_row(layout->dialect, layout->names, layout->end).width;
    pk_string *texts = pk_pages_new(count + width, sizeof *texts);
    uint32_t *fields = pk_pages_new(count + width, sizeof *fields);
    bool ok = texts && fields;
    if (ok) {
        struct name_join join = {
            texts, texts + count, count, width, {.positions = fields, .next = fields + count}};
        struct row_reader reader = start_row(layout->dialect, layout->names, layout->end);
        for (size_t i = 0; i < count; i++)
            join.wanted[i] = choices[i].name;
        for (size_t i = 0; i < width && !reader.has_ended; i++)
            join.names[i] = field_text(read_field(&reader), &table->arena);
        ok = join_names(context, &join, layout->header_shift, columns);
        for (size_t i = 0; i < count + width; i++)
            texts[i] = loose_name(texts[i], &table->arena);
        ok = ok && join_names(context, &join, layout->header_shift, columns);
    }
    pk_pages_free(texts);
    pk_pages_free(fields);
    return ok && !lacks_memory(table);
}

bool resolve_many_columns(pk_context *context, struct table *table,
                          const struct column_choice *choices, size_t count, size_t *columns) {
    bool has_names = false;
    for (size_t i = 0; i < count; i++) {
        columns[i] = choices[i].number > 0 ? choices[i].number - 1 : UNRESOLVED;
        has_names |= choices[i].number == 0;
    }
    if (has_names && !resolve_unique_names(context, table, choices, count, columns))
        return run_out_of_memory(table);
    for (size_t i = 0; i < count; i++)
        if (columns[i] == UNRESOLVED && !resolve_column(table, choices[i], &columns[i]))
            return false;
    return true;
}
