#include "rankings/columns.h"

#include "rankings/faults.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "tables/cell.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

enum { CELLS_PER_TASK = 1 << 14 };

struct gathering {
    const struct table *table;
    size_t field;
    pk_string *cells;
    struct arena arenas[PK_MAX_THREADS];
};

static void gather_piece(void *shared, size_t piece, uint32_t worker) {
    struct gathering *job = shared;
    size_t end = min_size((piece + 1) * CELLS_PER_TASK, job->table->count);
    for (size_t item = piece * CELLS_PER_TASK; item < end; item++)
        job->cells[item] =
            fields_of(job->table, item, &job->arenas[worker]).fields[job->field].content;
}

/* NULL without memory. */
static pk_string *gather_cells(const pk_context *context, struct table *table, size_t field) {
    struct gathering job = {table, field, .cells = pk_pages_new(table->count, sizeof *job.cells)};
    if (job.cells)
        pk_run_tasks(pk_context_threads(context), divide_up(table->count, CELLS_PER_TASK),
                     gather_piece, &job);
    for (size_t worker = 0; worker < PK_MAX_THREADS; worker++)
        arena_adopt(&table->arena, &job.arenas[worker]);
    return job.cells;
}

/* A word in the first row is more often a name than a slip. */
static void offer_header(const struct table *table) {
    const char *prefix = table->settings->prefix;
    if (table->layout.header)
        explain("If this row belongs to the header, give --%sheader-rows N. If it is the header, "
                "declare the title above it with --%sskip N.",
                prefix, prefix);
    else
        explain("If this row is a header, give --%sheader.", prefix);
}

bool fail_table_scores(const struct table *table, const struct score_fault *fault) {
    struct phrase option = {""};
    phrase_add(&option, "--%sdecimal", table->settings->prefix);
    fail_scores(table->input, fault, option.text);
    if (fault->kind != SCORES_WORD || !is_text(&table->layout))
        return false;
    if (fault->cell.data < end_of(row_at(table, 0)))
        offer_header(table);
    else if (fault->cell.data >= table->last_row.data)
        explain("If this row is a footer, declare it with --%sfooter N.", table->settings->prefix);
    return false;
}

/* A cell that had to be decoded is not in the file, so in a message its row stands for it. */
static pk_string as_in_file(const struct table *table, const pk_string *cells, pk_string cell) {
    const pk_string file = table->input->text;
    if (!cell.data || (uintptr_t)cell.data - (uintptr_t)file.data <= file.size)
        return cell;
    size_t item = 0;
    while (cells[item].data != cell.data)
        item++;
    return first_line(row_at(table, item));
}

static bool read_cells(const pk_context *context, const struct table *table, const pk_string *cells,
                       enum decimal_mark mark, struct scores *scores) {
    if (read_scores(context, cells, table->count, mark, scores))
        return true;
    scores->fault.cell = as_in_file(table, cells, scores->fault.cell);
    scores->fault.other = as_in_file(table, cells, scores->fault.other);
    return fail_table_scores(table, &scores->fault);
}

bool read_table_column(const pk_context *context, struct table *table, size_t field,
                       enum decimal_mark mark, struct scores *scores) {
    *scores = (struct scores){0};
    if (!find_rows(context, table))
        return report_fault(table);
    pk_string *cells = gather_cells(context, table, field);
    bool ok = ((cells && !lacks_memory(table)) || fail_no_memory()) &&
              read_cells(context, table, cells, mark, scores);
    pk_pages_free(cells);
    return ok;
}

bool read_npy_column(const struct input *input, const struct npy_array *array,
                     struct column_choice choice, struct scores *scores) {
    *scores = (struct scores){0};
    if (choice.number == 0 || choice.number > npy_columns(array))
        return fail_at(input, NULL, "there is no column %s; the array has %s, numbered from 1",
                       quote(choice.name).text, counted(npy_columns(array), "column").text);
    const size_t rows = array->shape.lengths[0];
    const char kind = array->type.kind;
    union number_value *values = pk_pages_new(rows, sizeof *values);
    if (!values)
        return fail_no_memory();
    for (size_t row = 0; row < rows; row++) {
        size_t index = npy_index(array, row, choice.number - 1);
        if (kind == 'f')
            values[row].real = npy_real(array, index);
        else
            values[row].natural = npy_integer(array, index);
    }
    scores->column.values = values;
    scores->column.type = kind == 'f'   ? PK_NUMBER_DOUBLE
                          : kind == 'i' ? PK_NUMBER_INT64
                                        : PK_NUMBER_UINT64;
    return true;
}
