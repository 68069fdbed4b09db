/* Runs an operation on each row of an array. */
#include "functions.h"
#include "integers.h"
#include "operations.h"

#include "support/pages.h"

enum { MOST_ITEMS_ON_STACK = 512 };
enum array_role { FIRST, SECOND, OUT, ROLES };

struct job {
    const struct operation *operation;
    int64_t setting;
    struct integers arrays[ROLES];
    bool is_used[ROLES];
    char *records; /* in place of arrays[OUT] */
    size_t record_size;
};

static pk_status operate(pk_context *context, const struct job *job, size_t row,
                         uint32_t *const values[ROLES]) {
    const struct operation *operation = job->operation;
    size_t n = job->arrays[FIRST].n;
    if (operation->convert)
        return operation->convert(context, values[FIRST], n, values[OUT]);
    void *out = job->is_used[OUT] ? (void *)values[OUT] : job->records + row * job->record_size;
    return operation->run(context, &(struct row){values[FIRST], values[SECOND], n, job->setting,
                                                 out, job->record_size});
}

/* A row that the library cannot use as it lies goes through a copy. */
static pk_status run_row(pk_context *context, size_t row, void *user) {
    const struct job *job = user;
    size_t n = job->arrays[FIRST].n;
    uint32_t stack[ROLES][MOST_ITEMS_ON_STACK];
    uint32_t *values[ROLES] = {0};
    uint32_t *copies[ROLES] = {0};
    pk_status status = PK_OK;
    for (enum array_role role = FIRST; role < ROLES && status == PK_OK; role++) {
        if (!job->is_used[role])
            continue;
        values[role] = plain_row(&job->arrays[role], row);
        if (values[role])
            continue;
        copies[role] =
            n <= MOST_ITEMS_ON_STACK ? stack[role] : pk_pages_new_in(NULL, n, sizeof(uint32_t));
        values[role] = copies[role];
        if (!copies[role])
            status = PK_NO_MEMORY;
        else if (role != OUT)
            status = load_row(context, &job->arrays[role], row, copies[role]);
    }
    if (status == PK_OK)
        status = operate(context, job, row, values);
    if (status == PK_OK && copies[OUT])
        status = store_row(context, &job->arrays[OUT], row, copies[OUT]);
    for (enum array_role role = FIRST; role < ROLES && n > MOST_ITEMS_ON_STACK; role++)
        pk_pages_free_in(NULL, copies[role]);
    return status;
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
    struct job job = {.operation = find_operation(name), .setting = setting};
    if (!job.operation)
        return PyErr_Format(PyExc_ValueError, "no such operation: %s", name);
    struct call call = call_begin(threads);
    borrow_arrays(&call, &job, objects);
    size_t rows = job.arrays[FIRST].rows;
    size_t n = job.arrays[FIRST].n;
    if (n > PK_MAX_ITEMS)
        call.status = PK_TOO_LARGE;
    else if (call_start(&call, rows * (n + 1)))
        call.status = rows == 1
                          ? run_row(call.context, 0, &job)
                          : pk_for_rows(call.context, rows, n, run_row, &job, &call.failed_row);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef row_functions[] = {{"for_rows", for_rows, METH_VARARGS, NULL}, {0}};
