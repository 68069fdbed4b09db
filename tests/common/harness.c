#include "common/harness.h"

void assert_numbers_equal(const uint32_t *actual, const uint32_t *expected, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (actual[i] != expected[i])
            fail_msg("entry %zu of %zu is %u, not %u", i, n, actual[i], expected[i]);
}

void *new_array(size_t count, size_t element_size) {
    void *array = calloc(max_size(count * element_size, 1), 1);
    if (!array)
        abort();
    return array;
}

uint32_t *new_numbers(size_t n) {
    return new_array(n, sizeof(uint32_t));
}

uint32_t draw_below(uint64_t *seed, size_t bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

void fill_identity(uint32_t *perm, size_t n) {
    for (size_t i = 0; i < n; i++)
        perm[i] = (uint32_t)i;
}

void fill_shuffled(uint64_t *seed, uint32_t *perm, size_t n) {
    fill_identity(perm, n);
    for (size_t i = n; i > 1; i--)
        swap(&perm[i - 1], &perm[draw_below(seed, i)]);
}

bool next_permutation(uint32_t *perm, size_t n) {
    size_t tail = n > 0 ? n - 1 : 0;
    while (tail > 0 && perm[tail - 1] > perm[tail])
        tail--;
    if (tail == 0)
        return false;
    size_t successor = n - 1;
    while (perm[successor] < perm[tail - 1])
        successor--;
    swap(&perm[tail - 1], &perm[successor]);
    for (size_t left = tail, right = n - 1; left < right; left++, right--)
        swap(&perm[left], &perm[right]);
    return true;
}

pk_context *const *every_context(void) {
    static pk_context *contexts[2 * (PK_ISA_AVX512 + 1) + 1];
    for (size_t i = 0; i < 2 * ((size_t)pk_context_isa(NULL) + 1) && !contexts[i]; i++) {
        contexts[i] = pk_context_new();
        assert_non_null(contexts[i]);
        pk_context_limit_isa(contexts[i], (pk_isa)(i / 2));
        pk_context_set_threads(contexts[i], i % 2 ? 3 : 1);
    }
    return contexts;
}
