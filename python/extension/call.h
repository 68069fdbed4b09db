/* One call from Python into the library: its context, the buffers that it borrows, the GIL, Ctrl-C
 * and its exception. Every function of the extension has this shape:
 *
 *   struct call call = call_begin(threads);
 *   struct array out = call_output(&call, object, sizeof(uint32_t));
 *   if (call_start(&call, out.count))
 *       call.status = pk_something(call.context, out.count, out.data);
 *   return call_end(&call) ? Py_NewRef(Py_None) : NULL;
 *
 * After a step has failed the later ones do nothing and give zeros, so only call_start() and
 * call_end() need checking. */
#ifndef PYTHON_CALL_H
#define PYTHON_CALL_H

#include <Python.h>

#include "permkit.h"

struct call {
    pk_context *context;
    pk_status status;
    size_t failed_row; /* SIZE_MAX unless the status is that of one row */
    bool has_raised;
    struct loan *loans;
    PyThreadState *released; /* NULL while the call holds the GIL */
    double next_signal_check;
};

/* The memory of a contiguous buffer. */
struct array {
    void *data;
    size_t count;
};

/* `threads` is the user's argument: None or an integer. */
struct call call_begin(PyObject *threads);

/* Each of these borrows an object's buffer until call_end(). A view has strides and a format. For
 * the other two, None is an empty array at NULL. */
const Py_buffer *call_view(struct call *call, PyObject *object);
struct array call_input(struct call *call, PyObject *object, size_t item_size);
struct array call_output(struct call *call, PyObject *object, size_t item_size);

/* Zeroed memory that lasts until call_end(). */
void *call_allocate(struct call *call, size_t count, size_t item_size);

/* Fails the call unless the arrays are as the Python side has promised. */
bool call_require(struct call *call, bool condition);

/* Whether all is well so far. If so, and there are enough items to repay it, releases the GIL. */
bool call_start(struct call *call, size_t items);

/* Takes the GIL back and frees everything. Returns false with an exception set; for a fault in the
 * input that is a Fault, which the Python side puts into words. */
bool call_end(struct call *call);

#endif
