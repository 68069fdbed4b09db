/* Every free-slot kernel, in trees of every height. The tallest hold more slots than a test could
 * decode, so only a few thousand are taken, against a sorted list of those. */
#include "common/harness.h"

#include "codes/slots.h"

enum { QUERIES = 2 * SLOT_BATCH + 5, ROOT_CHILD = 1 << 16 };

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

/* Draws the rank of query i. `taken` has the positions of those before it, in order. */
typedef uint32_t draw_rank_fn(uint64_t *seed, size_t n, size_t i, const uint32_t *taken);

/* Half the ranks are among the first or last few, where nodes fill up and counts are largest. */
static uint32_t often_near_an_end(uint64_t *seed, size_t n, size_t i, const uint32_t *taken) {
    (void)taken;
    uint32_t near_end = draw_below(seed, 70);
    return i % 2 ? draw_below(seed, n - i) : i % 4 ? near_end : (uint32_t)(n - i - 1 - near_end);
}

/* Near the start of one of the root's children, the queries just before decide which child it is.
 */
static uint32_t sometimes_near_a_child(uint64_t *seed, size_t n, size_t i, const uint32_t *taken) {
    if (i % 101 != 100)
        return draw_below(seed, n - i);
    uint32_t start = (1 + draw_below(seed, (n - 1) / ROOT_CHILD)) * ROOT_CHILD;
    uint32_t free_before = start;
    for (size_t k = 0; k < i; k++)
        free_before -= taken[k] < start;
    return (uint32_t)min_size(free_before - draw_below(seed, 2), n - i - 1);
}

static void make_queries(size_t n, draw_rank_fn *draw_rank, uint32_t *ranks, uint32_t *positions) {
    static uint32_t taken[QUERIES];
    uint64_t seed = n;
    for (size_t i = 0; i < QUERIES; i++) {
        ranks[i] = draw_rank(&seed, n, i, taken);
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

static void check_size(size_t n, draw_rank_fn *draw_rank) {
    static uint32_t ranks[QUERIES];
    static uint32_t positions[QUERIES];
    make_queries(n, draw_rank, ranks, positions);
    const struct slot_kernel *kernels[4];
    for (size_t i = list_kernels(kernels); i-- > 0;) {
        check_walk(kernels[i], TAKE_RANKS, n, ranks, positions);
        check_walk(kernels[i], TAKE_POSITIONS, n, positions, ranks);
    }
}

static void trees_of_every_height(void **state) {
    (void)state;
    for (uint32_t bits = 16; bits <= 28; bits += WIDE_BITS) {
        const size_t full = (size_t)1 << bits;
        check_size(full, often_near_an_end);
        check_size(full + 1, often_near_an_end);
        check_size(full / 8 * 3, often_near_an_end);
    }
}

static void roots_with_few_children(void **state) {
    (void)state;
    for (size_t children = 2; children <= 9; children++) {
        check_size(children * ROOT_CHILD, sometimes_near_a_child);
        check_size(children * ROOT_CHILD, often_near_an_end);
        check_size((children - 1) * ROOT_CHILD + 20, sometimes_near_a_child);
    }
}

/* Ranks from 2^31 up would show a signed comparison. */
static void the_largest_tree(void **state) {
    (void)state;
#ifdef PK_SANITIZED
    skip(); /* with its shadow, the tree would take gigabytes */
#endif
    check_size(PK_MAX_ITEMS, often_near_an_end);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_of_every_height),
        cmocka_unit_test(roots_with_few_children),
        cmocka_unit_test(the_largest_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
