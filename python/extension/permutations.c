/* The calls on permutations that do not work row by row. */
#include "call.h"
#include "functions.h"

static PyObject *random_permutation(UNUSED_MODULE, PyObject *arguments) {
    unsigned long long seed;
    PyObject *out, *threads;
    if (!PyArg_ParseTuple(arguments, "KOO", &seed, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array perm = call_output(&call, out, sizeof(uint32_t));
    if (call_start(&call, perm.count))
        call.status = pk_random(call.context, perm.count, seed, perm.data);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *from_cycles(UNUSED_MODULE, PyObject *arguments) {
    PyObject *elements_object, *ends_object, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OOOO", &elements_object, &ends_object, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array elements = call_input(&call, elements_object, sizeof(uint32_t));
    struct array ends = call_input(&call, ends_object, sizeof(uint32_t));
    struct array perm = call_output(&call, out, sizeof(uint32_t));
    call_require(&call, ends.count == 0 ||
                            ((const uint32_t *)ends.data)[ends.count - 1] == elements.count);
    if (call_start(&call, perm.count))
        call.status = pk_from_cycles(call.context, elements.data, ends.data, ends.count, perm.count,
                                     perm.data);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

struct unranking {
    const uint64_t *ranks;
    uint32_t *perms;
    size_t words, n;
};

static pk_status unrank_row(pk_context *context, size_t row, void *user) {
    const struct unranking *job = user;
    return pk_from_rank(context, job->ranks + row * job->words, job->words, job->n,
                        job->perms + row * job->n);
}

static PyObject *from_rank(UNUSED_MODULE, PyObject *arguments) {
    Py_ssize_t count;
    PyObject *words, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OnOO", &words, &count, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array ranks = call_input(&call, words, sizeof(uint64_t));
    struct array perms = call_output(&call, out, sizeof(uint32_t));
    size_t rows = (size_t)count;
    if (call_start(&call, perms.count + rows) && rows > 0) {
        struct unranking job = {ranks.data, perms.data, ranks.count / rows, perms.count / rows};
        call.status =
            rows == 1 ? unrank_row(call.context, 0, &job)
                      : pk_for_rows(call.context, rows, job.n, unrank_row, &job, &call.failed_row);
    }
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *distances(UNUSED_MODULE, PyObject *arguments) {
    PyObject *order_object, *threads;
    if (!PyArg_ParseTuple(arguments, "OO", &order_object, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array order = call_input(&call, order_object, sizeof(uint32_t));
    pk_distances found = {0};
    if (call_start(&call, order.count))
        call.status = pk_compare_orders(call.context, order.data, NULL, order.count, &found);
    if (!call_end(&call))
        return NULL;
    return Py_BuildValue("KddKIII", (unsigned long long)found.kendall_distance, found.kendall_tau,
                         found.spearman_rho, (unsigned long long)found.footrule, found.fewest_moves,
                         found.fewest_swaps, found.in_place);
}

static PyObject *rank_words(UNUSED_MODULE, PyObject *size) {
    size_t n = PyLong_AsSize_t(size);
    return PyErr_Occurred() ? NULL : PyLong_FromSize_t(pk_rank_words(n));
}

static PyObject *order_words(UNUSED_MODULE, PyObject *size) {
    size_t n = PyLong_AsSize_t(size);
    return PyErr_Occurred() ? NULL : PyLong_FromSize_t(pk_order_words(n));
}

PyMethodDef permutation_functions[] = {
    {"random", random_permutation, METH_VARARGS, NULL},
    {"from_cycles", from_cycles, METH_VARARGS, NULL},
    {"from_rank", from_rank, METH_VARARGS, NULL},
    {"distances", distances, METH_VARARGS, NULL},
    {"rank_words", rank_words, METH_O, NULL},
    {"order_words", order_words, METH_O, NULL},
    {0},
};
