/* The calls on columns of numbers. */
#include "call.h"
#include "functions.h"

#include <math.h>
#include <string.h>

/* Beside the values of pk_ties: tied items are ranked in their input order. */
enum { TIES_IN_ORDER = PK_TIES_DENSE + 1 };

/* The columns that run along the last axis of an array. */
struct slices {
    const Py_buffer *values, *missing; /* `missing` may be NULL */
    size_t count, n;
};

static bool is_mask_of(const Py_buffer *mask, const Py_buffer *values) {
    int last = values->ndim - 1;
    return mask->ndim == values->ndim && mask->itemsize == 1 &&
           memcmp(mask->shape, values->shape, (size_t)mask->ndim * sizeof *mask->shape) == 0 &&
           (mask->strides[last] == 1 || mask->shape[last] < 2 || mask->len == 0);
}

/* To the library, a stride of 0 means 8. */
static bool holds_columns(const Py_buffer *values) {
    int last = values->ndim - 1;
    return last >= 0 && values->itemsize == 8 &&
           (values->strides[last] != 0 || values->shape[last] < 2 || values->len == 0);
}

/* Takes a pair: an array of 8-byte numbers, and None or a byte for each that is missing. */
static struct slices borrow_slices(struct call *call, PyObject *pair) {
    if (!call_require(call, PyTuple_Check(pair) && PyTuple_Size(pair) == 2))
        return (struct slices){0};
    PyObject *mask = PyTuple_GetItem(pair, 1);
    const Py_buffer *missing = mask == Py_None ? NULL : call_view(call, mask);
    const Py_buffer *values = call_view(call, PyTuple_GetItem(pair, 0));
    if (!values ||
        !call_require(call, holds_columns(values) && (!missing || is_mask_of(missing, values))))
        return (struct slices){0};
    struct slices slices = {values, missing, 1, (size_t)values->shape[values->ndim - 1]};
    for (int axis = 0; axis < values->ndim - 1; axis++)
        slices.count *= (size_t)values->shape[axis];
    return slices;
}

static const void *start_of_slice(const Py_buffer *view, size_t index) {
    const char *start = view->buf;
    for (int axis = view->ndim - 2; axis >= 0; axis--) {
        size_t length = (size_t)view->shape[axis];
        start += (ptrdiff_t)(index % length) * view->strides[axis];
        index /= length;
    }
    return start;
}

static pk_column slice_at(const struct slices *slices, size_t index) {
    const Py_buffer *values = slices->values;
    return (pk_column){
        .values = start_of_slice(values, index),
        .type = strchr(values->format, 'd')     ? PK_NUMBER_DOUBLE
                : strpbrk(values->format, "lq") ? PK_NUMBER_INT64
                                                : PK_NUMBER_UINT64,
        .stride = values->strides[values->ndim - 1],
        .missing = slices->missing ? start_of_slice(slices->missing, index) : NULL,
    };
}

static pk_column borrow_column(struct call *call, PyObject *pair, size_t n) {
    struct slices slices = borrow_slices(call, pair);
    bool is_column = slices.values && call_require(call, slices.count == 1 && slices.n == n);
    return is_column ? slice_at(&slices, 0) : (pk_column){0};
}

/* Ends the call, and tells whether any of its results is NaN. */
static PyObject *end_with_has_nan(struct call *call, struct array results) {
    const double *numbers = results.data;
    size_t i = 0;
    while (i < results.count && !isnan(numbers[i]))
        i++;
    return call_end(call) ? PyBool_FromLong(i < results.count) : NULL;
}

static PyObject *argsort(UNUSED_MODULE, PyObject *arguments) {
    int descending;
    PyObject *pair, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OpOO", &pair, &descending, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array order = call_output(&call, out, sizeof(uint32_t));
    pk_column column = borrow_column(&call, pair, order.count);
    column.descending = descending;
    if (call_start(&call, order.count))
        call.status = pk_argsort(call.context, &column, order.count, order.data);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

struct rank_job {
    struct slices x;
    int ties;
    double *ranks;
    uint32_t *orders; /* for TIES_IN_ORDER */
};

static pk_status rank_slice(pk_context *context, size_t index, void *user) {
    const struct rank_job *job = user;
    size_t n = job->x.n;
    pk_column column = slice_at(&job->x, index);
    double *ranks = job->ranks + index * n;
    if (job->ties != TIES_IN_ORDER)
        return pk_rank_column(context, &column, n, (pk_ties)job->ties, ranks);
    uint32_t *order = job->orders + index * n;
    pk_status status = pk_argsort(context, &column, n, order);
    /* The order is unspecified if another thread has changed the numbers. */
    for (size_t place = 0; status == PK_OK && place < n; place++)
        if (order[place] < n)
            ranks[order[place]] = (double)(place + 1);
    return status;
}

static PyObject *rank_slices(UNUSED_MODULE, PyObject *arguments) {
    struct rank_job job = {0};
    PyObject *pair, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OiOO", &pair, &job.ties, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array ranks = call_output(&call, out, sizeof(double));
    job.x = borrow_slices(&call, pair);
    job.ranks = ranks.data;
    call_require(&call, ranks.count == job.x.count * job.x.n);
    if (job.ties == TIES_IN_ORDER)
        job.orders = call_allocate(&call, ranks.count, sizeof *job.orders);
    if (call_start(&call, ranks.count))
        call.status = job.x.count == 1
                          ? rank_slice(call.context, 0, &job)
                          : pk_for_rows(call.context, job.x.count, job.x.n, rank_slice, &job, NULL);
    return end_with_has_nan(&call, ranks);
}

/* A call on two columns of n numbers. */
struct pair_call {
    struct call call;
    pk_column x, y;
    size_t n;
};

/* Begins the call, and does as call_start(). */
static bool start_pair(struct pair_call *pair, PyObject *x, PyObject *y, Py_ssize_t n,
                       PyObject *threads) {
    pair->call = call_begin(threads);
    pair->n = (size_t)n;
    pair->x = borrow_column(&pair->call, x, pair->n);
    pair->y = borrow_column(&pair->call, y, pair->n);
    return call_start(&pair->call, pair->n);
}

/* A converter for PyArg_ParseTuple(). It takes a byte for each field of pk_kendall_settings. */
static int read_settings(PyObject *bytes, void *out) {
    if (PyBytes_Size(bytes) != 3) {
        PyErr_SetString(PyExc_TypeError, "the settings must be three bytes");
        return 0;
    }
    const char *fields = PyBytes_AsString(bytes);
    *(pk_kendall_settings *)out = (pk_kendall_settings){
        (pk_tau_variant)fields[0], (pk_p_value_method)fields[1], (pk_alternative)fields[2]};
    return 1;
}

static PyObject *kendall(UNUSED_MODULE, PyObject *arguments) {
    Py_ssize_t n;
    PyObject *x, *y, *threads;
    pk_kendall_settings settings = {0};
    if (!PyArg_ParseTuple(arguments, "OOnO|O&", &x, &y, &n, &threads, read_settings, &settings))
        return NULL;
    struct pair_call pair;
    pk_kendall found = {0};
    if (start_pair(&pair, x, y, n, threads))
        pair.call.status =
            pk_kendall_tau_with(pair.call.context, &pair.x, &pair.y, pair.n, &settings, &found);
    if (!call_end(&pair.call))
        return NULL;
    return Py_BuildValue("ndd", (Py_ssize_t)found.items, found.tau, found.p_value);
}

struct kendall_job {
    struct slices x, y;
    pk_kendall_settings settings;
    double *results; /* every tau, and then every p-value */
};

static pk_status kendall_of_slice(pk_context *context, size_t index, void *user) {
    const struct kendall_job *job = user;
    pk_column x = slice_at(&job->x, index), y = slice_at(&job->y, index);
    pk_kendall found = {0};
    pk_status status = pk_kendall_tau_with(context, &x, &y, job->x.n, &job->settings, &found);
    job->results[index] = found.tau;
    job->results[job->x.count + index] = found.p_value;
    return status;
}

static PyObject *kendall_slices(UNUSED_MODULE, PyObject *arguments) {
    struct kendall_job job = {0};
    PyObject *x, *y, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OOO&OO", &x, &y, read_settings, &job.settings, &out,
                          &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array results = call_output(&call, out, sizeof(double));
    job.x = borrow_slices(&call, x);
    job.y = borrow_slices(&call, y);
    job.results = results.data;
    call_require(&call, job.x.n == job.y.n && job.x.count == job.y.count &&
                            results.count == 2 * job.x.count);
    /* An exact p-value of few items can take seconds, so it too must release the GIL. */
    bool is_exact = job.settings.p_value_method == PK_P_VALUE_EXACT;
    size_t n = job.x.n;
    if (call_start(&call, job.x.count * (is_exact ? n * n : n)))
        call.status =
            pk_for_rows(call.context, job.x.count, n, kendall_of_slice, &job, &call.failed_row);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *spearman(UNUSED_MODULE, PyObject *arguments) {
    Py_ssize_t n;
    PyObject *x, *y, *threads;
    int alternative = PK_ALTERNATIVE_TWO_SIDED;
    if (!PyArg_ParseTuple(arguments, "OOnO|i", &x, &y, &n, &threads, &alternative))
        return NULL;
    struct pair_call pair;
    pk_spearman found = {0};
    if (start_pair(&pair, x, y, n, threads))
        pair.call.status = pk_spearman_rho_with(pair.call.context, &pair.x, &pair.y, pair.n,
                                                (pk_alternative)alternative, &found);
    if (!call_end(&pair.call))
        return NULL;
    return Py_BuildValue("ndd", (Py_ssize_t)found.items, found.rho, found.p_value);
}

static PyObject *overlap(UNUSED_MODULE, PyObject *arguments) {
    Py_ssize_t n;
    PyObject *x, *y, *threads;
    double persistence, found = 0;
    if (!PyArg_ParseTuple(arguments, "OOnOd", &x, &y, &n, &threads, &persistence))
        return NULL;
    struct pair_call pair;
    if (start_pair(&pair, x, y, n, threads))
        pair.call.status = pk_rank_biased_overlap(pair.call.context, &pair.x, &pair.y, pair.n,
                                                  persistence, &found);
    return call_end(&pair.call) ? PyFloat_FromDouble(found) : NULL;
}

static const pk_column *borrow_columns(struct call *call, PyObject *pairs, size_t count, size_t n) {
    pk_column *columns = call_allocate(call, count, sizeof *columns);
    for (size_t i = 0; columns && i < count; i++)
        columns[i] = borrow_column(call, PyTuple_GetItem(pairs, (Py_ssize_t)i), n);
    return columns;
}

static PyObject *correlation_matrix(UNUSED_MODULE, PyObject *arguments) {
    int method, alternative;
    Py_ssize_t n, fewest_items;
    PyObject *x_pairs, *y_pairs, *out, *p_out, *items_out, *threads;
    if (!PyArg_ParseTuple(arguments, "O!O!niinOOOO", &PyTuple_Type, &x_pairs, &PyTuple_Type,
                          &y_pairs, &n, &method, &alternative, &fewest_items, &out, &p_out,
                          &items_out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    size_t x_count = (size_t)PyTuple_Size(x_pairs), y_count = (size_t)PyTuple_Size(y_pairs);
    const pk_column *x = borrow_columns(&call, x_pairs, x_count, (size_t)n);
    const pk_column *y =
        y_pairs == x_pairs ? x : borrow_columns(&call, y_pairs, y_count, (size_t)n);
    struct array matrix = call_output(&call, out, sizeof(double));
    struct array p_values = call_output(&call, p_out, sizeof(double));
    struct array items = call_output(&call, items_out, sizeof(uint32_t));
    call_require(&call, matrix.count == x_count * y_count &&
                            (!p_values.data || p_values.count == matrix.count) &&
                            (!items.data || items.count == matrix.count));
    pk_matrix_settings settings = {(pk_correlation)method, (pk_alternative)alternative,
                                   (uint64_t)fewest_items};
    pk_matrix_result result = {matrix.data, p_values.data, items.data};
    if (call_start(&call, matrix.count * ((size_t)n + 1)))
        call.status = pk_correlation_matrix_with(call.context, x, x_count, y, y_count, (size_t)n,
                                                 &settings, &result);
    return end_with_has_nan(&call, matrix);
}

PyMethodDef ranking_functions[] = {
    {"argsort", argsort, METH_VARARGS, NULL},
    {"rank_slices", rank_slices, METH_VARARGS, NULL},
    {"kendall", kendall, METH_VARARGS, NULL},
    {"kendall_slices", kendall_slices, METH_VARARGS, NULL},
    {"spearman", spearman, METH_VARARGS, NULL},
    {"overlap", overlap, METH_VARARGS, NULL},
    {"correlation_matrix", correlation_matrix, METH_VARARGS, NULL},
    {0},
};
