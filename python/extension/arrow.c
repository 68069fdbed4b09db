/* Opens the capsules of the Arrow C data interface, and describes their contents to Python. */
#include "functions.h"

#include <stdbool.h>
#include <stdint.h>

/* These three layouts are fixed by Arrow's specification. */
struct ArrowSchema {
    const char *format, *name, *metadata;
    int64_t flags, n_children;
    struct ArrowSchema **children, *dictionary;
    void (*release)(struct ArrowSchema *schema);
    void *private_data;
};

struct ArrowArray {
    int64_t length, null_count, offset, n_buffers, n_children;
    void **buffers;
    struct ArrowArray **children, *dictionary;
    void (*release)(struct ArrowArray *array);
    void *private_data;
};

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *stream, struct ArrowSchema *out);
    int (*get_next)(struct ArrowArrayStream *stream, struct ArrowArray *out);
    const char *(*get_last_error)(struct ArrowArrayStream *stream);
    void (*release)(struct ArrowArrayStream *stream);
    void *private_data;
};

static PyObject *addresses_of(const struct ArrowArray *array) {
    PyObject *list = PyList_New((Py_ssize_t)array->n_buffers);
    for (Py_ssize_t i = 0; list && i < array->n_buffers; i++) {
        PyObject *address = PyLong_FromVoidPtr(array->buffers[i]);
        if (address)
            PyList_SetItem(list, i, address);
        else
            Py_CLEAR(list);
    }
    return list;
}

/* Recurses as deep as the producer has nested its dictionaries, which is once in practice. */
static PyObject *describe(const struct ArrowSchema *schema, const struct ArrowArray *array,
                          PyObject *owner) {
    bool has_dictionary = schema->dictionary && array->dictionary;
    return Py_BuildValue("sLLLNNO", schema->format, (long long)array->length,
                         (long long)array->offset, (long long)array->null_count,
                         addresses_of(array),
                         has_dictionary ? describe(schema->dictionary, array->dictionary, owner)
                                        : Py_NewRef(Py_None),
                         owner);
}

static PyObject *open_array(UNUSED_MODULE, PyObject *arguments) {
    PyObject *schema_capsule, *array_capsule;
    if (!PyArg_ParseTuple(arguments, "OO", &schema_capsule, &array_capsule))
        return NULL;
    const struct ArrowSchema *schema = PyCapsule_GetPointer(schema_capsule, "arrow_schema");
    const struct ArrowArray *array =
        schema ? PyCapsule_GetPointer(array_capsule, "arrow_array") : NULL;
    if (!array)
        return NULL;
    if (!schema->release || !array->release)
        return PyErr_Format(PyExc_ValueError, "the Arrow array has been released");
    return describe(schema, array, array_capsule);
}

static void free_array(PyObject *capsule) {
    struct ArrowArray *array = PyCapsule_GetPointer(capsule, "arrow_array");
    if (array->release)
        array->release(array);
    PyMem_Free(array);
}

static PyObject *raise_stream_error(struct ArrowArrayStream *stream) {
    const char *reason = stream->get_last_error(stream);
    return PyErr_Format(PyExc_OSError, "the Arrow stream failed: %s",
                        reason ? reason : "it gave no reason");
}

/* None at the end of the stream. */
static PyObject *next_chunk(struct ArrowArrayStream *stream, const struct ArrowSchema *schema) {
    struct ArrowArray *array = PyMem_Calloc(1, sizeof *array);
    PyObject *owner = array ? PyCapsule_New(array, "arrow_array", free_array) : NULL;
    if (!owner) {
        PyMem_Free(array);
        return PyErr_NoMemory();
    }
    PyObject *chunk = stream->get_next(stream, array) != 0 ? raise_stream_error(stream)
                      : array->release                     ? describe(schema, array, owner)
                                                           : Py_NewRef(Py_None);
    Py_DECREF(owner);
    return chunk;
}

static PyObject *open_stream(UNUSED_MODULE, PyObject *capsule) {
    struct ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    struct ArrowSchema schema;
    if (!stream)
        return NULL;
    if (!stream->release)
        return PyErr_Format(PyExc_ValueError, "the Arrow stream has been released");
    if (stream->get_schema(stream, &schema) != 0)
        return raise_stream_error(stream);
    PyObject *chunks = PyList_New(0);
    for (bool has_ended = false; chunks && !has_ended;) {
        PyObject *chunk = next_chunk(stream, &schema);
        has_ended = chunk == Py_None;
        if (!chunk || (!has_ended && PyList_Append(chunks, chunk) < 0))
            Py_CLEAR(chunks);
        Py_XDECREF(chunk);
    }
    schema.release(&schema);
    return chunks;
}

PyMethodDef arrow_functions[] = {
    {"open_arrow_array", open_array, METH_VARARGS, NULL},
    {"open_arrow_stream", open_stream, METH_O, NULL},
    {0},
};
