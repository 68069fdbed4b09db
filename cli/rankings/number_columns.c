#include "rankings/number_columns.h"

#include "npy/numbers.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "text/pieces.h"

#include <stdatomic.h>

/* A first pass over the items parses every column for as long as its cells are plain. A second one
 * gathers the cells of the other columns, which must be seen whole. */
struct column {
    size_t place; /* from 0: of fields in a row, or among those read from a record */
    struct parsed_cells parsed;
    atomic_bool needs_cells;
    pk_string *cells;
};

/* Some columns of a table. */
struct columns {
    struct table *table;
    struct column *all;
    size_t count;
    char *numbers; /* the memory of all their numbers; it starts with the first column's values */
    pk_string *cells; /* and that of their cells */
    bool *has_point;  /* for the one column of JSON Lines: which cells are not strings */
};

static bool make_room(struct columns *columns) {
    const size_t items = columns->table->count;
    const size_t size = round_up(items * (sizeof(union number_value) + 1), CACHE_LINE);
    columns->all = pk_pages_new(columns->count, sizeof *columns->all);
    columns->numbers = pk_pages_new(columns->count, size);
    if (!columns->all || !columns->numbers)
        return fail_no_memory();
    for (size_t i = 0; i < columns->count; i++) {
        union number_value *values = (void *)(columns->numbers + i * size);
        columns->all[i].parsed = (struct parsed_cells){values, (uint8_t *)(values + items)};
    }
    return true;
}

static void free_all_but_numbers(const struct columns *columns) {
    pk_pages_free(columns->all);
    pk_pages_free(columns->cells);
    pk_pages_free(columns->has_point);
}

/* ---- From items to cells ---- */

/* Workers write their fields for every item, and so must not share a cache line. */
enum { FIELDS_IN_GAP = CACHE_LINE / sizeof(struct field) + 1 };

struct splitting {
    const struct columns *columns;
    size_t room;       /* for the fields of one item */
    size_t even_width; /* that each row must have; 0 if any will do */
    size_t per_task;
    bool is_second_pass;
    struct field *fields; /* for each worker, an item's worth and then a gap */
    struct {
        struct arena arena;
        const char *uneven_row; /* the first that it met */
    } workers[PK_MAX_THREADS];
};

/* Stores at most `room` fields, and returns how many. */
static size_t split_item(const struct table *table, size_t item, struct arena *arena,
                         struct field *fields, size_t room) {
    pk_string text = row_at(table, item);
    if (is_text(&table->layout))
        return split_row(table->layout.dialect, text.data, end_of(text), fields, room);
    struct item_fields found = fields_of(table, item, arena);
    memcpy(fields, found.fields, room * sizeof *fields);
    return room;
}

static const char *earlier(const char *row, const char *other) {
    return !row || (other && other < row) ? other : row;
}

/* A mark that is a plain number is dropped later, by its value, and so costs nothing here. */
static void take_cell(const struct table *table, struct column *column, size_t item,
                      pk_string cell) {
    if (column->cells) {
        const struct missing_marks *marks = table->settings->marks;
        column->cells[item] = marks && is_marked(marks, cell) ? (pk_string){cell.data, 0} : cell;
        return;
    }
    enum number_kind kind = parse_plain_cell(cell, &column->parsed.values[item]);
    if (kind == NUMBER_NONE && is_marked(table->settings->marks, cell))
        kind = NUMBER_MISSING;
    column->parsed.kinds[item] = (uint8_t)kind;
    if (kind == NUMBER_NONE)
        column->needs_cells = true;
}

/* An empty row that was kept may have any width. */
static void split_items(void *shared, size_t task, uint32_t worker) {
    struct splitting *job = shared;
    const struct columns columns = *job->columns;
    const struct table *table = columns.table;
    struct field *fields = job->fields + worker * (job->room + FIELDS_IN_GAP);
    size_t end = min_size((task + 1) * job->per_task, table->count);
    for (size_t item = task * job->per_task; item < end; item++) {
        pk_string text = row_at(table, item);
        size_t width = split_item(table, item, &job->workers[worker].arena, fields, job->room);
        if (job->even_width > 0 && width != job->even_width &&
            measure_row(table->layout.dialect, text.data, end_of(text)).filled > 0)
            job->workers[worker].uneven_row = earlier(job->workers[worker].uneven_row, text.data);
        for (struct column *column = columns.all; column < columns.all + columns.count; column++)
            if (column->needs_cells == job->is_second_pass)
                take_cell(table, column, item,
                          column->place < width
                              ? field_text(fields[column->place], &job->workers[worker].arena)
                              : (pk_string){text.data, 0});
        if (columns.has_point)
            columns.has_point[item] =
                !starts_with(trimmed(fields[columns.all->place].raw), string_of("\""));
    }
}

static bool fail_uneven_row(const struct table *table, const char *row) {
    size_t width = measure_row(table->layout.dialect, row, table->layout.end).width;
    return fail_at(table->input, row, "this row has %s, but the table has %zu: %s",
                   counted(width, "field").text, table->layout.width, quote_line(table, row).text);
}

/* Where columns are known only by their place, a field too many or too few may have moved any
 * number into another. */
static struct splitting splitting_for(const struct columns *columns, bool is_second_pass) {
    enum { FIELDS_PER_TASK = 1 << 15, FEWEST_ITEMS = 2 * CACHE_LINE };
    const struct table *table = columns->table;
    struct splitting job = {.columns = columns, .is_second_pass = is_second_pass};
    if (table->settings->purpose == FOR_CORRELATING)
        job.even_width = table->layout.width;
    job.room = job.even_width + 1;
    for (size_t i = 0; i < columns->count; i++)
        job.room = max_size(job.room, columns->all[i].place + 1);
    job.per_task = max_size(FIELDS_PER_TASK / job.room, FEWEST_ITEMS);
    return job;
}

static bool run_pass(const pk_context *context, const struct columns *columns, bool is_second) {
    struct table *table = columns->table;
    struct splitting job = splitting_for(columns, is_second);
    const size_t tasks = divide_up(table->count, job.per_task);
    const uint32_t threads = threads_for(context, tasks);
    job.fields = pk_pages_new(threads, (job.room + FIELDS_IN_GAP) * sizeof *job.fields);
    if (job.fields)
        pk_run_tasks(threads, tasks, split_items, &job);
    else
        run_out_of_memory(table);
    pk_pages_free(job.fields);

    const char *uneven_row = NULL;
    for (uint32_t worker = 0; worker < threads; worker++) {
        arena_adopt(&table->arena, &job.workers[worker].arena);
        uneven_row = earlier(uneven_row, job.workers[worker].uneven_row);
    }
    return lacks_memory(table) ? fail_no_memory()
                               : !uneven_row || fail_uneven_row(table, uneven_row);
}

static bool gather_cells(const pk_context *context, struct columns *columns) {
    size_t count = 0;
    for (size_t i = 0; i < columns->count; i++)
        count += columns->all[i].needs_cells;
    if (count == 0)
        return true;
    const size_t items = columns->table->count;
    if (!(columns->cells = pk_pages_new(count, items * sizeof *columns->cells)))
        return fail_no_memory();
    for (size_t i = columns->count; i-- > 0;)
        if (columns->all[i].needs_cells)
            columns->all[i].cells = columns->cells + --count * items;
    return run_pass(context, columns, true);
}

static bool split_columns(const pk_context *context, struct columns *columns) {
    struct table *table = columns->table;
    if (is_array(table))
        return true;
    if (!find_rows(context, table))
        return report_fault(table);
    bool may_be_plain = !columns->has_point && table->settings->decimal_mark != DECIMAL_MARK_COMMA;
    for (size_t i = 0; i < columns->count; i++)
        columns->all[i].needs_cells = !may_be_plain;
    return (!may_be_plain || run_pass(context, columns, false)) && gather_cells(context, columns);
}

/* ---- From cells to numbers ---- */

/* A float32 holds the mark -99.9 only roughly. */
static struct cell_number mark_as_stored(const struct npy_array *array, struct cell_number number) {
    const double nearest = nearest_double(number.kind, number.value);
    if (array->type.kind != 'f' || isnan(nearest))
        return number;
    return (struct cell_number){.kind = NUMBER_REAL, .value.real = npy_rounded(array, nearest)};
}

/* Turns the `kinds` of a column into its `missing`, and returns them. */
static const uint8_t *find_marks(const struct table *table, struct parsed_cells parsed) {
    const struct missing_marks *marks = table->settings->marks;
    const char kind = table->array.type.kind;
    for (size_t row = 0; row < table->count; row++)
        parsed.kinds[row] = kind == 'f'                                      ? NUMBER_REAL
                            : kind == 'i' && parsed.values[row].negative < 0 ? NUMBER_NEGATIVE
                                                                             : NUMBER_NATURAL;
    for (size_t i = 0; i < marks->count; i++)
        drop_number(parsed, table->count, mark_as_stored(&table->array, marks->numbers[i]));
    for (size_t row = 0; row < table->count; row++)
        parsed.kinds[row] = parsed.kinds[row] == NUMBER_MISSING;
    return parsed.kinds;
}

static bool read_array_column(const struct table *table, const struct column *column,
                              struct scores *scores) {
    const struct npy_array *array = &table->array;
    const size_t rows = array->shape.lengths[0];
    const char kind = array->type.kind;
    union number_value *values = column->parsed.values;
    *scores = (struct scores){.filled = rows, .numbers = rows};
    for (size_t row = 0; row < rows; row++) {
        size_t index = npy_index(array, row, column->place);
        if (kind == 'f')
            values[row].real = npy_real(array, index);
        else
            values[row].natural = npy_integer(array, index);
    }
    scores->column.values = values;
    scores->column.missing = table->settings->marks ? find_marks(table, column->parsed) : NULL;
    scores->column.type = kind == 'f'   ? PK_NUMBER_DOUBLE
                          : kind == 'i' ? PK_NUMBER_INT64
                                        : PK_NUMBER_UINT64;
    return true;
}

/* A cell that had to be decoded is not in the file, but its row is. */
static const char *place_of(const struct table *table, const pk_string *cells, pk_string cell) {
    const pk_string file = table->input->text;
    if (!cell.data || (uintptr_t)cell.data - (uintptr_t)file.data <= file.size)
        return cell.data;
    size_t item = 0;
    while (cells[item].data != cell.data)
        item++;
    return row_at(table, item).data;
}

/* Prints nothing. */
static bool parse_column_at(const pk_context *context, const struct columns *columns, size_t index,
                            struct scores *scores) {
    const struct table *table = columns->table;
    const struct column *column = &columns->all[index];
    const struct number_style style = {table->settings->decimal_mark, table->settings->marks};
    if (is_array(table))
        return read_array_column(table, column, scores);
    if (!column->cells)
        return read_plain_scores(column->parsed, table->count, style.marks, scores);
    const pk_string *cells = column->cells;
    bool ok = read_scores(context, cells, columns->has_point, table->count, style, column->parsed,
                          scores);
    struct score_fault *found = ok ? &scores->doubt : &scores->fault;
    found->at = place_of(table, cells, found->cell);
    found->other_at = place_of(table, cells, found->other);
    return ok;
}

/* Returns whether there was one. */
static bool warn_of_doubt(const struct table *table, const struct scores *scores) {
    if (scores->doubt.kind != SCORES_OK)
        report_scores(table->input, &scores->doubt, table->settings->prefix);
    return scores->doubt.kind != SCORES_OK;
}

/* A word in the first row is more often a name than a slip. */
static void hint_at_header(const struct table *table) {
    const char *prefix = table->settings->prefix;
    if (table->layout.header)
        explain("If this row belongs to the header, give --%sheader-rows N. If it is the header, "
                "declare the title above it with --%sskip N.",
                prefix, prefix);
    else
        explain("If this row is a header, give --%sheader.", prefix);
}

static bool fail_column(const struct table *table, const struct score_fault *fault) {
    report_scores(table->input, fault, table->settings->prefix);
    if (fault->kind != SCORES_WORD || !is_text(&table->layout))
        return false;
    if (fault->at < end_of(row_at(table, 0)))
        hint_at_header(table);
    else if (fault->at >= table->last_row.data)
        explain("If this row is a footer, declare it with --%sfooter N.", table->settings->prefix);
    return false;
}

/* ---- One column ---- */

/* The score is the last column that the settings ask for. */
static bool find_score_place(struct table *table, size_t *place) {
    const size_t asked = table->settings->column_count;
    const size_t last = asked > 0 ? asked - 1 : 0;
    *place = is_text(&table->layout) ? table->layout.columns[last] : last;
    if (!is_array(table))
        return true;
    if (asked > 0) {
        *place = table->settings->columns[last].number - 1;
        return require_column(table, table->settings->columns[last]);
    }
    return table->layout.width == 1 ||
           fail_at(table->input, NULL, "the array has %s; choose one with --key",
                   counted(table->layout.width, "column").text);
}

bool read_score_column(const pk_context *context, struct table *table, struct scores *scores) {
    *scores = (struct scores){0};
    struct columns column = {.table = table, .count = 1};
    if (table->layout.format == &format_jsonl &&
        !(column.has_point = pk_pages_new(table->count, sizeof *column.has_point)))
        return fail_no_memory();
    bool ok = make_room(&column) && find_score_place(table, &column.all->place) &&
              split_columns(context, &column) &&
              (parse_column_at(context, &column, 0, scores) || fail_column(table, &scores->fault));
    if (ok)
        warn_of_doubt(table, scores);
    else
        pk_pages_free(column.numbers);
    free_all_but_numbers(&column);
    return ok;
}

void free_scores(struct scores *scores) {
    pk_pages_free((void *)scores->column.values);
    scores->column = (pk_column){0};
}

/* ---- A matrix ---- */

/* By place; empty where the header has none, or there is no header. Free with pk_pages_free(). */
static pk_string *names_of(struct table *table) {
    const struct layout *layout = &table->layout;
    pk_string *names = pk_pages_new(layout->width, sizeof *names);
    if (!names || !layout->header)
        return names;
    struct row_reader reader = start_row(layout->dialect, layout->names, layout->end);
    for (size_t place = layout->header_shift; place < layout->width && !reader.has_ended; place++)
        names[place] = trimmed(field_text(read_field(&reader), &table->arena));
    return names;
}

/* Why a column that was not asked for is left out, or NULL. pandas and R leave the name of their
 * index empty. */
static const char *reason_to_skip(const struct table *table, size_t place, pk_string name,
                                  const struct scores *scores) {
    if (place == 0 && name.size == 0 && table->layout.header)
        return "which has no name and so labels the rows";
    if (scores->filled == 0)
        return "which is empty";
    return is_mostly_numbers(scores) ? NULL : "in which at most half the filled cells are numbers";
}

static void note_skipped(size_t place, pk_string name, const struct scores *scores,
                         const char *why) {
    if (name.size > 0)
        note("skipped the column %s, %s", quote(name).text, why);
    else if (scores->filled > 0)
        note("skipped column %zu, %s", place + 1, why);
    if (scores->fault.kind == SCORES_WORD && scores->numbers > 1)
        explain_na(scores->fault.cell);
}

static bool fail_matrix_column(const struct table *table, size_t place, pk_string name,
                               const struct score_fault *fault, bool may_exclude) {
    fail_column(table, fault);
    if (fault->kind != SCORES_WORD || !may_exclude)
        return false;
    if (name.size == 0)
        return explain("To leave its column out, give --exclude %zu.", place + 1);
    return explain("To leave the column %s out, give --exclude %zu.", quote(name).text, place + 1);
}

static bool fill_matrix(const pk_context *context, const struct columns *columns,
                        const pk_string *names, const struct column_request *request,
                        struct number_matrix *matrix) {
    struct table *table = columns->table;
    bool has_warned = false;
    for (size_t i = 0; i < columns->count; i++) {
        const size_t place = columns->all[i].place;
        const bool is_against = i >= columns->count - matrix->against;
        struct scores scores;
        bool ok = parse_column_at(context, columns, i, &scores);
        const char *why =
            request->selected.count == 0 && !is_against && scores.fault.kind != SCORES_NO_MEMORY
                ? reason_to_skip(table, place, names[place], &scores)
                : NULL;
        if (why) {
            if (!table->settings->is_quiet)
                note_skipped(place, names[place], &scores, why);
        } else if (ok) {
            has_warned = has_warned || warn_of_doubt(table, &scores);
            matrix->names[matrix->count] =
                names[place].size > 0 ? names[place] : arena_number(&table->arena, place + 1);
            matrix->columns[matrix->count++] = scores.column;
        } else {
            return fail_matrix_column(table, place, names[place], &scores.fault, !is_against);
        }
    }
    return !lacks_memory(table) || fail_no_memory();
}

static bool fail_without_numbers(const struct table *table, const struct column_request *request) {
    if (request->against.count + request->excluded.count > 0)
        return fail_at(table->input, NULL, "no column of numbers is left%s",
                       request->against.count > 0 ? " beside those of --against"
                                                  : " after --exclude");
    fail_at(table->input, NULL, "no column holds numbers");
    explain_reading(table);
    return is_list(&table->layout) && table->count > 0 &&
           explain("If it starts with a title, declare that with --skip N.");
}

static bool read_chosen(const pk_context *context, struct table *table,
                        const struct column_request *request, struct chosen_columns chosen,
                        struct number_matrix *matrix) {
    pk_string *names = names_of(table);
    struct columns columns = {.table = table, .count = chosen.count};
    *matrix = (struct number_matrix){.rows = table->count,
                                     .against = request->against.count,
                                     .columns = pk_pages_new(chosen.count, sizeof *matrix->columns),
                                     .names = pk_pages_new(chosen.count, sizeof *matrix->names)};
    bool ok =
        make_room(&columns) && ((names && matrix->columns && matrix->names) || fail_no_memory());
    for (size_t i = 0; ok && i < chosen.count; i++)
        columns.all[i].place = chosen.places[i];
    ok = ok && split_columns(context, &columns) &&
         fill_matrix(context, &columns, names, request, matrix);
    matrix->numbers = columns.numbers;
    free_all_but_numbers(&columns);
    pk_pages_free(names);
    return ok;
}

bool read_number_matrix(pk_context *context, struct table *table,
                        const struct column_request *request, struct number_matrix *matrix) {
    if (!is_text(&table->layout) && !is_array(table))
        return fail_at(table->input, NULL, "expected a table with a delimiter, or a .npy matrix");
    if (is_array(table) && table->array.count == 0)
        return fail_at(table->input, NULL, "the array is empty");
    struct chosen_columns chosen;
    bool ok = choose_columns(context, table, request, &chosen) &&
              read_chosen(context, table, request, chosen, matrix) &&
              (matrix->count > matrix->against || fail_without_numbers(table, request));
    pk_pages_free(chosen.places);
    return ok;
}

void number_matrix_free(struct number_matrix *matrix) {
    pk_pages_free(matrix->numbers);
    pk_pages_free(matrix->columns);
    pk_pages_free(matrix->names);
}
