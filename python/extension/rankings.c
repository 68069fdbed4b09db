/* The calls on columns of numbers. */
#include "call.h"
#include "functions.h"

#include <string.h>

/* A column is a pair: a 1-D array of 8-byte numbers, and None or a byte for each that is missing.
 */
static pk_column borrow_column(struct call *call, PyObject *pair, size_t n) {
    PyObject *values, *missing;
    if (call->has_raised || !PyArg_ParseTuple(pair, "OO", &values, &missing)) {
        call->has_raised = true;
        return (pk_column){0};
    }
    struct array mask = call_input(call, missing, 1);
    const Py_buffer *view = call_view(call, values);
    if (!view ||
        !call_require(call, view->ndim == 1 && view->itemsize == 8 && (size_t)view->shape[0] == n &&
                                (missing == Py_None || mask.count == n)))
        return (pk_column){0};
    /* To the library, a stride of 0 means 8. */
    call_require(call, view->strides[0] != 0 || n < 2);
    return (pk_column){
        .values = view->buf,
        .type = strchr(view->format, 'd')     ? PK_NUMBER_DOUBLE
                : strpbrk(view->format, "lq") ? PK_NUMBER_INT64
                                              : PK_NUMBER_UINT64,
        .stride = view->strides[0],
        .missing = mask.data,
    };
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

static PyObject *rank_column(UNUSED_MODULE, PyObject *arguments) {
    int ties;
    PyObject *pair, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OiOO", &pair, &ties, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array ranks = call_output(&call, out, sizeof(double));
    pk_column column = borrow_column(&call, pair, ranks.count);
    if (call_start(&call, ranks.count))
        call.status = pk_rank_column(call.context, &column, ranks.count, (pk_ties)ties, ranks.data);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

/* A call on two columns of n numbers. */
struct pair_call {
    struct call call;
    pk_column x, y;
    size_t n;
    double setting;
};

/* Takes the arguments (x, y, n, threads[, setting]), and does as call_start(). */
static bool start_pair(struct pair_call *pair, PyObject *arguments) {
    PyObject *x, *y, *threads;
    Py_ssize_t n;
    if (!PyArg_ParseTuple(arguments, "OOnO|d", &x, &y, &n, &threads, &pair->setting)) {
        pair->call = (struct call){.has_raised = true};
        return false;
    }
    pair->call = call_begin(threads);
    pair->n = (size_t)n;
    pair->x = borrow_column(&pair->call, x, pair->n);
    pair->y = borrow_column(&pair->call, y, pair->n);
    return call_start(&pair->call, pair->n);
}

static PyObject *kendall(UNUSED_MODULE, PyObject *arguments) {
    struct pair_call pair = {0};
    pk_kendall found = {0};
    if (start_pair(&pair, arguments))
        pair.call.status = pk_kendall_tau(pair.call.context, &pair.x, &pair.y, pair.n, &found);
    if (!call_end(&pair.call))
        return NULL;
    return Py_BuildValue("ndd", (Py_ssize_t)found.items, found.tau, found.p_value);
}

static PyObject *spearman(UNUSED_MODULE, PyObject *arguments) {
    struct pair_call pair = {0};
    pk_spearman found = {0};
    if (start_pair(&pair, arguments))
        pair.call.status = pk_spearman_rho(pair.call.context, &pair.x, &pair.y, pair.n, &found);
    if (!call_end(&pair.call))
        return NULL;
    return Py_BuildValue("ndd", (Py_ssize_t)found.items, found.rho, found.p_value);
}

static PyObject *overlap(UNUSED_MODULE, PyObject *arguments) {
    struct pair_call pair = {0};
    double found = 0;
    if (start_pair(&pair, arguments))
        pair.call.status = pk_rank_biased_overlap(pair.call.context, &pair.x, &pair.y, pair.n,
                                                  pair.setting, &found);
    return call_end(&pair.call) ? PyFloat_FromDouble(found) : NULL;
}

static PyObject *correlation_matrix(UNUSED_MODULE, PyObject *arguments) {
    int method;
    Py_ssize_t n;
    PyObject *pairs, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "O!niOO", &PyTuple_Type, &pairs, &n, &method, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    size_t count = (size_t)PyTuple_Size(pairs);
    struct array matrix = call_output(&call, out, sizeof(double));
    pk_column *columns = call_allocate(&call, count, sizeof *columns);
    call_require(&call, matrix.count == count * count);
    for (size_t i = 0; columns && i < count; i++)
        columns[i] = borrow_column(&call, PyTuple_GetItem(pairs, (Py_ssize_t)i), (size_t)n);
    if (call_start(&call, matrix.count * ((size_t)n + 1)))
        call.status = pk_correlation_matrix(call.context, columns, count, (size_t)n,
                                            (pk_correlation)method, matrix.data, NULL);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef ranking_functions[] = {
    {"argsort", argsort, METH_VARARGS, NULL},
    {"rank_column", rank_column, METH_VARARGS, NULL},
    {"kendall", kendall, METH_VARARGS, NULL},
    {"spearman", spearman, METH_VARARGS, NULL},
    {"overlap", overlap, METH_VARARGS, NULL},
    {"correlation_matrix", correlation_matrix, METH_VARARGS, NULL},
    {0},
};
