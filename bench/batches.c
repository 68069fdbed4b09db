/* Usage: batches ROWS ROUNDS
 *
 * Counts the inversions of random rows of 10 items. For every round it prints "LOOPS ONE ALL" in
 * seconds: two plain loops that check nothing, and pk_for_rows() on one thread and on all. */
#include "clock.h"
#include "permkit.h"
#include "support/pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct batch {
    uint32_t *perms;
    size_t count, n;
    uint64_t *inversions, *expected;
};

static double time_loops(const struct batch *batch) {
    double started = seconds_now();
    size_t n = batch->n;
    for (size_t row = 0; row < batch->count; row++) {
        const uint32_t *perm = batch->perms + row * n;
        uint32_t inversions = 0;
        for (size_t i = 0; i < n; i++)
            for (size_t j = i + 1; j < n; j++)
                inversions += perm[i] > perm[j];
        batch->expected[row] = inversions;
    }
    return seconds_now() - started;
}

static pk_status count_row(pk_context *context, size_t row, void *user) {
    const struct batch *batch = user;
    return pk_count_inversions(context, batch->perms + row * batch->n, batch->n,
                               &batch->inversions[row]);
}

static bool time_library(pk_context *context, uint32_t threads, struct batch *batch) {
    size_t size = batch->count * sizeof *batch->inversions;
    memset(batch->inversions, 0, size);
    pk_context_set_threads(context, threads);
    double started = seconds_now();
    pk_status status = pk_for_rows(context, batch->count, batch->n, count_row, batch, NULL);
    printf(" %f", seconds_now() - started);
    return status == PK_OK && memcmp(batch->inversions, batch->expected, size) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: batches ROWS ROUNDS\n", stderr);
        return EXIT_FAILURE;
    }
    /* Like the library, the loops learn the size only as they run. */
    volatile size_t n = 10;
    struct batch batch = {.count = strtoull(argv[1], NULL, 10), .n = n};
    batch.perms = pk_pages_new(batch.count, batch.n * sizeof *batch.perms);
    batch.inversions = pk_pages_new(batch.count, sizeof *batch.inversions);
    batch.expected = pk_pages_new(batch.count, sizeof *batch.expected);
    pk_context *context = pk_context_new();
    bool ok = batch.perms && batch.inversions && batch.expected && context;
    for (size_t row = 0; ok && row < batch.count; row++)
        ok = pk_random(context, batch.n, row, batch.perms + row * batch.n) == PK_OK;
    for (size_t rounds = strtoull(argv[2], NULL, 10); ok && rounds > 0; rounds--) {
        printf("%f", time_loops(&batch));
        ok = time_library(context, 1, &batch) && time_library(context, 0, &batch);
        putchar('\n');
    }
    pk_context_free(context);
    pk_pages_free(batch.perms);
    pk_pages_free(batch.inversions);
    pk_pages_free(batch.expected);
    if (!ok)
        fputs("batches: the counts could not be made, or differ\n", stderr);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
