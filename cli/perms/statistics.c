/* A count or a sign takes two words, the high one first. An order is its length, and then that many
 * such numbers, the most significant first. A cycle type is its lengths, and then a 0. */
#include "perms/statistics.h"

#include "perms/forms/long_number.h"
#include "support/pages.h"

#include <stdlib.h>

const char *const figure_names[] = {
    "size",
    "inversions",
    "sign",
    "order",
    "cycles",
    "fixed_points",
    "descents",
    "longest_increasing",
    "major_index",
    "excedances",
    "longest_decreasing",
    "cycle_type",
    NULL,
};

enum figure_kind { FIGURE_STATISTIC, FIGURE_SIZE, FIGURE_ORDER, FIGURE_CYCLE_TYPE };

/* In the order of the names. */
static const struct figure {
    enum figure_kind kind;
    pk_statistic statistic;
} FIGURES[] = {
    {.kind = FIGURE_SIZE},
    {.statistic = PK_STAT_INVERSIONS},
    {.statistic = PK_STAT_SIGN},
    {.kind = FIGURE_ORDER},
    {.statistic = PK_STAT_CYCLES},
    {.statistic = PK_STAT_FIXED_POINTS},
    {.statistic = PK_STAT_DESCENTS},
    {.statistic = PK_STAT_LONGEST_INCREASING},
    {.statistic = PK_STAT_MAJOR_INDEX},
    {.statistic = PK_STAT_EXCEDANCES},
    {.statistic = PK_STAT_LONGEST_DECREASING},
    {.kind = FIGURE_CYCLE_TYPE},
};

/* Flipping it makes signed numbers compare as unsigned ones. */
#define SIGN_BIT (UINT64_C(1) << 63)

struct recorder recorder_for(const struct figure_choice *choice) {
    struct recorder recorder = {.choice = *choice};
    for (size_t i = 0; i < choice->count; i++) {
        struct figure figure = FIGURES[choice->indexes[i]];
        if (figure.kind == FIGURE_STATISTIC)
            recorder.statistics[recorder.statistic_count++] = figure.statistic;
        recorder.has_order |= figure.kind == FIGURE_ORDER;
        recorder.has_cycle_type |= figure.kind == FIGURE_CYCLE_TYPE;
    }
    return recorder;
}

static void put_number(struct recorder *recorder, uint64_t number) {
    recorder->record.values[recorder->size++] = (uint32_t)(number >> 32);
    recorder->record.values[recorder->size++] = (uint32_t)number;
}

static uint64_t take_number(const uint32_t **record) {
    *record += 2;
    return (uint64_t)(*record)[-2] << 32 | (*record)[-1];
}

static bool put_order(struct recorder *recorder, const struct source *source) {
    struct long_number order;
    bool ok = long_number_new(&order, pk_order_words(source->n)) &&
              succeeded(pk_order(source->excerpt.context, source->values, source->n, order.count,
                                 order.words));
    while (ok && order.words[order.count - 1] == 0)
        order.count--;
    put_number(recorder, order.count);
    while (ok && order.count > 0)
        put_number(recorder, order.words[--order.count]);
    pk_pages_free(order.words);
    return ok;
}

static bool put_cycle_type(struct recorder *recorder, const struct source *source) {
    uint32_t *lengths = recorder->record.values + recorder->size;
    size_t count;
    if (!succeeded(
            pk_cycle_type(source->excerpt.context, source->values, source->n, lengths, &count)))
        return false;
    lengths[count] = 0;
    recorder->size += count + 1;
    return true;
}

static size_t most_words(const struct recorder *recorder, size_t n) {
    return 2 * (recorder->choice.count + (recorder->has_order ? pk_order_words(n) : 0)) +
           (recorder->has_cycle_type ? n : 0);
}

bool record_figures(struct recorder *recorder, struct source *source) {
    if (!source_convert(source, FORM_ONE_LINE))
        return false;
    announce_stage(source->excerpt.settings, "counting");
    int64_t values[MOST_FIGURES];
    bool ok = source_accept(source,
                            pk_measure(source->excerpt.context, source->values, source->n,
                                       recorder->statistics, recorder->statistic_count, values)) &&
              buffer_reserve(&recorder->record, most_words(recorder, source->n));
    recorder->size = 0;
    for (size_t i = 0, next = 0; ok && i < recorder->choice.count; i++) {
        enum figure_kind kind = FIGURES[recorder->choice.indexes[i]].kind;
        if (kind == FIGURE_ORDER)
            ok = put_order(recorder, source);
        else if (kind == FIGURE_CYCLE_TYPE)
            ok = put_cycle_type(recorder, source);
        else
            put_number(recorder,
                       (kind == FIGURE_SIZE ? source->n : (uint64_t)values[next++]) ^ SIGN_BIT);
    }
    return ok;
}

static bool write_order(struct figures *figures, const char *name, const uint32_t **record) {
    struct long_number order;
    if (!long_number_new(&order, take_number(record)))
        return false;
    for (size_t i = order.count; i-- > 0;)
        order.words[i] = take_number(record);
    char *digits = long_number_text(&order);
    figure_text(figures, name, string_of(digits)); /* most readers of JSON would round a number */
    free(digits);
    pk_pages_free(order.words);
    return true;
}

static void write_cycle_type(struct figures *figures, const char *name, const uint32_t **record) {
    size_t count = 0;
    while ((*record)[count] != 0)
        count++;
    figure_list(figures, name, *record, count);
    *record += count + 1;
}

bool write_record(const struct figure_choice *choice, const uint32_t *record,
                  struct figures *figures) {
    bool ok = true;
    for (size_t i = 0; ok && i < choice->count; i++) {
        const char *name = figure_names[choice->indexes[i]];
        enum figure_kind kind = FIGURES[choice->indexes[i]].kind;
        if (kind == FIGURE_ORDER)
            ok = write_order(figures, name, &record);
        else if (kind == FIGURE_CYCLE_TYPE)
            write_cycle_type(figures, name, &record);
        else
            figure_integer(figures, name, (int64_t)(take_number(&record) ^ SIGN_BIT));
    }
    return ok;
}

static int compare_records(const uint32_t *a, size_t a_size, const uint32_t *b, size_t b_size) {
    for (size_t i = 0; i < min_size(a_size, b_size); i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return (a_size > b_size) - (a_size < b_size);
}

static uint64_t hash_record(const uint32_t *record, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ record[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

/* The slot that holds the record, or the empty one in which it belongs. */
static struct tally_entry **find_slot(const struct tally *tally, const uint32_t *record,
                                      size_t size) {
    for (size_t at = hash_record(record, size);; at++) {
        struct tally_entry **slot = &tally->slots[at & (tally->slot_count - 1)];
        if (!*slot || compare_records((*slot)->record, (*slot)->size, record, size) == 0)
            return slot;
    }
}

static bool grow_tally(struct tally *tally) {
    enum { FIRST_SLOT_COUNT = 256 };
    struct tally grown = {NULL, max_size(2 * tally->slot_count, FIRST_SLOT_COUNT), tally->distinct};
    grown.slots = pk_pages_new(grown.slot_count, sizeof(struct tally_entry *));
    if (!grown.slots)
        return fail_no_memory();
    for (size_t i = 0; i < tally->slot_count; i++)
        if (tally->slots[i])
            *find_slot(&grown, tally->slots[i]->record, tally->slots[i]->size) = tally->slots[i];
    pk_pages_free(tally->slots);
    *tally = grown;
    return true;
}

bool tally_add(struct tally *tally, const uint32_t *record, size_t size) {
    if (2 * tally->distinct >= tally->slot_count && !grow_tally(tally))
        return false;
    struct tally_entry **slot = find_slot(tally, record, size);
    if (!*slot) {
        *slot = calloc(1, sizeof(struct tally_entry) + size * sizeof *record);
        if (!*slot)
            return fail_no_memory();
        (*slot)->size = size;
        memcpy((*slot)->record, record, size * sizeof *record);
        tally->distinct++;
    }
    (*slot)->count++;
    return true;
}

/* Empty slots go last. */
static int compare_slots(const void *left, const void *right) {
    const struct tally_entry *a = *(struct tally_entry *const *)left;
    const struct tally_entry *b = *(struct tally_entry *const *)right;
    return a && b ? compare_records(a->record, a->size, b->record, b->size) : !a - !b;
}

void tally_sort(struct tally *tally) {
    if (tally->slots)
        qsort(tally->slots, tally->slot_count, sizeof(struct tally_entry *), compare_slots);
}

void tally_free(struct tally *tally) {
    for (size_t i = 0; i < tally->slot_count; i++)
        free(tally->slots[i]);
    pk_pages_free(tally->slots);
}
