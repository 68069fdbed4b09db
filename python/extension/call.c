#include "call.h"

#include "support/system.h"

/* Getting the GIL back from a busy thread takes 5 ms, which shorter work would not repay. */
enum { FEWEST_ITEMS_TO_RELEASE = 2048 };

#define SECONDS_BETWEEN_SIGNAL_CHECKS 0.05

/* A borrowed buffer, or memory of the call's own. */
struct loan {
    struct loan *next;
    Py_buffer view;
    void *memory;
};

/* Raises permkit._errors.NAME(*arguments), and takes over the reference to the arguments. */
static void raise_own(const char *name, PyObject *arguments) {
    PyObject *module = arguments ? PyImport_ImportModule("permkit._errors") : NULL;
    PyObject *type = module ? PyObject_GetAttrString(module, name) : NULL;
    if (type)
        PyErr_SetObject(type, arguments);
    Py_XDECREF(type);
    Py_XDECREF(module);
    Py_XDECREF(arguments);
}

static bool set_threads(pk_context *context, PyObject *threads) {
    Py_ssize_t count = PyNumber_AsSsize_t(threads, NULL);
    if (count < 0 && !PyErr_Occurred())
        raise_own("Error", Py_BuildValue("(s)", "threads must not be negative"));
    pk_context_set_threads(context, (size_t)count < UINT32_MAX ? (uint32_t)count : UINT32_MAX);
    return count >= 0;
}

struct call call_begin(PyObject *threads) {
    struct call call = {.context = pk_context_new(), .failed_row = SIZE_MAX};
    if (!call.context)
        PyErr_NoMemory();
    call.has_raised = !call.context || (threads != Py_None && !set_threads(call.context, threads));
    return call;
}

static void *allocate_or_raise(struct call *call, size_t count, size_t item_size) {
    if (call->has_raised)
        return NULL;
    void *memory = PyMem_Calloc(count, item_size);
    call->has_raised = !memory;
    return memory ? memory : PyErr_NoMemory();
}

static struct loan *new_loan(struct call *call) {
    struct loan *loan = allocate_or_raise(call, 1, sizeof *loan);
    if (loan) {
        loan->next = call->loans;
        call->loans = loan;
    }
    return loan;
}

void *call_allocate(struct call *call, size_t count, size_t item_size) {
    struct loan *loan = new_loan(call);
    if (!loan)
        return NULL;
    loan->memory = allocate_or_raise(call, count, item_size);
    return loan->memory;
}

static const Py_buffer *borrow(struct call *call, PyObject *object, int flags) {
    struct loan *loan = new_loan(call);
    call->has_raised = !loan || PyObject_GetBuffer(object, &loan->view, flags) < 0;
    return call->has_raised ? NULL : &loan->view;
}

static struct array borrow_array(struct call *call, PyObject *object, int flags, size_t item_size) {
    const Py_buffer *view = object == Py_None ? NULL : borrow(call, object, flags);
    return view ? (struct array){view->buf, (size_t)view->len / item_size} : (struct array){0};
}

const Py_buffer *call_view(struct call *call, PyObject *object) {
    return borrow(call, object, PyBUF_RECORDS_RO);
}

struct array call_input(struct call *call, PyObject *object, size_t item_size) {
    return borrow_array(call, object, PyBUF_SIMPLE, item_size);
}

struct array call_output(struct call *call, PyObject *object, size_t item_size) {
    return borrow_array(call, object, PyBUF_WRITABLE, item_size);
}

bool call_require(struct call *call, bool condition) {
    if (!condition && !call->has_raised) {
        raise_own("Error", Py_BuildValue("(s)", "an array changed its shape or type in the call"));
        call->has_raised = true;
    }
    return !call->has_raised;
}

/* Runs Python's signal handlers now and then. One that raises, as Ctrl-C's does, stops the call. */
static bool is_interrupted(void *user) {
    struct call *call = user;
    if (call->has_raised || pk_clock_seconds() < call->next_signal_check)
        return call->has_raised;
    PyEval_RestoreThread(call->released);
    call->has_raised = PyErr_CheckSignals() < 0;
    call->released = PyEval_SaveThread();
    call->next_signal_check = pk_clock_seconds() + SECONDS_BETWEEN_SIGNAL_CHECKS;
    return call->has_raised;
}

/* Only the main thread handles signals. No other may take the GIL in mid-call: at exit Python ends
 * a daemon thread that tries to, and the library's threads are still using its stack. */
static bool is_main_thread(struct call *call) {
    PyObject *threading = PyImport_ImportModule("threading");
    PyObject *thread = threading ? PyObject_CallMethod(threading, "main_thread", NULL) : NULL;
    PyObject *ident = thread ? PyObject_GetAttrString(thread, "ident") : NULL;
    bool is_main = ident && PyLong_AsUnsignedLong(ident) == PyThread_get_thread_ident();
    Py_XDECREF(ident);
    Py_XDECREF(thread);
    Py_XDECREF(threading);
    call->has_raised = PyErr_Occurred() != NULL;
    return is_main;
}

static void *allocate_small(void *Py_UNUSED(user), size_t size) {
    return PyMem_Malloc(size);
}

static void release_small(void *Py_UNUSED(user), void *block) {
    PyMem_Free(block);
}

bool call_start(struct call *call, size_t items) {
    if (call->has_raised)
        return false;
    if (items < FEWEST_ITEMS_TO_RELEASE) {
        /* The call keeps the GIL, so it can use Python's memory, which is quicker to get. */
        pk_context_set_allocator(call->context,
                                 &(pk_allocator){allocate_small, release_small, NULL});
        return true;
    }
    if (is_main_thread(call)) {
        call->next_signal_check = pk_clock_seconds() + SECONDS_BETWEEN_SIGNAL_CHECKS;
        pk_context_set_cancel(call->context, is_interrupted, call);
    }
    if (!call->has_raised)
        call->released = PyEval_SaveThread();
    return !call->has_raised;
}

static PyObject *index_unless(size_t index, size_t none) {
    return index == none ? Py_NewRef(Py_None) : PyLong_FromSize_t(index);
}

static void raise_status(const struct call *call) {
    if (call->status == PK_NO_MEMORY) {
        PyErr_NoMemory();
        return;
    }
    raise_own("Fault",
              Py_BuildValue("(isINNN)", (int)call->status, pk_status_text(call->status),
                            pk_error_array(call->context), index_unless(call->failed_row, SIZE_MAX),
                            index_unless(pk_error_index(call->context), PK_NONE),
                            index_unless(pk_error_first_index(call->context), PK_NONE)));
}

bool call_end(struct call *call) {
    if (call->released)
        PyEval_RestoreThread(call->released);
    if (!call->has_raised && call->status != PK_OK)
        raise_status(call);
    while (call->loans) {
        struct loan *loan = call->loans;
        call->loans = loan->next;
        PyBuffer_Release(&loan->view);
        PyMem_Free(loan->memory);
        PyMem_Free(loan);
    }
    pk_context_free(call->context);
    return !call->has_raised && call->status == PK_OK;
}
