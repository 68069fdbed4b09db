/* Runs an operation on each row of an array. */
#include "functions.h"
#include "integers.h"
#include "operations.h"

#include "support/bits.h"
#include "support/pages.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* Short rows are converted together, in groups of at most this many items. */
    GROUP_ITEMS = 512,
    /* The heap reuses its memory from call to call, where fresh pages must be cleared each time. */
    MOST_BYTES_ON_HEAP = 1 << 20,
};
enum array_role { FIRST, SECOND, OUT, ROLES };

struct job {
    const struct operation *operation;
    int64_t setting;
    struct integers arrays[ROLES];
    bool is_used[ROLES];
    char *records; /* in place of arrays[OUT] */
    size_t record_size;
    size_t rows_per_group;
    atomic_size_t failed_row; /* the first */
};

static void note_failure(struct job *job, size_t row) {
    size_t known = job->failed_row;
    while (row < known && !atomic_compare_exchange_weak(&job->failed_row, &known, row))
        continue;
}

/* Neighbouring rows of each array, and where the library finds their values. */
struct group {
    struct rows rows[ROLES];
    uint32_t *values[ROLES];
    bool is_copied[ROLES];
};

static pk_status operate(pk_context *context, struct job *job, const struct group *group) {
    const struct operation *operation = job->operation;
    const struct rows rows = group->rows[FIRST];
    uint32_t *const *values = group->values;
    size_t n = rows.array->n;
    for (size_t k = 0; k < rows.count; k++) {
        void *out = job->is_used[OUT] ? (void *)(values[OUT] + k * n)
                                      : job->records + (rows.first + k) * job->record_size;
        const uint32_t *first = values[FIRST] + k * n;
        const uint32_t *second = job->is_used[SECOND] ? values[SECOND] + k * n : NULL;
        pk_status status =
            operation->convert
                ? operation->convert(context, first, n, out)
                : operation->run(context, &(struct row){first, second, n, job->setting, out,
                                                        job->record_size});
        if (status != PK_OK) {
            note_failure(job, rows.first + k);
            return status;
        }
    }
    return PK_OK;
}

/* Rows that the library cannot use as they lie go through a copy. Until the result is stored, its
 * memory can hold the copies of the inputs. Returns how many copies are left without a place. */
static size_t place_values(const struct job *job, size_t first, struct group *group) {
    size_t count = min_size(job->rows_per_group, job->arrays[FIRST].rows - first);
    for (enum array_role role = FIRST; role < ROLES; role++)
        group->rows[role] = (struct rows){&job->arrays[role], first, count};
    uint32_t *spare = job->is_used[OUT] ? room_in_rows(group->rows[OUT]) : NULL;
    size_t unplaced = 0;
    for (enum array_role role = FIRST; role < ROLES; role++) {
        group->values[role] = job->is_used[role] ? plain_rows(group->rows[role]) : NULL;
        group->is_copied[role] = job->is_used[role] && !group->values[role];
        if (group->is_copied[role] && role != OUT && spare)
            group->values[role] = spare + role * count * job->arrays[role].n;
        else
            unplaced += group->is_copied[role];
    }
    return unplaced;
}

static pk_status run_in_room(pk_context *context, struct job *job, struct group *group,
                             uint32_t *room) {
    pk_status status = PK_OK;
    for (enum array_role role = FIRST; role < ROLES && status == PK_OK; role++) {
        if (group->is_copied[role] && !group->values[role]) {
            group->values[role] = room;
            room += group->rows[role].count * job->arrays[role].n;
        }
        if (group->is_copied[role] && role != OUT)
            status = load_rows(context, group->rows[role], group->values[role]);
    }
    if (status == PK_OK)
        status = operate(context, job, group);
    if (status == PK_OK && group->is_copied[OUT])
        status = store_rows(context, group->rows[OUT], group->values[OUT]);
    return status;
}

static pk_status run_group(pk_context *context, size_t index, void *user) {
    struct job *job = user;
    struct group group;
    uint32_t stack[ROLES * GROUP_ITEMS];
    size_t copies = place_values(job, index * job->rows_per_group, &group);
    size_t size = copies * job->rows_per_group * job->arrays[FIRST].n * sizeof *stack;
    if (size <= sizeof stack)
        return run_in_room(context, job, &group, stack);
    bool is_on_heap = size <= MOST_BYTES_ON_HEAP;
    uint32_t *room = is_on_heap ? malloc(size) : pk_pages_new_in(NULL, size, 1);
    pk_status status = room ? run_in_room(context, job, &group, room) : PK_NO_MEMORY;
    if (is_on_heap)
        free(room);
    else
        pk_pages_free_in(NULL, room);
    return status;
}

static pk_status run_job(pk_context *context, struct job *job) {
    size_t n = job->arrays[FIRST].n;
    job->rows_per_group = max_size(GROUP_ITEMS / max_size(n, 1), 1);
    size_t groups = divide_up(job->arrays[FIRST].rows, job->rows_per_group);
    return groups == 1
               ? run_group(context, 0, job)
               : pk_for_rows(context, groups, job->rows_per_group * n, run_group, job, NULL);
}

static void borrow_arrays(struct call *call, struct job *job, PyObject *const objects[ROLES]) {
    const struct integers *first = &job->arrays[FIRST];
    job->is_used[FIRST] = true;
    job->is_used[SECOND] = job->operation->takes_second;
    job->is_used[OUT] = !job->operation->gives_record;
    for (enum array_role role = FIRST; role < ROLES; role++) {
        if (!job->is_used[role])
            continue;
        job->arrays[role] = borrow_integers(call, objects[role]);
        call_require(call,
                     job->arrays[role].rows == first->rows && job->arrays[role].n == first->n);
    }
    if (job->operation->gives_record && first->rows > 0) {
        struct array records = call_output(call, objects[OUT], 1);
        job->records = records.data;
        job->record_size = records.count / first->rows;
    }
}

static PyObject *for_rows(UNUSED_MODULE, PyObject *arguments) {
    const char *name;
    long long setting;
    PyObject *objects[ROLES], *threads;
    if (!PyArg_ParseTuple(arguments, "sOOLOO", &name, &objects[FIRST], &objects[SECOND], &setting,
                          &objects[OUT], &threads))
        return NULL;
    struct job job = {
        .operation = find_operation(name), .setting = setting, .failed_row = SIZE_MAX};
    if (!job.operation)
        return PyErr_Format(PyExc_ValueError, "no such operation: %s", name);
    struct call call = call_begin(threads);
    borrow_arrays(&call, &job, objects);
    size_t rows = job.arrays[FIRST].rows;
    size_t n = job.arrays[FIRST].n;
    if (n > PK_MAX_ITEMS)
        call.status = PK_TOO_LARGE;
    else if (call_start(&call, rows * (n + 1)))
        call.status = run_job(call.context, &job);
    call.failed_row = job.failed_row;
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef row_functions[] = {{"for_rows", for_rows, METH_VARARGS, NULL}, {0}};
