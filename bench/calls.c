/* Usage: calls N CALL CONTESTANT...
 *
 * Times one library call on random input of N items, and prints the nanoseconds of a call for each
 * contestant, on one line for each round. A contestant is LIBRARY,THREADS,ISA: the path of a shared
 * libpermkit, and its settings; a bare path gets a NULL context. The contestant `loop` counts
 * inversions with two plain loops. */
#include "clock.h"
#include "permkit.h"
#include "support/bits.h"
#include "support/pages.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CONTESTANTS = 8,
    LEAST_ROUNDS = 8,
    ITEMS_PER_ROUND = 1 << 16, /* more rows than a branch predictor can learn */
};

static const double SECONDS_PER_RACE = 0.04;

/* Each array has `count` rows; the ranks have `words` words, and the others n items. */
struct rows {
    size_t count, n, words;
    uint32_t *perms, *codes, *out, *more_out;
    uint64_t *ranks;
};

struct contestant {
    void *function;
    pk_context *context;
};

/* The contestant's function, with the type of `model`. */
#define AS(model) (__extension__(__typeof__(&(model))) who.function)

static pk_status count_with_two_loops(pk_context *context, const uint32_t *perm, size_t n,
                                      uint64_t *inversions) {
    (void)context;
    uint32_t count = 0;
    for (size_t i = 0; i < n; i++)
        for (size_t j = i + 1; j < n; j++)
            count += perm[i] > perm[j];
    *inversions = count;
    return PK_OK;
}

enum shape {
    OF_PERM,
    OF_CODE,
    COMPOSE,
    APPLY,
    POWER,
    RANDOM,
    VALIDATE,
    TO_CYCLES,
    FROM_CYCLES,
    COUNT,
    INCREASING,
    DESCRIBE,
    TO_WORDS,
    FROM_RANK
};

static const struct call {
    const char *name;
    enum shape shape;
} calls[] = {
    {"pk_invert", OF_PERM},
    {"pk_to_lehmer", OF_PERM},
    {"pk_to_inversion_table", OF_PERM},
    {"pk_from_lehmer", OF_CODE},
    {"pk_from_inversion_table", OF_CODE},
    {"pk_inversion_table_to_lehmer", OF_CODE},
    {"pk_compose", COMPOSE},
    {"pk_apply", APPLY},
    {"pk_power", POWER},
    {"pk_random", RANDOM},
    {"pk_validate", VALIDATE},
    {"pk_to_cycles", TO_CYCLES},
    {"pk_from_cycles", FROM_CYCLES},
    {"pk_count_inversions", COUNT},
    {"pk_longest_increasing", INCREASING},
    {"pk_describe", DESCRIBE},
    {"pk_order", TO_WORDS},
    {"pk_to_rank", TO_WORDS},
    {"pk_from_rank", FROM_RANK},
};

PK_INLINE pk_status call_on_row(struct contestant who, enum shape shape, const struct rows *rows,
                                size_t row) {
    size_t n = rows->n;
    const uint32_t *perm = rows->perms + row * n;
    uint32_t *out = rows->out;
    void *figures = rows->more_out;
    switch (shape) {
    case OF_PERM:
        return AS(pk_invert)(who.context, perm, n, out);
    case OF_CODE:
        return AS(pk_from_lehmer)(who.context, rows->codes + row * n, n, out);
    case COMPOSE:
        return AS(pk_compose)(who.context, perm, rows->perms, n, out);
    case APPLY:
        return AS(pk_apply)(who.context, perm, rows->codes, n, sizeof *out, out);
    case POWER:
        return AS(pk_power)(who.context, perm, n, 1000003, out);
    case RANDOM:
        return AS(pk_random)(who.context, n, row, out);
    case VALIDATE:
        return AS(pk_validate)(who.context, perm, n);
    case TO_CYCLES:
        return AS(pk_to_cycles)(who.context, perm, n, out, figures, &(size_t){0});
    case FROM_CYCLES:
        return AS(pk_from_cycles)(who.context, perm, &(uint32_t){(uint32_t)n - 1}, 1, n, out);
    case COUNT:
        return AS(pk_count_inversions)(who.context, perm, n, figures);
    case INCREASING:
        return AS(pk_longest_increasing)(who.context, perm, n, out, figures);
    case DESCRIBE:
        return AS(pk_describe)(who.context, perm, n, figures);
    case TO_WORDS:
        return AS(pk_to_rank)(who.context, perm, n, rows->words, figures);
    default:
        return AS(pk_from_rank)(who.context, rows->ranks + row * rows->words, rows->words, n, out);
    }
}

static _Noreturn void give_up(const char *reason) {
    fprintf(stderr, "calls: %s\n", reason);
    exit(EXIT_FAILURE);
}

static void *require(void *pointer, const char *reason) {
    if (!pointer)
        give_up(reason);
    return pointer;
}

static void *find(void *library, const char *name) {
    return require(dlsym(library, name), "the library lacks a function");
}

#define FIND(library, name) (__extension__(__typeof__(&(name))) find(library, #name))

static struct contestant load_contestant(char *words, const char *name) {
    if (strcmp(words, "loop") == 0)
        return (struct contestant){__extension__(void *) count_with_two_loops, NULL};
    void *library = require(dlopen(strsep(&words, ","), RTLD_NOW), "cannot load a library");
    struct contestant who = {find(library, name), NULL};
    if (!words)
        return who;
    who.context = require(FIND(library, pk_context_new)(), "out of memory");
    FIND(library, pk_context_set_threads)
    (who.context, (uint32_t)strtoul(strsep(&words, ","), NULL, 10));
    for (pk_isa isa = PK_ISA_PORTABLE; words && pk_isa_name(isa); isa++)
        if (strcmp(words, pk_isa_name(isa)) == 0)
            FIND(library, pk_context_limit_isa)(who.context, isa);
    return who;
}

static void *new_array(size_t count, size_t element_size) {
    return require(pk_pages_new(count, element_size), "out of memory");
}

static struct rows make_rows(size_t n, enum shape shape) {
    struct rows rows = {.count = divide_up(ITEMS_PER_ROUND, n), .n = n, .words = pk_rank_words(n)};
    rows.perms = new_array(rows.count * n, sizeof(uint32_t));
    rows.codes = new_array(rows.count * n, sizeof(uint32_t));
    rows.ranks = new_array(rows.count * rows.words, sizeof(uint64_t));
    rows.out = new_array(n, sizeof(uint32_t));
    rows.more_out = new_array(n + sizeof(pk_stats), sizeof(uint32_t));
    for (size_t row = 0; row < rows.count; row++) {
        uint32_t *perm = rows.perms + row * n;
        if (pk_random(NULL, n, row, perm) != PK_OK ||
            pk_to_lehmer(NULL, perm, n, rows.codes + row * n) != PK_OK ||
            (shape == FROM_RANK &&
             pk_to_rank(NULL, perm, n, rows.words, rows.ranks + row * rows.words) != PK_OK))
            give_up("cannot make the input");
    }
    return rows;
}

static double time_call(struct contestant who, enum shape shape, const struct rows *rows) {
    double started = seconds_now();
    for (size_t row = 0; row < rows->count; row++)
        if (call_on_row(who, shape, rows, row) != PK_OK)
            give_up("a call failed");
    return (seconds_now() - started) * 1e9 / (double)rows->count;
}

static enum shape shape_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].shape;
    give_up("unknown call");
}

int main(int argc, char **argv) {
    size_t n = argc > 3 ? strtoull(argv[1], NULL, 10) : 0;
    size_t count = (size_t)argc - 3;
    if (n == 0 || count > MOST_CONTESTANTS)
        give_up("usage: calls N CALL CONTESTANT...");
    enum shape shape = shape_of(argv[2]);
    struct contestant contestants[MOST_CONTESTANTS];
    for (size_t i = 0; i < count; i++)
        contestants[i] = load_contestant(argv[3 + i], argv[2]);
    struct rows rows = make_rows(n, shape);
    double deadline = seconds_now() + SECONDS_PER_RACE;
    for (size_t round = 0; round < LEAST_ROUNDS || seconds_now() < deadline; round++) {
        double times[MOST_CONTESTANTS] = {0};
        for (size_t turn = 0; turn < count; turn++) {
            size_t i = round % 2 ? turn : count - 1 - turn; /* so that none is always first */
            times[i] = time_call(contestants[i], shape, &rows);
        }
        for (size_t i = 0; i < count; i++)
            printf("%f%c", times[i], i + 1 < count ? ' ' : '\n');
    }
    return EXIT_SUCCESS;
}
