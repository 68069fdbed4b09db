/* A picture of a matrix of correlations, as SVG. */
#ifndef RANKINGS_HEAT_MAP_H
#define RANKINGS_HEAT_MAP_H

#include "io/output.h"

struct map_axis {
    const pk_string *names; /* any bytes */
    size_t count;
};

struct heat_map {
    const char *title; /* ours, and short */
    struct map_axis down, across;
    const double *entries; /* row after row; from -1 to 1, or NaN for NA */
};

/* Every row and column gets its name, cut short if long. A small map also shows its figures. */
void write_heat_map(struct output *svg, const struct heat_map *map);

#endif
