/* Opens the capsules of the Arrow C data interface, and describes their contents to Python. */
#include "functions.h"

#include <stdint.h>
#include <string.h>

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

enum { ARROW_FLAG_DICTIONARY_ORDERED = 1 };

/* Stands in for the array of a stream that has none, so that its type is still described. */
static const struct ArrowArray no_array;

/* Takes over the reference to the item. If there is none, or no room for it, the list goes too. */
static void append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0)
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

static PyObject *addresses_of(const struct ArrowArray *array) {
    PyObject *list = PyList_New(0);
    for (int64_t i = 0; list && i < array->n_buffers; i++)
        append(&list, PyLong_FromVoidPtr(array->buffers[i]));
    return list;
}

static int32_t next_int32(const char **cursor) {
    int32_t number;
    memcpy(&number, *cursor, sizeof number);
    *cursor += sizeof number;
    return number;
}

/* Metadata is a count of pairs, and then each key and each value behind its size. */
static PyObject *keys_and_values(const char *metadata) {
    PyObject *list = PyList_New(0);
    int64_t count = metadata ? 2 * (int64_t)next_int32(&metadata) : 0;
    for (int64_t i = 0; list && i < count; i++) {
        int32_t size = next_int32(&metadata);
        append(&list, PyBytes_FromStringAndSize(metadata, size));
        metadata += size;
    }
    return list;
}

/* Recurses as deep as the producer has nested its types. */
static PyObject *describe(const struct ArrowSchema *schema, const struct ArrowArray *array,
                          PyObject *owner) {
    PyObject *children = PyList_New(0);
    for (int64_t i = 0; children && i < schema->n_children; i++)
        append(&children, describe(schema->children[i],
                                   i < array->n_children ? array->children[i] : &no_array, owner));
    if (children && schema->dictionary)
        append(&children, describe(schema->dictionary,
                                   array->dictionary ? array->dictionary : &no_array, owner));
    if (!children)
        return NULL;
    return Py_BuildValue("szNNLLLNNO", schema->format, schema->name,
                         keys_and_values(schema->metadata),
                         PyBool_FromLong(schema->flags & ARROW_FLAG_DICTIONARY_ORDERED),
                         (long long)array->length, (long long)array->offset,
                         (long long)array->null_count, addresses_of(array), children, owner);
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
    while (chunks) {
        PyObject *chunk = next_chunk(stream, &schema);
        if (chunk == Py_None) {
            Py_DECREF(chunk);
            break;
        }
        append(&chunks, chunk);
    }
    if (chunks && PyList_Size(chunks) == 0)
        append(&chunks, describe(&schema, &no_array, Py_None));
    schema.release(&schema);
    return chunks;
}

PyMethodDef arrow_functions[] = {
    {"open_arrow_array", open_array, METH_VARARGS, NULL},
    {"open_arrow_stream", open_stream, METH_O, NULL},
    {0},
};
