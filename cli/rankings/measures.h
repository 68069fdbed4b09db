/* The figures that say how far apart two rankings are. */
#ifndef RANKINGS_MEASURES_H
#define RANKINGS_MEASURES_H

#include "rankings/rankings.h"
#include "text/figures.h"

/* What --figures offers; ends in NULL. */
extern const char *const measure_names[];

struct measure_settings {
    struct figure_choice choice; /* among `measure_names` */
    bool has_scores;
    double persistence;
};

struct figure_choice default_measures(bool has_scores);

bool wants_overlap(const struct figure_choice *choice);

/* Whether any is more than a count or a two-sided p-value, which no ranking's direction changes. */
bool wants_directed_measure(const struct figure_choice *choice);

struct measures {
    struct item_counts counts;
    size_t no_score;
    bool has_distances; /* they were wanted, and nothing ties */
    pk_distances distances;
    pk_kendall kendall;
    pk_spearman spearman;
    double overlap;
};

/* Computes only what the chosen figures need. */
bool take_measures(pk_context *context, const struct rankings *rankings,
                   const struct measure_settings *settings, struct measures *measures);

/* Adds the chosen figures to a set, and ends it. */
void write_measures(struct figures *figures, const struct figure_choice *choice,
                    const struct measures *measures);

/* The rows behind a Spearman p-value among the measures; SIZE_MAX if they have none to print. */
size_t rows_of_spearman_p(const struct figure_choice *choice, const struct measures *measures);

/* For a run whose Spearman p-values come from at least this many rows each. */
void note_if_spearman_is_rough(size_t fewest_rows);

#endif
