/* Usage: make_input KIND N SHAPE
 *
 * Writes an input that `permkit generate` has no reason to know. A SHAPE is an order: random,
 * identity, reversal or rotation; or prefix, which is random with ids that share a long prefix.
 *
 *   numbers    the permutation, one number to a line
 *   ids        the header `id`, and then one id to a line, in that order
 *   table      CSV rows of 40 bytes with those ids (longer under prefix), in identity order
 *   names      the ids without a header
 *   fastq      reads of 100 bases with those ids, in identity order
 *   fasta      the same, as records of a million bases in lines of 80
 *   periodic   a championship test of short periodic names among four of 2 MB */
#include "support/pages.h"
#include "support/random.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static void fill_order(uint32_t *order, size_t n, const char *shape) {
    bool is_reversal = strcmp(shape, "reversal") == 0;
    size_t shift = strcmp(shape, "rotation") == 0 ? n / 3 : 0;
    for (size_t i = 0; i < n; i++)
        order[i] = (uint32_t)(is_reversal ? n - 1 - i : (i + shift) % n);
    struct pk_rng rng = pk_rng_seeded(1);
    if (strcmp(shape, "random") == 0 || strcmp(shape, "prefix") == 0)
        pk_rng_shuffle(&rng, order, n);
}

static void write_ids(const uint32_t *order, size_t n, const char *header, const char *prefix) {
    fputs(header, stdout);
    for (size_t i = 0; i < n; i++)
        printf("%ss%08u\n", prefix, order[i]);
}

static void write_table(size_t n, const char *prefix) {
    struct pk_rng rng = pk_rng_seeded(2);
    puts("id,group,count,weight");
    for (size_t i = 0; i < n; i++) {
        uint32_t draw = (uint32_t)pk_rng_next(&rng);
        printf("%ss%08zu,group%04u,%u,%u.%07u\n", prefix, i, draw % 10000,
               100000000 + draw % 900000000, 1 + draw % 9, draw % 10000000);
    }
}

static void write_letters(struct pk_rng *rng, const char *letters, size_t count) {
    for (size_t i = 0, kinds = strlen(letters); i < count; i++)
        putchar_unlocked(letters[(pk_rng_next(rng) >> 32) * kinds >> 32]);
    putchar_unlocked('\n');
}

static void write_fastq(size_t n, const char *prefix) {
    enum { BASES = 100 };
    struct pk_rng rng = pk_rng_seeded(2);
    for (size_t i = 0; i < n; i++) {
        printf("@%ss%08zu length=%d\n", prefix, i, BASES);
        write_letters(&rng, "ACGT", BASES);
        puts("+");
        write_letters(&rng, "#+5:<?@ABCDEFGHI", BASES);
    }
}

static void write_fasta(size_t n, const char *prefix) {
    enum { BASES = 1000000, BASES_PER_LINE = 80 };
    struct pk_rng rng = pk_rng_seeded(2);
    for (size_t i = 0; i < n; i++) {
        printf(">%ss%08zu\n", prefix, i);
        for (size_t done = 0; done < BASES; done += BASES_PER_LINE)
            write_letters(&rng, "ACGT", BASES_PER_LINE);
    }
}

static void write_periodic(const uint32_t *order, size_t n) {
    enum { LONG_NAMES = 4, LONG_NAME = 2000000 };
    static const char *const short_names[] = {"a", "ab", "abab"};
    printf("%zu\n", n);
    for (size_t i = 0; i < n; i++) {
        if (order[i] >= LONG_NAMES) {
            puts(short_names[order[i] % COUNT_OF(short_names)]);
            continue;
        }
        for (size_t at = 0; at < LONG_NAME; at++)
            putchar(order[i] > 0 && at % 2 ? 'b' : 'a');
        puts(order[i] == 1 ? "a" : "");
    }
}

int main(int argc, char **argv) {
    size_t n = argc == 4 ? strtoull(argv[2], NULL, 10) : 0;
    uint32_t *order = n > 0 ? pk_pages_new(n, sizeof *order) : NULL;
    if (!order) {
        fputs("usage: make_input KIND N SHAPE\n", stderr);
        return EXIT_FAILURE;
    }
    fill_order(order, n, argv[3]);
    const char *prefix = strcmp(argv[3], "prefix") == 0 ? "cohort-north/sequencing-run-12/" : "";
    if (strcmp(argv[1], "table") == 0)
        write_table(n, prefix);
    else if (strcmp(argv[1], "periodic") == 0)
        write_periodic(order, n);
    else if (strcmp(argv[1], "fastq") == 0)
        write_fastq(n, prefix);
    else if (strcmp(argv[1], "fasta") == 0)
        write_fasta(n, prefix);
    else if (strcmp(argv[1], "ids") == 0)
        write_ids(order, n, "id\n", prefix);
    else if (strcmp(argv[1], "names") == 0)
        write_ids(order, n, "", prefix);
    else
        for (size_t i = 0; i < n; i++)
            printf("%u\n", order[i] + 1);
    pk_pages_free(order);
    return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
