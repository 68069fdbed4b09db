/* Reads the lists of Python objects that are all of one plain type. The Python side deals with any
 * other, and with faults. */
#include "functions.h"

#include "permkit.h"

#include <math.h>

/* Exactly an int, so no bool. */
static bool read_integer(PyObject *object, int64_t *number) {
    int overflows = 1;
    if (PyLong_CheckExact(object))
        *number = PyLong_AsLongLongAndOverflow(object, &overflows);
    return !overflows;
}

static bool read_float(PyObject *object, double *number) {
    if (!PyFloat_Check(object))
        return false;
    *number = PyFloat_AsDouble(object);
    return true;
}

/* Takes (objects, floats, out). Small calls would feel the cost of parsing them by a format. */
static PyObject *read_numbers(UNUSED_MODULE, PyObject *const *arguments, Py_ssize_t given) {
    if (given != 3)
        return PyErr_Format(PyExc_TypeError, "read_numbers() takes 3 arguments");
    PyObject *objects = arguments[0];
    bool wants_floats = arguments[1] == Py_True;
    Py_buffer out;
    if (PyObject_GetBuffer(arguments[2], &out, PyBUF_WRITABLE) < 0)
        return NULL;
    /* A list must be the caller's own, so that no other thread can change it meanwhile. */
    bool is_list = PyList_Check(objects);
    Py_ssize_t count = is_list ? PyList_Size(objects) : PyTuple_Size(objects);
    bool is_plain = out.len == count * 8;
    for (Py_ssize_t i = 0; is_plain && i < count; i++) {
        PyObject *object = is_list ? PyList_GetItem(objects, i) : PyTuple_GetItem(objects, i);
        is_plain = wants_floats ? read_float(object, (double *)out.buf + i)
                                : read_integer(object, (int64_t *)out.buf + i);
    }
    PyBuffer_Release(&out);
    return count < 0 ? NULL : PyBool_FromLong(is_plain);
}

/* Returns the key's kind: str, bytes or int; None for a null; and NULL for anything else. The bytes
 * of an integer go to `*number`. */
static PyObject *read_key(PyObject *object, pk_string *key, int64_t *number) {
    if (read_integer(object, number)) {
        *key = (pk_string){(const char *)number, sizeof *number};
        return (PyObject *)&PyLong_Type;
    }
    if (PyUnicode_Check(object)) {
        Py_ssize_t size = 0;
        const char *text = PyUnicode_AsUTF8AndSize(object, &size);
        *key = (pk_string){text, (size_t)size};
        if (!text)
            PyErr_Clear(); /* a lone surrogate, which the Python side encodes */
        return text ? (PyObject *)&PyUnicode_Type : NULL;
    }
    if (PyBytes_Check(object)) {
        *key = (pk_string){PyBytes_AsString(object), (size_t)PyBytes_Size(object)};
        return (PyObject *)&PyBytes_Type;
    }
    double value;
    *key = (pk_string){NULL, PK_NULL_KEY};
    return object == Py_None || (read_float(object, &value) && isnan(value)) ? Py_None : NULL;
}

/* Returns the kind that all keys share, nulls aside. Room for their integers follows the table. */
static PyObject *read_keys(PyObject *objects, pk_string *table, Py_ssize_t count) {
    int64_t *numbers = (int64_t *)(table + count);
    PyObject *kind = Py_None;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *own_kind = read_key(PyTuple_GetItem(objects, i), &table[i], &numbers[i]);
        if (own_kind == Py_None)
            continue;
        if (!own_kind || (kind != Py_None && kind != own_kind))
            return NULL;
        kind = own_kind;
    }
    return kind;
}

static PyObject *tabulate_objects(UNUSED_MODULE, PyObject *objects) {
    Py_ssize_t count = PyTuple_Size(objects);
    Py_ssize_t size = count * (Py_ssize_t)(sizeof(pk_string) + sizeof(int64_t));
    PyObject *table = count < 0 ? NULL : PyBytes_FromStringAndSize(NULL, size);
    if (!table)
        return NULL;
    PyObject *kind = read_keys(objects, (void *)PyBytes_AsString(table), count);
    PyObject *result = kind ? PyTuple_Pack(2, kind, table) : Py_NewRef(Py_None);
    Py_DECREF(table);
    return result;
}

PyMethodDef object_functions[] = {
    {"read_numbers", (PyCFunction)(void (*)(void))read_numbers, METH_FASTCALL, NULL},
    {"tabulate_objects", tabulate_objects, METH_O, NULL},
    {0},
};
