#include "key_list.h"

#include <string.h>

enum { VIEW_SIZE = 16, MOST_BYTES_IN_VIEW = 12 };

static void get_from_table(void *table, size_t first, size_t count, pk_string *keys) {
    memcpy(keys, (const pk_string *)table + first, count * sizeof *keys);
}

static size_t size_of_entries(pk_keys_layout layout, size_t count) {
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

pk_keys borrow_keys(struct call *call, PyObject *parts) {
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

static bool slice(const pk_keys *keys, size_t buffer, uint64_t begin, uint64_t end,
                  pk_string *key) {
    if (buffer >= keys->buffer_count || begin > end || end > keys->buffers[buffer].size)
        return false;
    *key = (pk_string){keys->buffers[buffer].data + begin, (size_t)(end - begin)};
    return true;
}

static bool find_key(const pk_keys *keys, size_t i, pk_string *key) {
    const char *entries = keys->entries;
    if (keys->layout == PK_KEYS_OFFSETS32) {
        uint32_t offsets[2];
        memcpy(offsets, entries + i * sizeof *offsets, sizeof offsets);
        return slice(keys, 0, offsets[0], offsets[1], key);
    }
    if (keys->layout == PK_KEYS_OFFSETS64) {
        uint64_t offsets[2];
        memcpy(offsets, entries + i * sizeof *offsets, sizeof offsets);
        return slice(keys, 0, offsets[0], offsets[1], key);
    }
    struct {
        uint32_t size, prefix, buffer, offset;
    } view;
    memcpy(&view, entries + i * VIEW_SIZE, VIEW_SIZE);
    *key = (pk_string){entries + i * VIEW_SIZE + sizeof view.size, view.size};
    return view.size <= MOST_BYTES_IN_VIEW ||
           slice(keys, view.buffer, view.offset, (uint64_t)view.offset + view.size, key);
}

bool tabulate_keys(const pk_keys *keys, pk_string *table) {
    const pk_keys list = *keys;
    for (size_t i = 0, bit = list.validity_offset; i < list.count; i++, bit++) {
        if (list.validity && !(list.validity[bit / 8] >> bit % 8 & 1))
            table[i] = NULL_KEY;
        else if (!find_key(&list, i, &table[i]))
            return false;
    }
    return true;
}
