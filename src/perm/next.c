#include "permkit.h"

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t value = *a;
    *a = *b;
    *b = value;
}

/* The longest descending tail is in its last order. So the value before it gives way to the next
 * larger one from the tail, which then starts again in ascending order. */
pk_status pk_next_permutation(pk_context *context, uint32_t *perm, size_t n, bool *was_last) {
    pk_status status = pk_validate(context, perm, n);
    if (status != PK_OK)
        return status;
    if (!was_last)
        return PK_INVALID_ARGUMENT;
    size_t tail = n > 0 ? n - 1 : 0;
    while (tail > 0 && perm[tail - 1] > perm[tail])
        tail--;
    *was_last = tail == 0;
    if (tail > 0) {
        size_t larger = n - 1;
        while (larger > tail && perm[larger] < perm[tail - 1])
            larger--;
        swap(&perm[tail - 1], &perm[larger]);
    }
    for (size_t end = n; tail + 1 < end;)
        swap(&perm[tail++], &perm[--end]);
    return PK_OK;
}
