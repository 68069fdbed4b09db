/* What `compare` writes of two rankings: figures, moves or a verdict, and a plot. */
#ifndef COMPARE_RESULT_H
#define COMPARE_RESULT_H

#include "compare/keyed.h"
#include "compare/measures.h"
#include "compare/moves.h"

enum result_kind { RESULT_FIGURES, RESULT_MOVES, RESULT_VERDICT };

struct result_settings {
    pk_context *context;
    struct output *output;
    enum result_kind kind;
    struct measure_settings measures;
    uint64_t top;
    struct move_style style;
    const char *plot_path; /* may be NULL */
    struct shown names[ROLES];
};

/* Cuts the rankings first. Returns an exit status, which for a verdict may be 3 or 4. */
int write_comparison(const struct result_settings *settings, struct rankings *rankings);

/* Writes a row of figures for each group. */
bool write_group_comparisons(const struct result_settings *settings, struct keyed_files *files);

#endif
