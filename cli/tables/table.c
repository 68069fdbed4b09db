#include "tables/table.h"

#include "support/pages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

pk_string title_of(const struct table *table) {
    const struct layout *layout = &table->layout;
    const char *top = table->input->text.data;
    bool has_text = layout->header &&
                    (layout->start > top ||
                     next_filled_row(layout->dialect, top, layout->end).start < layout->header);
    return between(top, has_text ? layout->header : layout->start);
}

pk_string footer_of(const struct table *table) {
    const char *end = end_of(table->input->text);
    if (table->layout.end == end)
        return between(end, end);
    return between(table->last_row.data ? end_of(table->last_row) : table->layout.body, end);
}

pk_string name_of_column(const struct layout *layout, size_t column) {
    if (!layout->header || column < layout->header_shift)
        return string_of("");
    pk_string names = between(layout->names, layout->end);
    return trimmed(field_in(layout->dialect, names, column - layout->header_shift).content);
}

/* The delimiter is not yet known, so a row of any of the usual ones is blank. */
static bool is_blank_byte(char byte) {
    return is_space(byte) || is_one_of(byte, ",;|\"");
}

pk_string last_filled_line(struct dialect dialect, pk_string lines) {
    const char *at = end_of(lines);
    while (at > lines.data && is_blank_byte(at[-1]))
        at--;
    if (at == lines.data)
        return between(at, at);
    return line_in(dialect, start_of_line_in(dialect, lines.data, at), end_of(lines));
}

size_t count_filled_lines(const struct table *table, const char *from) {
    pk_string lines = between(from, end_of(table->input->text));
    size_t count = 0;
    for (pk_string line; (line = last_filled_line(table->settings->dialect, lines)).size > 0;
         count++)
        lines = between(lines.data, line.data);
    return count;
}

#define APPEND(remark, format)                                                            \
    do {                                                                                  \
        va_list arguments;                                                                \
        va_start(arguments, format);                                                      \
        size_t used = strlen((remark)->text);                                             \
        vsnprintf((remark)->text + used, sizeof(remark)->text - used, format, arguments); \
        va_end(arguments);                                                                \
    } while (0)

bool set_fault(struct table *table, const char *at, const char *format, ...) {
    table->fault = (struct remark){.at = at};
    table->is_doubt_last = false;
    APPEND(&table->fault, format);
    return false;
}

/* Past the limit, each doubt takes the place of the one before. */
void add_remark(struct table *table, bool is_warning, const char *at, const char *format, ...) {
    table->doubt_count = min_size(table->doubt_count + 1, MOST_DOUBTS);
    struct remark *doubt = &table->doubts[table->doubt_count - 1];
    *doubt = (struct remark){.at = at, .is_warning = is_warning};
    table->is_doubt_last = true;
    APPEND(doubt, format);
}

bool has_doubt_at(const struct table *table, const char *at) {
    for (size_t i = 0; i < table->doubt_count; i++)
        if (table->doubts[i].at == at && table->doubts[i].is_warning)
            return true;
    return false;
}

bool advise(struct table *table, const char *format, ...) {
    struct remark *last =
        table->is_doubt_last ? &table->doubts[table->doubt_count - 1] : &table->fault;
    strncat(last->text, "\n", sizeof last->text - 1 - strlen(last->text));
    APPEND(last, format);
    return false;
}

bool run_out_of_memory(struct table *table) {
    table->has_run_out_of_memory = true;
    return false;
}

bool check_item_count(struct table *table, size_t count) {
    return count <= PK_MAX_ITEMS ||
           set_fault(table, NULL, "too many items: %zu, and the limit is %" PRIu32, count,
                     PK_MAX_ITEMS);
}

struct phrase quote_line(const struct table *table, const char *at) {
    return quote(line_at(table, at));
}

bool allocate_items(struct table *table, size_t count, uint32_t wanted) {
    return ((!(wanted & WANT_KEYS) || (table->keys = pk_pages_new(count, sizeof *table->keys))) &&
            (!(wanted & WANT_ROWS) || (table->rows = pk_pages_new(count, sizeof *table->rows)))) ||
           run_out_of_memory(table);
}

struct table table_under(const struct table *table, const struct file_settings *settings) {
    return (struct table){.input = table->input, .settings = settings, .budget = table->budget};
}

bool table_end_trial(struct table *table, struct table *trial, bool is_better) {
    table->has_run_out_of_memory |= lacks_memory(trial);
    if (!is_better || lacks_memory(table)) {
        table_clear(trial);
        return false;
    }
    trial->settings = table->settings;
    table_clear(table);
    *table = *trial;
    return true;
}

void table_clear(struct table *table) {
    pk_pages_free(table->keys);
    pk_pages_free(table->rows);
    pk_pages_free(table->names);
    arena_free(&table->arena);
    *table = table_under(table, table->settings);
}

bool open_table(struct table_files *files, enum side side, const char *path) {
    if (!input_open(&files->inputs[side], path))
        return false;
    files->inputs[side].has_plain_crs = files->settings[side].dialect.line_ends == ENDS_LF;
    files->budget = budget_for(files->inputs[REF].text.size + files->inputs[DATA].text.size);
    files->tables[side] = (struct table){.input = &files->inputs[side],
                                         .settings = &files->settings[side],
                                         .budget = &files->budget};
    return true;
}

bool close_tables(struct table_files *files) {
    bool ok = true;
    for (enum side side = REF; side < SIDES; side++) {
        if (!files->tables[side].input)
            continue;
        table_clear(&files->tables[side]);
        ok &= input_close(&files->inputs[side]);
    }
    return ok;
}
