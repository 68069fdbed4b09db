/* What `compare` writes of two rankings: figures, moves or a verdict, and a plot. */
#ifndef RANKINGS_COMPARISON_H
#define RANKINGS_COMPARISON_H

#include "rankings/keyed.h"
#include "rankings/measures.h"

/* How the items that moved are written. */
struct move_style {
    bool is_json;
    struct table *keys; /* item i is its row i; if NULL, items are written as numbers */
    uint32_t base;
};

enum result_kind { RESULT_FIGURES, RESULT_MOVES, RESULT_VERDICT };

struct result_settings {
    pk_context *context;
    struct output *output;
    enum result_kind kind;
    struct measure_settings measures;
    uint64_t top;
    struct move_style style;
    const char *plot_path; /* may be NULL */
    struct phrase names[SIDES];
    bool is_quiet;
};

/* Only a verdict tells of other orders and keys. */
enum outcome { OUTCOME_DONE, OUTCOME_FAILED, OUTCOME_OTHER_ORDER, OUTCOME_OTHER_KEYS };

/* Cuts the rankings first. */
enum outcome write_comparison(const struct result_settings *settings, struct rankings *rankings);

/* Writes a row of figures for each group. */
bool write_group_comparisons(const struct result_settings *settings,
                             const struct keyed_files *files);

#endif
