/* A picture of a permutation, as SVG: dots when it is small, and a density grid when it is
 * large. */
#ifndef PERMS_PLOT_H
#define PERMS_PLOT_H

#include "io/output.h"

/* Any bytes; a long label is cut short. */
struct plot_labels {
    const char *title, *x_axis, *y_axis;
};

/* Draws the points (i, perm[i]) of a valid permutation, with axes that count from `base`. The file
 * is under 1 MB at any size, and is kept or dropped with `result`. */
bool plot_permutation(struct output *result, const char *path, const uint32_t *perm, size_t n,
                      uint32_t base, const struct plot_labels *labels);

/* The same for the points (x[i], y[i]) of two rankings with ties, whose ranks run from 1 to n. */
bool plot_ranks(struct output *result, const char *path, const double *x, const double *y, size_t n,
                uint32_t base, const struct plot_labels *labels);

#endif
