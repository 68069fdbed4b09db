/* The calls on lists of keys, and those that make and read their tables. */
#include "call.h"
#include "functions.h"

#include "src/internal.h"

#include <string.h>

static void get_from_table(void *table, size_t first, size_t count, pk_string *keys) {
    memcpy(keys, (const pk_string *)table + first, count * sizeof *keys);
}

static size_t size_of_entries(pk_keys_layout layout, size_t count) {
    enum { VIEW_SIZE = 16 };
    switch (layout) {
    case PK_KEYS_OFFSETS32:
        return (count + 1) * sizeof(uint32_t);
    case PK_KEYS_OFFSETS64:
        return (count + 1) * sizeof(uint64_t);
    case PK_KEYS_ARROW_VIEWS:
        return count * VIEW_SIZE;
    default:
        return count * sizeof(pk_string);
    }
}

static const pk_string *borrow_buffers(struct call *call, PyObject *objects, size_t count) {
    pk_string *buffers = call_allocate(call, count, sizeof *buffers);
    for (size_t i = 0; buffers && i < count; i++) {
        struct array bytes = call_input(call, PyTuple_GetItem(objects, (Py_ssize_t)i), 1);
        buffers[i] = (pk_string){bytes.data, bytes.count};
    }
    return buffers;
}

/* `parts` are those of a KeyList in permkit/_key_list.py: (layout, count, entries, buffers,
 * validity, validity_offset). PK_KEYS_CALLBACK stands for a table: an array of pk_string that may
 * hold null keys. */
static pk_keys borrow_keys(struct call *call, PyObject *parts) {
    int layout;
    Py_ssize_t count, validity_offset;
    PyObject *entries_object, *buffers, *validity_object;
    if (call->has_raised ||
        !PyArg_ParseTuple(parts, "inOO!On", &layout, &count, &entries_object, &PyTuple_Type,
                          &buffers, &validity_object, &validity_offset)) {
        call->has_raised = true;
        return (pk_keys){0};
    }
    struct array entries = call_input(call, entries_object, 1);
    struct array validity = call_input(call, validity_object, 1);
    pk_keys keys = {.layout = (pk_keys_layout)layout,
                    .count = (size_t)count,
                    .validity = validity.data,
                    .validity_offset = (size_t)validity_offset};
    call_require(call, entries.count >= size_of_entries(keys.layout, keys.count));
    call_require(call, !validity.data || validity.count * 8 >= keys.validity_offset + keys.count);
    if (keys.layout == PK_KEYS_CALLBACK) {
        keys.get = get_from_table;
        keys.user = entries.data;
    } else {
        keys.entries = entries.data;
        keys.buffer_count = (size_t)PyTuple_Size(buffers);
        keys.buffers = borrow_buffers(call, buffers, keys.buffer_count);
    }
    return keys;
}

static PyObject *match(UNUSED_MODULE, PyObject *arguments) {
    int duplicates, allow_missing, allow_extra;
    PyObject *ref_parts, *data_parts, *positions_object, *threads;
    if (!PyArg_ParseTuple(arguments, "OOippOO", &ref_parts, &data_parts, &duplicates,
                          &allow_missing, &allow_extra, &positions_object, &threads))
        return NULL;
    struct call call = call_begin(threads);
    pk_keys ref = borrow_keys(&call, ref_parts);
    pk_keys data = borrow_keys(&call, data_parts);
    struct array positions = call_output(&call, positions_object, sizeof(uint32_t));
    call_require(&call, positions.count == ref.count);
    pk_match_policy policy = {.duplicates = (pk_duplicates)duplicates,
                              .allow_missing = allow_missing,
                              .allow_extra = allow_extra};
    pk_match_result result = {.positions = positions.data};
    if (call_start(&call, ref.count + data.count))
        call.status = pk_match_keys(call.context, &ref, &data, &policy, &result);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *concat_order(UNUSED_MODULE, PyObject *arguments) {
    int largest;
    PyObject *table_object, *out, *threads;
    if (!PyArg_ParseTuple(arguments, "OpOO", &table_object, &largest, &out, &threads))
        return NULL;
    struct call call = call_begin(threads);
    struct array table = call_input(&call, table_object, sizeof(pk_string));
    struct array order = call_output(&call, out, sizeof(uint32_t));
    call_require(&call, order.count == table.count);
    const pk_string *strings = table.data;
    size_t bytes = 0;
    for (size_t i = 0; i < table.count; i++) {
        if (strings[i].size == PK_NULL_KEY)
            return call_end(&call) ? PyLong_FromSize_t(i) : NULL;
        bytes += strings[i].size;
    }
    if (call_start(&call, table.count + bytes))
        call.status = pk_concat_order(call.context, strings, table.count,
                                      largest ? PK_CONCAT_LARGEST : PK_CONCAT_SMALLEST, order.data);
    return call_end(&call) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *tabulate(UNUSED_MODULE, PyObject *arguments) {
    PyObject *parts, *out;
    if (!PyArg_ParseTuple(arguments, "OO", &parts, &out))
        return NULL;
    struct call call = call_begin(Py_None);
    pk_keys keys = borrow_keys(&call, parts);
    struct array table = call_output(&call, out, sizeof(pk_string));
    call_require(&call, keys.layout < PK_KEYS_CALLBACK && table.count == keys.count);
    bool is_sound = call_start(&call, keys.count) && pk_get_all_keys(&keys, table.data);
    return call_end(&call) ? PyBool_FromLong(is_sound) : NULL;
}

static PyObject *read_table(UNUSED_MODULE, PyObject *table_object) {
    struct call call = call_begin(Py_None);
    struct array table = call_input(&call, table_object, sizeof(pk_string));
    const pk_string *keys = table.data;
    PyObject *list = call.has_raised ? NULL : PyList_New((Py_ssize_t)table.count);
    for (size_t i = 0; list && i < table.count; i++) {
        PyObject *key = keys[i].size == PK_NULL_KEY
                            ? Py_NewRef(Py_None)
                            : PyBytes_FromStringAndSize(keys[i].data, (Py_ssize_t)keys[i].size);
        if (key)
            PyList_SetItem(list, (Py_ssize_t)i, key);
        else
            Py_CLEAR(list);
    }
    call_end(&call);
    return list;
}

PyMethodDef key_functions[] = {
    {"match", match, METH_VARARGS, NULL},
    {"concat_order", concat_order, METH_VARARGS, NULL},
    {"tabulate", tabulate, METH_VARARGS, NULL},
    {"read_table", read_table, METH_O, NULL},
    {0},
};
