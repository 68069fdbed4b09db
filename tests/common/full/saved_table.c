#include "common/full/saved_table.h"

#include "common/harness.h"
#include "support/bits.h"

#include <stdio.h>
#include <strings.h>

enum quoting { NEVER, IF_NEEDED, ALL_TEXT, ALL_TEXT_WITH_BACKSLASH };
enum row_names { NO_ROW_NAMES, UNDER_EMPTY_NAME, UNDER_NO_NAME };
enum rules { NO_RULES, PSQL, MYSQL, MARKDOWN };

static const struct saver {
    const char *delimiters, *line_end;
    enum quoting quoting;
    enum row_names row_names;
    enum rules rules;
    bool is_spreadsheet; /* it pads every line to the table's width */
} savers[] = {
    {",;\t", "\r\n", IF_NEEDED, NO_ROW_NAMES, NO_RULES, true},               /* Excel */
    {",;", "\n", ALL_TEXT, UNDER_EMPTY_NAME, NO_RULES, false},               /* R: write.csv */
    {" \t,", "\n", ALL_TEXT_WITH_BACKSLASH, UNDER_NO_NAME, NO_RULES, false}, /* R: write.table */
    {" \t,", "\n", ALL_TEXT_WITH_BACKSLASH, NO_ROW_NAMES, NO_RULES, false},  /* row.names = FALSE */
    {" \t", "\n", NEVER, UNDER_NO_NAME, NO_RULES, false},                    /* quote = FALSE */
    {",\t| ", "\n", IF_NEEDED, UNDER_EMPTY_NAME, NO_RULES, false},           /* pandas */
    {",\t;| ", "\r\r\n", IF_NEEDED, NO_ROW_NAMES, NO_RULES, false},          /* index=False */
    {"|", "\n", NEVER, NO_ROW_NAMES, PSQL, false},
    {"|", "\n", NEVER, NO_ROW_NAMES, MYSQL, false},
    {"|", "\n", NEVER, NO_ROW_NAMES, MARKDOWN, false},
};

#define DRAW_FROM(seed, array) (array)[draw_below(seed, COUNT_OF(array))]

static const char *const keys[][MOST_ROWS] = {
    {"S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8"},
    {"7", "12", "003", "45", "5", "61", "700", "8"},
    {"New York", "La Paz", "Oslo", "San Jose", "San", "Rio de Janeiro", "Lee, Bo", "gi|7"},
};
static const char *const numbers[] = {"1", "25", "3.5", "-4", "0", "1e-3", "7", "12"};
static const char *const words[] = {"ash", "oak", "elm", "yew", "S1", "S2", "NA", "fir"};
static const char *const prose[] = {"two words",  "a, b",     "x;y",   "p|q",    "5\" disk", "\"",
                                    "say \"hi\"", "one\ntwo", "",      "",       "id",       "ID",
                                    "1,5",        "plain",    "a,b,c", "\"x\" y"};
static const char *const names[] = {"n", "note", "kg", "when", "old"};
static const char *const titles[] = {"Samples of March",
                                     "Export, May 2024",
                                     "Sorted by id",
                                     "# made by a counter",
                                     "Table 1; draft",
                                     "id",
                                     "Report"};
static const char *const footers[] = {"Source: a survey", "Printed in May", "End of the list"};

static bool one_in(uint64_t *seed, size_t odds) {
    return draw_below(seed, odds) == 0;
}

/* Whether the cell may be read as something else, once it is saved. */
static bool is_awkward(const struct saved_table *table, const char *cell) {
    if (strcasecmp(cell, "id") == 0 || strcmp(cell, "1,5") == 0 ||
        (!*cell && table->delimiter == ' '))
        return true;
    return table->saver->quoting == NEVER ? strchr(cell, table->delimiter) || strchr(cell, '"')
                                          : strchr(cell, '\n') && strchr(" \t", table->delimiter);
}

static const char *draw_cell(uint64_t *seed, const struct saved_table *table, size_t kind) {
    const char *cell = kind == 0   ? DRAW_FROM(seed, numbers)
                       : kind == 1 ? DRAW_FROM(seed, words)
                                   : DRAW_FROM(seed, prose);
    /* Without quotes, no reader can know what a line break was. */
    return table->saver->quoting == NEVER && strchr(cell, '\n') ? "one two" : cell;
}

static void draw_cells(uint64_t *seed, struct saved_table *table, size_t key_kind) {
    size_t first_key = draw_below(seed, MOST_ROWS);
    for (size_t column = 0; column < table->width; column++) {
        size_t kind = draw_below(seed, 3);
        table->has_numbers[column] = column == table->key_column ? key_kind == 1 : kind == 0;
        table->names[column] = column == table->key_column ? "id" : names[column];
        for (size_t row = 0; row < table->rows; row++) {
            table->cells[row][column] = column == table->key_column
                                            ? keys[key_kind][(first_key + row) % MOST_ROWS]
                                            : draw_cell(seed, table, kind);
            table->is_clean &= !is_awkward(table, table->cells[row][column]);
        }
    }
}

static bool has_row_like_a_footer(const struct saved_table *table) {
    for (size_t row = 0; row < table->rows; row++) {
        size_t filled = 0;
        for (size_t column = 0; column < table->width; column++)
            filled += *table->cells[row][column] != '\0';
        if (filled == 1 && strchr(table->cells[row][0], ' '))
            return true;
    }
    return false;
}

struct saved_table draw_table(uint64_t *seed) {
    struct saved_table table = {.saver = &DRAW_FROM(seed, savers),
                                .empty_row = SIZE_MAX,
                                .comment_row = SIZE_MAX,
                                .stray_cr_row = SIZE_MAX};
    const struct saver *saver = table.saver;
    table.delimiter = saver->delimiters[draw_below(seed, strlen(saver->delimiters))];
    table.rows = 2 + draw_below(seed, MOST_ROWS - 1);
    table.width = 2 + draw_below(seed, MOST_CELLS - 1);
    table.key_column = draw_below(seed, table.width);
    table.has_gap = one_in(seed, 2);
    table.has_mixed_ends = one_in(seed, 8);
    table.has_bom = saver->is_spreadsheet && one_in(seed, 2);
    table.has_sep_line = saver->is_spreadsheet && one_in(seed, 8);
    if (saver->rules == NO_RULES && one_in(seed, 5))
        table.title = DRAW_FROM(seed, titles);
    if (table.title && strcmp(table.title, "id") == 0 && table.delimiter == ' ')
        table.title = NULL; /* that would be a list of phrases under its header */
    if (saver->rules == NO_RULES && one_in(seed, 6))
        table.footer = DRAW_FROM(seed, footers);
    if (saver->quoting == IF_NEEDED && !saver->row_names && table.delimiter != ' ' &&
        one_in(seed, 6))
        table.empty_row = draw_below(seed, table.rows);
    bool has_plain_title =
        !table.title || (table.delimiter != ' ' && !strchr(table.title, table.delimiter) &&
                         !strstr(table.title, "id"));
    bool has_plain_names = saver->row_names == NO_ROW_NAMES || saver->quoting >= ALL_TEXT ||
                           (saver->row_names == UNDER_EMPTY_NAME && table.delimiter != ' ');
    table.is_clean =
        has_plain_title && has_plain_names && !table.footer && table.empty_row == SIZE_MAX;
    draw_cells(seed, &table, draw_below(seed, COUNT_OF(keys)));
    table.is_clean &= !has_row_like_a_footer(&table);
    /* A footer that looks just like a row cannot be told from one. */
    table.has_gap |= table.footer && saver->is_spreadsheet && table.key_column == 0;
    if (table.footer && table.delimiter == ' ' && (saver->quoting < ALL_TEXT || !saver->row_names))
        table.footer = "This line has more words than any row of the table has fields";
    return table;
}

static bool is_every_row_awkward(const struct saved_table *table) {
    size_t awkward = 0;
    for (size_t row = 0; row < table->rows; row++) {
        bool has_one = false;
        for (size_t column = 0; column < table->width; column++)
            has_one |= is_awkward(table, table->cells[row][column]) ||
                       strpbrk(table->cells[row][column], ";,|");
        awkward += has_one;
    }
    return awkward == table->rows;
}

void add_hazards(uint64_t *seed, struct saved_table *table) {
    static const char *const odd_names[][MOST_CELLS] = {
        {"x1", "x2", "x3", "x4", "x5"},
        {"Q1", "2nd", "Kg_2024", "Site", "V5"},
        {"Wind", "Rain", "Sun", "Snow", "Fog"},
    };
    static const char *const comments[] = {"# made by a counter", "# run 7, of 12; draft",
                                           "##format=2\n##by=x\ty"};
    memcpy(table->names, DRAW_FROM(seed, odd_names), sizeof table->names);
    table->is_misleading = is_every_row_awkward(table);
    table->is_clean &= !table->is_misleading;
    if (table->saver->rules != NO_RULES)
        return;
    if (!table->saver->is_spreadsheet && one_in(seed, 4))
        table->title = DRAW_FROM(seed, comments);
    table->is_clean &= !table->title || (*table->title == '#' &&
                                         !(table->delimiter == ' ' && strchr(table->title, '7')));
    for (size_t column = 1; column < table->width && !table->has_numbers[0]; column++)
        table->has_total |= table->has_numbers[column] && !table->footer &&
                            !table->saver->row_names && one_in(seed, 6);
    if (one_in(seed, 10))
        table->comment_row = draw_below(seed, table->rows);
    if (one_in(seed, 10))
        table->stray_cr_row = draw_below(seed, table->rows);
    table->is_clean &=
        !table->has_total && table->comment_row == SIZE_MAX && table->stray_cr_row == SIZE_MAX;
}

struct saved_table plain_copy_of(const struct saved_table *table) {
    struct saved_table copy = {.saver = savers,
                               .delimiter = ',',
                               .rows = table->rows,
                               .width = table->width,
                               .empty_row = SIZE_MAX,
                               .comment_row = SIZE_MAX,
                               .stray_cr_row = SIZE_MAX};
    memcpy(copy.names, table->names, sizeof copy.names);
    memcpy(copy.cells, table->cells, sizeof copy.cells);
    return copy;
}

size_t number_of_column(const struct saved_table *table, size_t column) {
    return column + 1 + (table->saver->row_names != NO_ROW_NAMES) + (table->saver->rules >= MYSQL);
}

static void put_cell(FILE *file, const struct saved_table *table, const char *cell) {
    enum quoting quoting = table->saver->quoting;
    bool is_number = *cell && strspn(cell, "0123456789.-e") == strlen(cell) && *cell != '0';
    bool needs_quotes = strchr(cell, table->delimiter) || strpbrk(cell, "\"\n");
    if (quoting == NEVER || (quoting == IF_NEEDED ? !needs_quotes : is_number)) {
        fprintf(file, table->saver->rules ? " %-4s " : "%s", cell);
        return;
    }
    fputc('"', file);
    for (; *cell; cell++) {
        if (*cell == '"')
            fputc(quoting == ALL_TEXT_WITH_BACKSLASH ? '\\' : '"', file);
        fputc(*cell, file);
    }
    fputc('"', file);
}

/* `name` is that of the row, or NULL. */
static void put_cells(FILE *file, const struct saved_table *table, const char *name,
                      const char *const *cells) {
    bool is_boxed = table->saver->rules >= MYSQL;
    fputs(is_boxed ? "|" : "", file);
    if (name)
        put_cell(file, table, name);
    for (size_t column = 0; column < table->width; column++) {
        if (column > 0 || name)
            fputc(table->delimiter, file);
        put_cell(file, table, cells[column] ? cells[column] : "");
    }
    fputs(is_boxed ? "|" : "", file);
}

static void put_row(FILE *file, const struct saved_table *table, const char *name,
                    const char *const *cells) {
    put_cells(file, table, name, cells);
    fputs(table->saver->line_end, file);
}

static void put_item(FILE *file, const struct saved_table *table, size_t row) {
    static const char *const row_names[MOST_ROWS] = {"r1", "r2", "r3", "r4",
                                                     "r5", "r6", "r7", "r8"};
    if (row == table->comment_row)
        fprintf(file, "# checked by hand%s", table->saver->line_end);
    put_cells(file, table, table->saver->row_names ? row_names[row] : NULL, table->cells[row]);
    fputs(row == table->stray_cr_row ? "\rmore" : "", file);
    fputs(table->has_mixed_ends && row % 2 ? "\r\n" : table->saver->line_end, file);
}

static void put_total(FILE *file, const struct saved_table *table) {
    const char *cells[MOST_CELLS] = {"Total"};
    for (size_t column = 1; column < table->width; column++)
        cells[column] = table->has_numbers[column] ? "99" : "NA";
    put_row(file, table, NULL, cells);
}

static void put_rule(FILE *file, const struct saved_table *table) {
    const char *joint = table->saver->rules == MARKDOWN ? "|" : "+";
    const char *edge = table->saver->rules == PSQL ? "" : joint;
    for (size_t column = 0; column < table->width; column++)
        fprintf(file, "%s------", column > 0 ? joint : edge);
    fprintf(file, "%s\n", edge);
}

static void put_prose(FILE *file, const struct saved_table *table, const char *line) {
    if (table->saver->is_spreadsheet)
        put_row(file, table, NULL, (const char *[MOST_CELLS]){line});
    else
        fprintf(file, "%s%s", line, table->saver->line_end);
}

static void put_top(FILE *file, const struct saved_table *table) {
    const struct saver *saver = table->saver;
    fputs(table->has_bom ? "\xef\xbb\xbf" : "", file);
    if (table->has_sep_line)
        fprintf(file, "sep=%c%s", table->delimiter, saver->line_end);
    if (table->title)
        put_prose(file, table, table->title);
    if (table->title && table->has_gap)
        put_prose(file, table, "");
    if (saver->rules == MYSQL)
        put_rule(file, table);
    put_row(file, table, saver->row_names == UNDER_EMPTY_NAME ? "" : NULL, table->names);
    if (saver->rules)
        put_rule(file, table);
}

size_t count_title_lines(const struct saved_table *table) {
    size_t title = table->title ? 1U + table->has_gap + (strchr(table->title, '\n') != NULL) : 0;
    return (size_t)table->has_sep_line + title + (table->saver->rules == MYSQL);
}

static void put_bottom(FILE *file, const struct saved_table *table) {
    if (table->has_total)
        put_total(file, table);
    if (table->saver->rules == PSQL)
        fprintf(file, "(%zu rows)\n\n", table->rows);
    if (table->saver->rules == MYSQL)
        put_rule(file, table);
    if (table->footer && table->has_gap)
        put_prose(file, table, "");
    if (table->footer)
        put_prose(file, table, table->footer);
}

char *save_table(const struct saved_table *table, const uint32_t *order, size_t count,
                 bool is_tidy) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    put_top(file, table);
    for (size_t i = 0; i < count; i++) {
        if (i == table->empty_row && !is_tidy)
            put_row(file, table, NULL, (const char *[MOST_CELLS]){NULL});
        put_item(file, table, order[i]);
    }
    put_bottom(file, table);
    fclose(file);
    return text;
}
