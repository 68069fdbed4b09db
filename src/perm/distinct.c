#include "perm/distinct.h"

#include "base/bitmap.h"
#include "base/cancel.h"
#include "base/context.h"

static pk_status fail_at_repeat(pk_context *context, const uint32_t *values, size_t index,
                                uint32_t value) {
    size_t first = 0;
    for (; first < index && values[first] != value; first++)
        if (pk_is_cancelled_at(context, first))
            return PK_CANCELLED;
    return pk_fail_repeated(context, index, first);
}

static pk_status add_each(pk_context *context, const uint32_t *values, size_t count, size_t bound,
                          uint64_t *seen) {
    for (size_t i = 0; i < count; i++) {
        uint32_t value = read_once(&values[i]);
        if (value >= bound)
            return pk_fail_at(context, PK_OUT_OF_RANGE, i);
        if (!pk_bitmap_add(seen, value))
            return fail_at_repeat(context, values, i, value);
        if (pk_is_cancelled_at(context, i))
            return PK_CANCELLED;
    }
    return PK_OK;
}

pk_status pk_check_distinct(pk_context *context, const uint32_t *values, size_t count,
                            size_t bound) {
    if (bound <= 64) /* one word is the whole set */
        return add_each(context, values, count, bound, &(uint64_t){0});
    uint64_t *seen = pk_bitmap_new(context, bound);
    pk_status status = seen ? add_each(context, values, count, bound, seen) : PK_NO_MEMORY;
    pk_release(context, seen);
    return status;
}

pk_status pk_name_fault(pk_context *context, const uint32_t *perm, size_t n) {
    pk_status status = pk_check_distinct(context, perm, n, n);
    return status == PK_OK ? PK_INPUT_CHANGED : status;
}
