/* Tests of `inversions`. Each entry can be chosen without regard to the others. */
#include "problems/inversions/inversions.h"

#include "text/decimal.h"

/* Chooses an entry from 0 to `most`. */
typedef uint32_t entry_fn(struct generation *job, uint32_t most);

static bool write_table(struct generation *job, entry_fn *choose, uint32_t per_line) {
    for (uint32_t done = 1; done <= job->n && !job->output->error; done++) {
        char text[LONGEST_DECIMAL + 1];
        char *end = format_decimal(text, choose(job, job->n - done));
        *end++ = done == job->n || done % per_line == 0 ? '\n' : ' ';
        output_bytes(job->output, text, (size_t)(end - text));
    }
    return true;
}

static uint32_t any_entry(struct generation *job, uint32_t most) {
    return draw_between(&job->rng, 0, most);
}

static uint32_t least_entry(struct generation *job, uint32_t most) {
    (void)job;
    (void)most;
    return 0;
}

static uint32_t greatest_entry(struct generation *job, uint32_t most) {
    (void)job;
    return most;
}

static uint32_t rotation_entry(struct generation *job, uint32_t most) {
    return most == job->n - 1 ? most : 0;
}

static uint32_t middle_entry(struct generation *job, uint32_t most) {
    (void)job;
    return most / 2;
}

static uint32_t zigzag_entry(struct generation *job, uint32_t most) {
    return (job->n - most) % 2 ? 0 : most;
}

/* Entries are at their greatest until they add up to the greatest power of two that they can. */
static uint32_t round_sum_entry(struct generation *job, uint32_t most) {
    const uint64_t greatest_sum = (uint64_t)job->n * (job->n - 1) / 2;
    const uint64_t so_far = greatest_sum - (uint64_t)most * (most + 1) / 2;
    uint64_t sum = greatest_sum;
    while (sum & (sum - 1))
        sum &= sum - 1;
    const uint64_t lacking = so_far < sum ? sum - so_far : 0;
    return lacking < most ? (uint32_t)lacking : most;
}

static bool write_random(struct generation *job) {
    return write_table(job, any_entry, job->n);
}

static bool write_identity(struct generation *job) {
    return write_table(job, least_entry, job->n);
}

static bool write_reversal(struct generation *job) {
    return write_table(job, greatest_entry, job->n);
}

static bool write_rotation(struct generation *job) {
    return write_table(job, rotation_entry, job->n);
}

static bool write_middle(struct generation *job) {
    return write_table(job, middle_entry, job->n);
}

static bool write_lines(struct generation *job) {
    return write_table(job, any_entry, 3);
}

static bool write_column(struct generation *job) {
    return write_table(job, any_entry, 1);
}

static bool write_zigzag(struct generation *job) {
    return write_table(job, zigzag_entry, job->n);
}

static bool write_round_sum(struct generation *job) {
    return write_table(job, round_sum_entry, job->n);
}

const struct shape inversions_shapes[] = {
    {"random", "A uniformly random permutation. Breaks printing the inverse, and not its table.",
     .write = write_random},
    {"identity", "All zeros. Slow for a search that starts from the left each time.",
     .write = write_identity},
    {"reversal", "Every entry at its greatest. Finds off-by-one errors at the far end.",
     .write = write_reversal},
    {"rotation", "2 3 ... N 1, whose table is far from its inverse's. Breaks printing the input.",
     .write = write_rotation},
    {"middle", "Each value takes the middle free place. Slow for a list walked from either end.",
     .write = write_middle},
    {"lines", "As random, three entries to a line. Breaks a solution that reads one line.",
     .write = write_lines},
    {"column", "As random, one entry to a line. Breaks taking the first line for a count.",
     .write = write_column},
    {"zigzag",
     "The first and last free place in turn. Slow for a search from the last place taken.",
     .write = write_zigzag},
    {"round-sum",
     "Entries that add up to a power of two. Breaks a sum in 32 bits, which ends as 0.",
     .write = write_round_sum},
    {0},
};

/* The awkward sizes are primes, and powers of two and squares with their neighbours. */
const struct planned_test inversions_suite[] = {
    {.example = "2 0 1 1 0\n", .size = 5},
    {.example = "5 0 1 3 2 1 0\n", .size = 7},
    TEST("identity", 1),
    TEST("identity", 2),
    TEST("reversal", 2),
    TEST("identity", 3),
    TEST("reversal", 3),
    TEST("rotation", 3),
    TEST("middle", 3),
    TEST("reversal", 4),
    TEST("middle", 5),
    TEST("lines", 6),
    TEST("column", 7),
    TEST("random", 8),
    TEST("reversal", 9),
    TEST("random", 12),
    TEST("rotation", 17),
    TEST("lines", 31),
    TEST("random", 64),
    TEST("reversal", 65),
    TEST("random", 100),
    TEST("middle", 257),
    TEST("column", 1000),
    TEST("random", 1025),
    TEST("lines", 4095),
    TEST("random", 10007),
    TEST("reversal", 32769),
    TEST("random", 65537),
    TEST("random", 100003),
    TEST("reversal", 131072),
    TEST("random", 131073),
    TEST("random", 196608),
    TEST("lines", 261121),
    TEST("random", 262143),
    TEST("reversal", 262143),
    TEST("random", 262144),
    TEST("identity", 262144),
    TEST("reversal", 262144),
    TEST("rotation", 262144),
    TEST("middle", 262144),
    TEST("lines", 262144),
    TEST("column", 262144),
    TEST("zigzag", 262144),
    TEST("round-sum", 262144),
    {0},
};
