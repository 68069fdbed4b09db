/* Every free-slot kernel, in trees of every height. The tallest hold more slots than a test could
 * decode, so only a few thousand are taken, against a sorted list of those. */
#include "common/harness.h"

#include "codes/slots.h"

enum { QUERIES = 2 * SLOT_BATCH + 5 };

static size_t list_kernels(const struct slot_kernel *kernels[static 4]) {
    size_t count = 0;
    kernels[count++] = &pk_slot_kernel_portable;
#ifdef PK_X86_64
    if (pk_context_isa(NULL) >= PK_ISA_AVX2) {
        kernels[count++] = &pk_slot_kernel_avx2;
        kernels[count++] = &pk_slot_kernel_avx2_without_pdep;
    }
    if (pk_context_isa(NULL) >= PK_ISA_AVX512)
        kernels[count++] = &pk_slot_kernel_avx512;
#endif
    return count;
}

/* Half the ranks are among the first or last few, where nodes fill up and counts are largest. */
static void make_queries(size_t n, uint32_t *ranks, uint32_t *positions) {
    static uint32_t taken[QUERIES];
    uint64_t seed = n;
    for (size_t i = 0; i < QUERIES; i++) {
        uint32_t near_end = draw_below(&seed, 70);
        ranks[i] = i % 2   ? draw_below(&seed, n - i)
                   : i % 4 ? near_end
                           : (uint32_t)(n - i - 1 - near_end);
        size_t below = 0;
        while (below < i && taken[below] <= ranks[i] + below)
            below++;
        memmove(taken + below + 1, taken + below, (i - below) * sizeof *taken);
        taken[below] = positions[i] = ranks[i] + (uint32_t)below;
    }
}

enum walk { TAKE_RANKS, TAKE_POSITIONS };

static void check_walk(const struct slot_kernel *kernel, enum walk walk, size_t n,
                       const uint32_t *in, const uint32_t *expected) {
    static uint32_t out[QUERIES];
    memcpy(out, in, sizeof out);
    struct slot_tree tree;
    assert_true(pk_slot_tree_init(NULL, &tree, n));
    for (size_t at = 0; at < QUERIES; at += SLOT_BATCH) {
        size_t count = min_size(SLOT_BATCH, QUERIES - at);
        if (walk == TAKE_RANKS)
            kernel->take_ranks(&tree, out + at, count);
        else
            kernel->take_positions(&tree, in + at, count, out + at);
    }
    pk_slot_tree_free(NULL, &tree);
    assert_numbers_equal(out, expected, QUERIES);
}

static void check_size(size_t n) {
    static uint32_t ranks[QUERIES];
    static uint32_t positions[QUERIES];
    make_queries(n, ranks, positions);
    const struct slot_kernel *kernels[4];
    for (size_t i = list_kernels(kernels); i-- > 0;) {
        check_walk(kernels[i], TAKE_RANKS, n, ranks, positions);
        check_walk(kernels[i], TAKE_POSITIONS, n, positions, ranks);
    }
}

static void trees_of_every_height(void **state) {
    (void)state;
    for (size_t full = 1 << 16; full <= 1 << 28; full <<= WIDE_BITS) {
        check_size(full);
        check_size(full + 1);
        check_size(full / 8 * 3);
    }
}

/* Ranks from 2^31 up would show a signed comparison. */
static void the_largest_tree(void **state) {
    (void)state;
#ifdef PK_SANITIZED
    skip(); /* with its shadow, the tree would take gigabytes */
#endif
    check_size(PK_MAX_ITEMS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_of_every_height),
        cmocka_unit_test(the_largest_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
