#include "rankings/rank_files.h"

#include "perms/forms/line_input.h"
#include "support/pages.h"
#include "tables/cell.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/doubts.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "text/decimal.h"
#include "text/number_list.h"

#include <math.h>

/* Either decimal mark will do, since a number that is misread does not fit the other ranks. */
static double parse_rank_text(pk_string text) {
    uint32_t small =
        text.size > 0 && text.size <= 8 ? parse_up_to_eight(text.data, text.size) : UINT32_MAX;
    if (small != UINT32_MAX)
        return small;
    uint64_t whole;
    if (parse_decimal(text, &whole) == DECIMAL_OK)
        return (double)whole;
    struct cell_number number;
    parse_cell(text, '.', &number);
    if (number.kind == NUMBER_NONE)
        parse_cell(text, ',', &number);
    if (number.unit != 0 || (number.kind != NUMBER_REAL && number.kind != NUMBER_NATURAL))
        return NAN;
    return number.kind == NUMBER_REAL ? number.value.real : (double)number.value.natural;
}

/* A vector that was pasted as one line, or in brackets, is a list of numbers and not of keys. */
static pk_string find_list(const struct table *table) {
    if (!is_list(&table->layout) || table->count == 0)
        return (pk_string){0};
    pk_string text = trimmed(between(table->layout.body, table->layout.end));
    pk_string inside = without_brackets(text);
    if (inside.size < text.size && !has_byte(inside, *text.data))
        return entries_of(inside);
    return table->count == 1 ? entries_of(text) : (pk_string){0};
}

static bool read_values(struct rank_file *file) {
    file->list = file->array.data ? (pk_string){0} : find_list(file->table);
    file->count = has_rank_in_each_row(file) ? file->table->count : file->array.count;
    for (pk_string rest = file->list; rest.size > 0; take_entry(&rest))
        file->count++;
    if (!require_item_limit(file->count))
        return false;
    file->values = pk_pages_new(file->count, sizeof *file->values);
    if (!file->values)
        return fail_no_memory();
    pk_string rest = file->list;
    for (size_t i = 0; i < file->count; i++)
        file->values[i] =
            file->array.data
                ? npy_real(&file->array, i)
                : parse_rank_text(file->list.data ? take_entry(&rest) : key_at(file->table, i));
    return true;
}

struct written_rank find_written_rank(const pk_context *context, const struct rank_file *file,
                                      size_t index) {
    if (file->array.data)
        return (struct written_rank){NULL, show_npy_entry(&file->array, index)};
    if (file->list.data) {
        pk_string rest = file->list;
        pk_string entry = take_entry(&rest);
        for (size_t i = 0; i < index; i++)
            entry = take_entry(&rest);
        return (struct written_rank){entry.data, quote(entry)};
    }
    /* Finding the rows takes another pass over the file, which only a message is worth. */
    if (!find_rows(context, file->table))
        return (struct written_rank){NULL, quote(key_at(file->table, index))};
    pk_string text = fields_of(file->table, index, &file->table->arena).fields[0].content;
    return (struct written_rank){text.data, quote(text)};
}

/* pandas heads a Series with 0. The other file may have that as a rank, which would make a shared
 * --header look like a mistake. */
static void trust_header_of_series(const struct input *input, struct file_settings *settings) {
    if (settings->header == SAID_YES && strings_equal(first_line(input->text), string_of("0")))
        settings->header_scope = PER_FILE;
}

static bool open_input(struct rank_files *pair, enum side side, const char *path) {
    struct input *input = &pair->inputs[side];
    struct file_settings *settings = &pair->settings[side];
    if (!input_open(input, path))
        return false;
    pair->open_inputs++;
    pair->tables[side] =
        (struct table){.input = input, .settings = settings, .budget = &pair->budget};
    pair->files[side].table = &pair->tables[side];
    if (is_npy(input->text))
        return read_npy_numbers(input, 1, &pair->files[side].array);
    trust_header_of_series(input, settings);
    return settings->column_count > 0 || join_continued_lines(input, &pair->joined_texts[side]);
}

static bool read_beside_npy(const pk_context *context, struct table *table) {
    if (!read_keyed(context, table))
        return report_fault(table);
    find_doubts(table, NULL);
    return true;
}

static bool read_tables(pk_context *context, struct rank_files *pair) {
    struct table *tables = pair->tables;
    for (enum side side = REF; side < SIDES; side++)
        if (pair->files[other_side(side)].array.data)
            return pair->files[side].array.data || read_beside_npy(context, &tables[side]);
    return read_pair(context, tables) || report_pair_fault(tables);
}

bool open_rank_files(pk_context *context, const char *const paths[SIDES], struct rank_files *pair) {
    if (!open_input(pair, REF, paths[REF]) || !open_input(pair, DATA, paths[DATA]))
        return false;
    pair->budget = budget_for(pair->inputs[REF].text.size + pair->inputs[DATA].text.size);
    return read_tables(context, pair) && read_values(&pair->files[REF]) &&
           read_values(&pair->files[DATA]);
}

bool close_rank_files(struct rank_files *pair) {
    bool ok = true;
    for (size_t i = pair->open_inputs; i-- > 0;) {
        pk_pages_free(pair->files[i].values);
        table_clear(&pair->tables[i]);
        pk_pages_free(pair->joined_texts[i]);
        ok &= input_close(&pair->inputs[i]);
    }
    return ok;
}
