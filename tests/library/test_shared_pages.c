/* Blocks of the shared pages, taken and given back in a random order. */
#include "common/harness.h"

#include "support/shared_pages.h"

struct block {
    uint8_t *bytes;
    size_t size;
};

static void assert_filled(struct block block, uint8_t byte) {
    assert_int_equal(block.bytes[0], byte);
    assert_int_equal(memcmp(block.bytes, block.bytes + 1, block.size - 1), 0);
}

static void blocks_come_zeroed_and_never_overlap(void **state) {
    (void)state;
    enum { BLOCKS = 12, TURNS = 1000 };
    struct shared_pages *shared = pk_process_pages();
    struct block blocks[BLOCKS] = {0};
    size_t taken = 0;
    uint64_t seed = 1;
    for (size_t turn = 0; turn < TURNS; turn++) {
        pk_shared_pages_prepare(shared, 2); /* must leave the blocks in use alone */
        uint8_t index = (uint8_t)draw_below(&seed, BLOCKS);
        struct block *block = &blocks[index];
        if (block->bytes) {
            assert_filled(*block, index + 1);
            assert_true(pk_shared_pages_give_back(shared, block->bytes));
        }
        block->size = draw_below(&seed, 3 << 20) >> turn % 7;
        block->bytes = pk_shared_pages_take(shared, block->size);
        if (!block->bytes)
            continue;
        taken++;
        assert_int_equal((uintptr_t)block->bytes % CACHE_LINE, 0);
        assert_filled(*block, 0);
        memset(block->bytes, index + 1, block->size);
    }
    assert_in_range(taken, TURNS / 2, TURNS - 1);
    assert_false(pk_shared_pages_give_back(shared, blocks));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_come_zeroed_and_never_overlap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
