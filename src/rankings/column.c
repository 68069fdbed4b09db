#include "rankings/column.h"

#include "rankings/loops.h"

#define SIGN_BIT (UINT64_C(1) << 63)
#define INFINITY_BITS UINT64_C(0x7ff0000000000000)

bool pk_column_is_valid(const pk_column *column, size_t n) {
    return column && (column->values || n == 0) && (uint32_t)column->type <= PK_NUMBER_UINT64;
}

/* A double's magnitude orders as an integer. Both zeros come out as the middle key. */
static uint64_t key_of(pk_number_type type, uint64_t bits) {
    if (type != PK_NUMBER_DOUBLE)
        return type == PK_NUMBER_INT64 ? bits ^ SIGN_BIT : bits;
    uint64_t negative = -(bits >> 63);
    return SIGN_BIT + (((bits & ~SIGN_BIT) ^ negative) - negative);
}

static bool is_nan(pk_number_type type, uint64_t bits) {
    return type == PK_NUMBER_DOUBLE && (bits & ~SIGN_BIT) > INFINITY_BITS;
}

struct load {
    pk_column column;
    struct keyed_items loaded;
    atomic_bool has_missing;
};

/* An item whose number is missing is marked as PK_NONE. */
static void load_range(void *shared, size_t begin, size_t end) {
    struct load *load = shared;
    const pk_column column = load->column;
    const struct keyed_items loaded = load->loaded;
    ptrdiff_t stride = column.stride != 0 ? column.stride : (ptrdiff_t)sizeof(uint64_t);
    uint64_t reversal = column.descending ? UINT64_MAX : 0;
    bool has_missing = false;
    for (size_t i = begin; i < end; i++) {
        uint64_t bits;
        memcpy(&bits, (const char *)column.values + (ptrdiff_t)i * stride, sizeof bits);
        bool is_missing = is_nan(column.type, bits) | (column.missing && column.missing[i]);
        loaded.keys[i] = key_of(column.type, bits) ^ reversal;
        loaded.items[i] = (uint32_t)i | -(uint32_t)is_missing;
        has_missing |= is_missing;
    }
    if (has_missing)
        load->has_missing = true;
}

/* Each item is written to both lists, and counted in one, which spares a branch. */
static size_t move_missing_last(const pk_context *context, struct keyed_items loaded, size_t n,
                                uint32_t *missing) {
    size_t count = 0;
    size_t i = 0;
    for (; i < n && !pk_is_cancelled_at(context, i); i++) {
        bool has_number = loaded.items[i] != PK_NONE;
        loaded.keys[count] = loaded.keys[i];
        loaded.items[count] = missing[i - count] = (uint32_t)i;
        count += has_number;
    }
    for (size_t k = 0; k < i - count && !pk_is_cancelled_at(context, k); k++)
        loaded.items[count + k] = missing[k];
    return count;
}

pk_status pk_load_column(const pk_context *context, const pk_column *column, size_t n,
                         struct keyed_items loaded, uint32_t *spare, size_t *count) {
    struct load load = {*column, loaded, false};
    if (for_column(context, n, load_range, &load) != PK_OK)
        return PK_CANCELLED;
    *count = load.has_missing ? move_missing_last(context, loaded, n, spare) : n;
    return pk_cancel_status(context);
}
