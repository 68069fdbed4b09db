#include "concat/repetition.h"

static uint64_t key_of(const char *bytes) {
    return __builtin_bswap64(load64(bytes));
}

/* The string's bytes from some place on, and then its repetition from the start. */
uint64_t pk_key_at_depth(pk_string string, uint64_t depth) {
    size_t at = (size_t)(depth < string.size ? depth : depth % string.size);
    size_t before_wrap = string.size - at;
    if (before_wrap >= KEY_BYTES)
        return key_of(string.data + at);
    if (string.size < KEY_BYTES) {
        uint64_t key = leading_key(string);
        return key << 8 * at | key >> 8 * before_wrap; /* where these overlap, they agree */
    }
    return key_of(string.data + string.size - KEY_BYTES) << 8 * (KEY_BYTES - before_wrap) |
           key_of(string.data) >> 8 * before_wrap;
}

/* Compares shorter + longer with longer + shorter, in the three stretches where neither changes
 * from one string to the other. */
static int compare_joined(pk_string shorter, pk_string longer) {
    size_t overhang = longer.size - shorter.size;
    int order = memcmp(shorter.data, longer.data, shorter.size);
    if (order != 0 || overhang == 0)
        return order;
    order = memcmp(longer.data, longer.data + shorter.size, overhang);
    return order != 0 ? order : memcmp(longer.data + overhang, shorter.data, shorter.size);
}

int pk_compare_repetitions(pk_string a, pk_string b) {
    int order = a.size <= b.size ? compare_joined(a, b) : compare_joined(b, a);
    int sign = (order > 0) - (order < 0);
    return a.size <= b.size ? sign : -sign;
}
