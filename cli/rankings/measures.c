#include "rankings/measures.h"

#include "io/report.h"

enum measure {
    SHARED_ITEMS,
    ONLY_IN_REF,
    ONLY_IN_DATA,
    NO_SCORE,
    CONCORDANT,
    DISCORDANT,
    KENDALL_DISTANCE,
    KENDALL_TAU,
    KENDALL_P,
    SPEARMAN_RHO,
    SPEARMAN_P,
    FOOTRULE,
    FEWEST_MOVES,
    FEWEST_SWAPS,
    IN_PLACE,
    RBO,
    MEASURES,
};

const char *const measure_names[MEASURES + 1] = {
    [SHARED_ITEMS] = "shared",
    [ONLY_IN_REF] = "only_in_ref",
    [ONLY_IN_DATA] = "only_in_data",
    [NO_SCORE] = "no_score",
    [CONCORDANT] = "concordant",
    [DISCORDANT] = "discordant",
    [KENDALL_DISTANCE] = "kendall_distance",
    [KENDALL_TAU] = "kendall_tau",
    [KENDALL_P] = "kendall_p",
    [SPEARMAN_RHO] = "spearman_rho",
    [SPEARMAN_P] = "spearman_p",
    [FOOTRULE] = "footrule",
    [FEWEST_MOVES] = "fewest_moves",
    [FEWEST_SWAPS] = "fewest_swaps",
    [IN_PLACE] = "in_place",
    [RBO] = "rbo",
};

/* Sets of measures, as bits. */
enum {
    OF_ITEMS = 1 << SHARED_ITEMS | 1 << ONLY_IN_REF | 1 << ONLY_IN_DATA,
    OF_KENDALL = 1 << CONCORDANT | 1 << DISCORDANT | 1 << KENDALL_DISTANCE | 1 << KENDALL_TAU |
                 1 << KENDALL_P,
    OF_SPEARMAN = 1 << SPEARMAN_RHO | 1 << SPEARMAN_P,
    ONLY_WITHOUT_TIES = 1 << FOOTRULE | 1 << FEWEST_MOVES | 1 << FEWEST_SWAPS | 1 << IN_PLACE,
    OF_ORDERS = ONLY_WITHOUT_TIES | 1 << KENDALL_DISTANCE | 1 << KENDALL_TAU | 1 << SPEARMAN_RHO,
    OF_SCORES = 1 << NO_SCORE | (OF_KENDALL & ~(1 << KENDALL_DISTANCE)) | OF_SPEARMAN,
};

struct figure_choice default_measures(bool has_scores) {
    uint32_t set = OF_ITEMS | (has_scores ? OF_SCORES : OF_ORDERS);
    struct figure_choice choice = {0};
    for (size_t measure = 0; measure < MEASURES; measure++)
        if (set >> measure & 1)
            choice.indexes[choice.count++] = measure;
    return choice;
}

static uint32_t set_of(const struct figure_choice *choice) {
    uint32_t set = 0;
    for (size_t i = 0; i < choice->count; i++)
        set |= UINT32_C(1) << choice->indexes[i];
    return set;
}

bool wants_overlap(const struct figure_choice *choice) {
    return set_of(choice) >> RBO & 1;
}

bool wants_directed_measure(const struct figure_choice *choice) {
    const uint32_t undirected = OF_ITEMS | 1 << NO_SCORE | 1 << KENDALL_P | 1 << SPEARMAN_P;
    return (set_of(choice) & ~undirected) != 0;
}

static bool measure_orders(pk_context *context, const struct rankings *rankings,
                           struct measures *measures) {
    struct shared_order order;
    bool ok = find_shared_order(rankings, &order);
    measures->has_distances = !order.has_ties;
    if (ok && measures->has_distances)
        ok = succeeded(
            pk_compare_orders(context, order.places, NULL, order.count, &measures->distances));
    shared_order_free(&order);
    return ok;
}

static bool measure_columns(pk_context *context, const struct rankings *rankings, uint32_t wanted,
                            double persistence, struct measures *measures) {
    const pk_column x = column_of(rankings, REF);
    const pk_column y = column_of(rankings, DATA);
    const size_t n = rankings->count;
    pk_status status = PK_OK;
    if (wanted & OF_KENDALL)
        status = pk_kendall_tau(context, &x, &y, n, &measures->kendall);
    if (status == PK_OK && wanted & OF_SPEARMAN)
        status = pk_spearman_rho(context, &x, &y, n, &measures->spearman);
    if (status == PK_OK && wanted >> RBO & 1)
        status = pk_rank_biased_overlap(context, &x, &y, n, persistence, &measures->overlap);
    return succeeded(status);
}

/* Two plain orders get their tau and rho with their distances, and so need no sort. */
bool take_measures(pk_context *context, const struct rankings *rankings,
                   const struct measure_settings *settings, struct measures *measures) {
    *measures = (struct measures){.counts = count_items(rankings), .no_score = rankings->no_score};
    uint32_t wanted = set_of(&settings->choice);
    if (wanted & (settings->has_scores ? ONLY_WITHOUT_TIES : OF_ORDERS) &&
        !measure_orders(context, rankings, measures))
        return false;
    bool are_plain = measures->has_distances && !settings->has_scores;
    if (!measure_columns(context, rankings, are_plain ? wanted & ~(uint32_t)OF_ORDERS : wanted,
                         settings->persistence, measures))
        return false;
    if (are_plain) {
        measures->kendall.discordant = measures->distances.kendall_distance;
        measures->kendall.tau = measures->distances.kendall_tau;
        measures->spearman.rho = measures->distances.spearman_rho;
    }
    return true;
}

void write_measures(struct figures *figures, const struct figure_choice *choice,
                    const struct measures *measures) {
    enum {
        REAL = 1 << KENDALL_TAU | 1 << KENDALL_P | OF_SPEARMAN | 1 << RBO,
    };
    const double reals[MEASURES] = {
        [KENDALL_TAU] = measures->kendall.tau,
        [KENDALL_P] = measures->kendall.p_value,
        [SPEARMAN_RHO] = measures->spearman.rho,
        [SPEARMAN_P] = measures->spearman.p_value,
        [RBO] = measures->overlap,
    };
    const uint64_t counts[MEASURES] = {
        [SHARED_ITEMS] = measures->counts.shared,
        [ONLY_IN_REF] = measures->counts.only_in[REF],
        [ONLY_IN_DATA] = measures->counts.only_in[DATA],
        [NO_SCORE] = measures->no_score,
        [CONCORDANT] = measures->kendall.concordant,
        [DISCORDANT] = measures->kendall.discordant,
        [KENDALL_DISTANCE] = measures->kendall.discordant,
        [FOOTRULE] = measures->distances.footrule,
        [FEWEST_MOVES] = measures->distances.fewest_moves,
        [FEWEST_SWAPS] = measures->distances.fewest_swaps,
        [IN_PLACE] = measures->distances.in_place,
    };
    for (size_t i = 0; i < choice->count; i++) {
        size_t measure = choice->indexes[i];
        if (REAL >> measure & 1)
            figure_real(figures, measure_names[measure], reals[measure]);
        else if (ONLY_WITHOUT_TIES >> measure & 1 && !measures->has_distances)
            figure_real(figures, measure_names[measure], NAN);
        else
            figure_count(figures, measure_names[measure], counts[measure]);
    }
    figures_end(figures);
}

size_t rows_of_spearman_p(const struct figure_choice *choice, const struct measures *measures) {
    const bool is_printed = set_of(choice) >> SPEARMAN_P & 1 && !isnan(measures->spearman.p_value);
    return is_printed ? measures->counts.shared : SIZE_MAX;
}

/* It comes from Student's t, which fits the few orders of a few rows badly. */
void note_if_spearman_is_rough(size_t fewest_rows) {
    enum { ENOUGH_ROWS = 10 };
    if (fewest_rows < ENOUGH_ROWS)
        note("a Spearman p-value from fewer than ten rows is rough, and one here has only %zu",
             fewest_rows);
}
