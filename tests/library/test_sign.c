/* Each instruction set signs keys as the portable code does. One list may be signed in both ways,
 * so they must agree to the bit. */
#include "common/harness.h"

#include "match/sign.h"

#ifndef PK_SYSTEM_WINDOWS
#include <sys/mman.h>
#include <unistd.h>
#endif

enum { MOST_KEYS = 40, FIRST = LARGEST_BLOCK - MOST_KEYS };

/* One key in `odd_one_in` has any size, no bytes, or bytes that could pass for a kind. The bytes
 * have a block of exactly their size, so that the sanitizers see a load that leaves it. */
static pk_string draw_key(uint64_t *seed, size_t longest, size_t odd_one_in) {
    bool is_odd = draw_below(seed, odd_one_in) == 0;
    size_t size = is_odd ? draw_below(seed, LONGEST_EXACT_KEY + 3)
                         : longest - draw_below(seed, longest - SHORTEST_USUAL_KEY + 1);
    if (is_odd && draw_below(seed, 8) == 0)
        return (pk_string){NULL, size % 2 ? size : PK_NULL_KEY};
    char *bytes = new_array(size, 1);
    for (size_t at = 0; at < size; at++)
        bytes[at] =
            (char)(is_odd ? draw_below(seed, KINDS + 1) : KINDS + draw_below(seed, 256 - KINDS));
    return (pk_string){bytes, size};
}

static struct signing sign(const struct matching *job, size_t round, const pk_string *keys,
                           size_t count) {
    uint32_t part_sizes[MOST_ROUNDS * MOST_PARTS] = {0};
    struct signing block = {.job = job,
                            .first_part = round * job->parts,
                            .keys = new_array(count, sizeof *block.keys),
                            .part_sizes = part_sizes};
    pk_sign_keys(&block, keys, FIRST, count / 3);
    pk_sign_keys(&block, keys + count / 3, FIRST + count / 3, count - count / 3);
    for (size_t i = 0; i < block.count; i++)
        part_sizes[block.keys[i].part]--;
    assert_memory_equal(part_sizes + block.first_part, (uint32_t[COUNT_OF(part_sizes)]){0},
                        job->parts * sizeof *part_sizes);
    block.part_sizes = NULL;
    return block;
}

static void check_keys(struct matching *job, size_t round, const pk_string *keys, size_t count) {
    job->isa = PK_ISA_PORTABLE;
    struct signing expected = sign(job, round, keys, count);
    while (job->isa < pk_context_isa(NULL)) {
        job->isa++;
        struct signing got = sign(job, round, keys, count);
        assert_int_equal(got.count, expected.count);
        assert_memory_equal(got.keys, expected.keys, got.count * sizeof *got.keys);
        assert_int_equal(got.has_hashed_keys, expected.has_hashed_keys);
        assert_int_equal(got.has_invalid_key, expected.has_invalid_key);
        free(got.keys);
    }
    free(expected.keys);
}

static void vectors_and_words_sign_alike(void **state) {
    (void)state;
    if (pk_context_isa(NULL) == PK_ISA_PORTABLE)
        skip();
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 20000; trial++) {
        struct matching job = {.hashing = pk_fresh_hashing(false),
                               .part_bits = 1 + trial % 11,
                               .rounds = 1 + trial % 2};
        job.parts = ((size_t)1 << job.part_bits) / job.rounds;
        pk_string keys[MOST_KEYS];
        size_t count = draw_below(&seed, MOST_KEYS + 1);
        for (size_t i = 0; i < count; i++)
            keys[i] = draw_key(&seed, longest_exact_key(&job), trial % 3 ? 10 : 1000);
        check_keys(&job, draw_below(&seed, job.rounds), keys, count);
        for (size_t i = 0; i < count; i++)
            free((void *)keys[i].data);
    }
}

/* The sanitizers do not see a masked load. */
static void keys_may_end_where_memory_does(void **state) {
    (void)state;
#ifdef PK_SYSTEM_WINDOWS
    skip();
#else
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    memset(pages, 'k', page);
    for (size_t size = 1; size <= LONGEST_EXACT_KEY; size++) {
        struct matching job = {.hashing = pk_fresh_hashing(false), .part_bits = 10, .rounds = 1};
        job.parts = (size_t)1 << job.part_bits;
        pk_string keys[MOST_KEYS];
        for (size_t i = 0; i < MOST_KEYS; i++)
            keys[i] = (pk_string){pages + page - size, size};
        check_keys(&job, 0, keys, MOST_KEYS);
    }
    munmap(pages, 2 * page);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_and_words_sign_alike),
        cmocka_unit_test(keys_may_end_where_memory_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
