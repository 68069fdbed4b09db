#include "perms/plot.h"

#include "io/progress.h"
#include "support/bits.h"
#include "text/svg.h"

#include <inttypes.h>
#include <math.h>

enum {
    FRAME_SIDE = 500,
    FRAME_LEFT = 120,
    FRAME_TOP = 50,
    FRAME_RIGHT = FRAME_LEFT + FRAME_SIDE,
    FRAME_BOTTOM = FRAME_TOP + FRAME_SIDE,
    PAGE_WIDTH = FRAME_RIGHT + 50,
    PAGE_HEIGHT = FRAME_BOTTOM + 90,
};

/* The points (i, perm[i]), or under ties two ranks from 1 for each item. */
struct points {
    size_t n;
    bool has_ties;
    const uint32_t *perm;
    const double *x_ranks, *y_ranks;
};

/* From 0. */
struct point {
    double position, value;
};

static struct point point_at(const struct points *points, size_t i) {
    if (points->has_ties)
        return (struct point){points->x_ranks[i] - 1, points->y_ranks[i] - 1};
    return (struct point){(double)i, points->perm[i]};
}

/* Each of n items has an equal strip of the frame, and lies in the middle of it. */
static double offset_in_frame(double index, size_t n) {
    return (double)FRAME_SIDE * (index + 0.5) / (double)n;
}

static double x_of(double position, size_t n) {
    return (double)FRAME_LEFT + offset_in_frame(position, n);
}

static double y_of(double value, size_t n) {
    return (double)FRAME_BOTTOM - offset_in_frame(value, n);
}

enum { MOST_DOTS = 5000, TICK_LENGTH = 5 };

/* Items that tie may share a point, which then shows darker. */
static void draw_dots(struct output *output, const struct points *points) {
    const size_t n = points->n;
    const double smallest = 1.2, largest = 7;
    double radius = 40 / sqrt((double)n + 1);
    radius = radius < smallest ? smallest : radius > largest ? largest : radius;
    output_format(output, "<g fill=\"" INK "\"%s>\n",
                  points->has_ties ? " fill-opacity=\"0.4\"" : "");
    for (size_t i = 0; i < n; i++)
        output_format(output, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>\n",
                      x_of(point_at(points, i).position, n), y_of(point_at(points, i).value, n),
                      radius);
    output_text(output, "</g>\n");
}

enum { CELLS = 100, CELL_SIDE = FRAME_SIDE / CELLS, SHADES = 16, SWATCH_SIDE = 10 };

struct grid {
    uint32_t counts[CELLS][CELLS]; /* by column, then by row from the bottom */
    uint32_t largest;
};

static void count_points(const struct points *points, struct grid *grid) {
    double cells_per_item = (double)CELLS / (double)points->n;
    for (size_t i = 0; i < points->n; i++) {
        const struct point point = point_at(points, i);
        size_t column = (size_t)((point.position + 0.5) * cells_per_item);
        size_t row = (size_t)((point.value + 0.5) * cells_per_item);
        if (++grid->counts[column][row] > grid->largest)
            grid->largest++;
    }
}

/* By the square root, so that a thin cloud shows beside a dense diagonal. */
static int shade_of(uint32_t count, uint32_t largest) {
    double share = largest > 1 ? (count - 1.0) / (largest - 1.0) : 0;
    return ((int)(2 * (SHADES - 1) * sqrt(share)) + 1) / 2; /* rounded without loading libm */
}

/* Even the lightest is plain to see: one stray point among millions is often the finding. */
static double opacity_of(int shade) {
    const double lightest = 0.2;
    return lightest + (1 - lightest) * shade / (SHADES - 1);
}

static void draw_square(struct output *output, int x, int y, int side, int shade) {
    output_format(output,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill-opacity=\"%.2f\"/>\n", x,
                  y, side, side, opacity_of(shade));
}

static void draw_cells(struct output *output, const struct grid *grid) {
    for (int column = 0; column < CELLS; column++)
        for (int row = 0; row < CELLS; row++)
            if (grid->counts[column][row] > 0)
                draw_square(output, FRAME_LEFT + column * CELL_SIDE,
                            FRAME_BOTTOM - (row + 1) * CELL_SIDE, CELL_SIDE,
                            shade_of(grid->counts[column][row], grid->largest));
}

static void draw_legend(struct output *output, uint32_t largest) {
    const int left = FRAME_LEFT + (FRAME_SIDE - SHADES * SWATCH_SIDE) / 2;
    const int baseline = PAGE_HEIGHT - 14;
    const int gap = 6;
    for (int shade = 0; shade < SHADES; shade++)
        draw_square(output, left + shade * SWATCH_SIDE, baseline - SWATCH_SIDE, SWATCH_SIDE, shade);
    output_format(output,
                  "<text x=\"%d\" y=\"%d\" fill=\"black\" text-anchor=\"end\">items in a cell: 1"
                  "</text>\n<text x=\"%d\" y=\"%d\" fill=\"black\">%" PRIu32
                  " (square-root scale)</text>\n",
                  left - gap, baseline, left + SHADES * SWATCH_SIDE + gap, baseline, largest);
}

/* For too many dots: a grid of cells, shaded by the points in each. */
static void draw_density(struct output *output, const struct points *points) {
    struct grid grid = {0};
    count_points(points, &grid);
    output_text(output, "<g fill=\"" INK "\" shape-rendering=\"crispEdges\">\n");
    draw_cells(output, &grid);
    draw_legend(output, grid.largest);
    output_text(output, "</g>\n");
}

/* The least of 1, 2, 5, 10, 20 and so on that leaves room for the numbers. */
static size_t tick_step(size_t n) {
    static const size_t multiples[] = {1, 2, 5};
    size_t most_ticks = n < 100000 ? 10 : 5;
    for (size_t unit = 1;; unit *= 10)
        for (size_t i = 0; i < COUNT_OF(multiples); i++)
            if (n / (unit * multiples[i]) <= most_ticks)
                return unit * multiples[i];
}

static void draw_tick(struct output *output, size_t index, size_t n, uint32_t base) {
    double x = x_of((double)index, n);
    double y = y_of((double)index, n);
    output_format(output, "<path d=\"M%.1f %dv%dM%d %.1fh-%d\" stroke=\"black\"/>\n", x,
                  FRAME_BOTTOM, TICK_LENGTH, FRAME_LEFT, y, TICK_LENGTH);
    output_format(output, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%zu</text>\n", x,
                  FRAME_BOTTOM + 20, index + base);
    output_format(output, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%zu</text>\n",
                  FRAME_LEFT - 9, y + 4, index + base);
}

static void draw_axes(struct output *output, size_t n, uint32_t base) {
    output_format(output, "<path d=\"M%d %dH%dV%dH%dz\" fill=\"none\" stroke=\"black\"/>\n",
                  FRAME_LEFT, FRAME_TOP, FRAME_RIGHT, FRAME_BOTTOM, FRAME_LEFT);
    if (n > 0)
        draw_tick(output, 0, n, base);
    size_t step = tick_step(n);
    for (size_t number = step; number < n + base; number += step)
        if (number > base)
            draw_tick(output, number - base, n, base);
}

static void draw_label(struct output *output, const char *text, int x, int y, int degrees) {
    output_format(output,
                  "<text transform=\"translate(%d %d) rotate(%d)\" font-size=\"15\" "
                  "text-anchor=\"middle\">",
                  x, y, degrees);
    svg_text(output, text);
    output_text(output, "</text>\n");
}

static void draw_labels(struct output *output, const struct plot_labels *labels) {
    draw_label(output, labels->title, FRAME_LEFT + FRAME_SIDE / 2, FRAME_TOP - 20, 0);
    draw_label(output, labels->x_axis, FRAME_LEFT + FRAME_SIDE / 2, FRAME_BOTTOM + 46, 0);
    draw_label(output, labels->y_axis, 26, FRAME_TOP + FRAME_SIDE / 2, -90);
}

static bool plot(struct output *result, const char *path, const struct points *points,
                 uint32_t base, const struct plot_labels *labels) {
    struct output *output = output_open_side(result, path);
    if (!output)
        return false;
    progress_stage("drawing");
    svg_begin(output, PAGE_WIDTH, PAGE_HEIGHT, labels->title);
    if (points->n <= MOST_DOTS)
        draw_dots(output, points);
    else
        draw_density(output, points);
    draw_axes(output, points->n, base);
    draw_labels(output, labels);
    svg_end(output);
    return true;
}

bool plot_permutation(struct output *result, const char *path, const uint32_t *perm, size_t n,
                      uint32_t base, const struct plot_labels *labels) {
    return plot(result, path, &(struct points){.n = n, .perm = perm}, base, labels);
}

bool plot_ranks(struct output *result, const char *path, const double *x, const double *y, size_t n,
                uint32_t base, const struct plot_labels *labels) {
    return plot(result, path,
                &(struct points){.n = n, .has_ties = true, .x_ranks = x, .y_ranks = y}, base,
                labels);
}
