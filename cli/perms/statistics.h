/* What `stats` counts. The chosen figures of one permutation are a record of 32-bit words. Two
 * records compare, word by word, as their figures do, so a tally needs to know nothing of what they
 * mean. */
#ifndef PERMS_STATISTICS_H
#define PERMS_STATISTICS_H

#include "perms/forms/source.h"
#include "text/figures.h"

/* Ends in NULL. The first DEFAULT_FIGURES are printed unless others are chosen. */
extern const char *const figure_names[];
enum { DEFAULT_FIGURES = 8 };

struct recorder {
    struct figure_choice choice;
    pk_statistic statistics[MOST_FIGURES]; /* those of the choice that pk_measure() gives */
    size_t statistic_count;
    bool has_order, has_cycle_type;
    struct buffer record; /* the latest */
    size_t size;
};

struct recorder recorder_for(const struct figure_choice *choice);

/* Builds and checks the source's current permutation, and makes its record. */
bool record_figures(struct recorder *recorder, struct source *source);

/* Adds a record's figures to a set that has been begun. */
bool write_record(const struct figure_choice *choice, const uint32_t *record,
                  struct figures *figures);

struct tally_entry {
    uint64_t count;
    size_t size;
    uint32_t record[];
};

/* Counts how often each distinct record occurs, in memory for only the distinct ones. All zeros is
 * an empty tally. */
struct tally {
    struct tally_entry **slots; /* a hash table, at most half full */
    size_t slot_count, distinct;
};

bool tally_add(struct tally *tally, const uint32_t *record, size_t size);

/* Puts the entries into the first `distinct` slots, in the ascending order of their words. No more
 * can be added after that. */
void tally_sort(struct tally *tally);

void tally_free(struct tally *tally);

#endif
