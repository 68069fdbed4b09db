/* Tests of `inversions`. Each entry can be chosen without regard to the others. */
#include "problems/shapes.h"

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

const struct shape inversions_shapes[] = {
    {"random", "A uniformly random permutation.", write_random},
    {"identity", "All zeros. Slow for a search that starts from the left each time.",
     write_identity},
    {"reversal", "Every entry at its greatest. Finds off-by-one errors at the far end.",
     write_reversal},
    {"rotation", "2 3 ... N 1, whose table is far from its inverse's.", write_rotation},
    {"middle", "Each value takes the middle free place. Slow for a list walked from either end.",
     write_middle},
    {"lines", "As random, three entries to a line. Breaks a solution that reads one line.",
     write_lines},
    {"column", "As random, one entry to a line. Breaks taking the first line for a count.",
     write_column},
    {"zigzag",
     "The first and last free place in turn. Slow for a search from the last place taken.",
     write_zigzag},
    {0},
};
