/* The statistics of rankings, against the values that SciPy 1.18 and R 4.2 give. */
#include "common/harness.h"
#include "permkit.h"
#include "rankings/p_values.h"

#include <math.h>

static void assert_within(double tolerance, double actual, double expected) {
    if (!(fabs(actual - expected) <= tolerance * fabs(expected)))
        fail_msg("%.17g is not %.17g", actual, expected);
}

struct figures {
    double tau, kendall_p, rho, spearman_p;
};

/* The peers round on the way, and a p-value far in the tail magnifies that. */
static void check_figures(const int64_t *x, const int64_t *y, size_t n, struct figures expected) {
    pk_column a = {.values = x, .type = PK_NUMBER_INT64};
    pk_column b = {.values = y, .type = PK_NUMBER_INT64};
    pk_kendall kendall;
    assert_ok(pk_kendall_tau(NULL, &a, &b, n, &kendall));
    assert_within(1e-13, kendall.tau, expected.tau);
    assert_within(1e-11, kendall.p_value, expected.kendall_p);
    pk_spearman spearman;
    assert_ok(pk_spearman_rho(NULL, &a, &b, n, &spearman));
    assert_within(1e-11, spearman.rho, expected.rho);
    assert_within(1e-10, spearman.p_value, expected.spearman_p);
}

/* A rising x, and a y that follows it through noise, or falls if that is negative. Steps above 1
 * make ties. */
struct shape {
    int64_t n, noise, x_step, y_step;
};

static void fill_shape(struct shape shape, int64_t *x, int64_t *y) {
    for (int64_t i = 0; i < shape.n; i++) {
        int64_t noisy = i + (i * i * 7919 + i * 104729) % llabs(shape.noise);
        x[i] = i / shape.x_step;
        y[i] = shape.y_step > 1 ? noisy / shape.y_step : noisy * shape.n + i;
        y[i] = shape.noise < 0 ? -y[i] : y[i];
    }
}

/* The last has sums of squares past 64 bits. */
static const struct {
    struct shape shape;
    struct figures figures;
} from_scipy[] = {
    {{3, 5, 1, 1}, {1, 0.333333333333333, 1, 0}},
    {{8, 7, 1, 1}, {0.571428571428571, 0.0610119047619048, 0.690476190476191, 0.0579903181645727}},
    {{20, 101, 1, 1}, {0.189473684210526, 0.259839989318916, 0.266165413533835, 0.256670845402541}},
    {{33, 11, 1, 1},
     {0.799242424242424, 1.74020433831168e-14, 0.939839572192513, 5.21999655417698e-16}},
    {{33, -53, 1, 1},
     {-0.348484848484849, 0.0040053653811406, -0.476270053475936, 0.00508136769843404}},
    {{34, 53, 1, 1},
     {0.379679144385027, 0.00159070159399988, 0.517188693659282, 0.0017353922969547}},
    {{12, 17, 3, 1},
     {0.603022689155527, 0.0105152459358589, 0.777300330757555, 0.00292729005207888}},
    {{30, 41, 1, 4},
     {0.565239315159386, 1.83140694845824e-05, 0.732839628201071, 4.12252657290413e-06}},
    {{100, 1009, 7, 50},
     {0.113081363977392, 0.112734301779401, 0.153967848797483, 0.126151358976463}},
    {{200, -97, 2, 3},
     {-0.732222227362638, 1.07673770295806e-52, -0.908483221919142, 5.90203308657956e-77}},
    {{500, 211, 1, 1},
     {0.761122244488978, 9.16571943331888e-143, 0.932093936375745, 8.90795912465083e-222}},
    {{1000, 1009, 10, 10},
     {0.499146808117301, 1.25590110236984e-121, 0.691064061741346, 7.21924216656414e-143}},
    {{5000, 100003, 1, 1},
     {0.0276346469293859, 0.0033888414359197, 0.0413830836713233, 0.00342526324393703}},
    {{5000, 10007, 1000, 3000},
     {0.323436535981019, 5.90074667101876e-175, 0.393039805556877, 2.18689167053448e-184}},
    {{200000, 30000001, 1, 1},
     {0.00588287981439907, 7.93611288384938e-05, 0.00880758686380319, 8.18477260739968e-05}},
    {{200000, -3000017, 5, 100000},
     {-0.0444894845264972, 1.31059529742019e-189, -0.0655376477907219, 3.14127954914427e-189}},
    {{4000000, 1000000007, 1, 1},
     {0.00272874006268502, 2.6956637583663e-16, 0.00409254596679097, 2.7202420393844e-16}},
};

static void figures_equal_those_of_scipy(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(from_scipy); i++) {
        size_t n = (size_t)from_scipy[i].shape.n;
        int64_t *x = new_array(2 * n, sizeof *x);
        fill_shape(from_scipy[i].shape, x, x + n);
        check_figures(x, x + n, n, from_scipy[i].figures);
        free(x);
    }
}

/* From cor.test(), with exact = FALSE for Spearman and for ties. */
static void figures_equal_those_of_r(void **state) {
    (void)state;
    check_figures(
        (int64_t[]){450, 100, 325, 900, 700, 200, 800, 650, 500},
        (int64_t[]){3, 2, 1, 8, 9, 4, 6, 5, 7}, 9,
        (struct figures){0.611111111111111, 0.0247409611992946, 0.8, 0.00962792472537981});
    check_figures((int64_t[]){1, 1, 2, 2, 2, 3, 4, 4, 5}, (int64_t[]){7, 9, 7, 5, 5, 6, 2, 2, 5}, 9,
                  (struct figures){-0.645161290322581, 0.0266109935930361, -0.767543859649123,
                                   0.0157498470654173});
}

static void nearly_equal_orders_have_exact_p_values(void **state) {
    (void)state;
    enum { N = 170 };
    double x[N + 1];
    double y[N + 1];
    for (size_t i = 0; i <= N; i++)
        x[i] = y[i] = (double)i;
    pk_column a = {.values = x};
    pk_column b = {.values = y};
    pk_kendall kendall;
    assert_ok(pk_kendall_tau(NULL, &a, &b, N, &kendall));
    assert_within(0, kendall.tau, 1);
    assert_within(1e-14, kendall.p_value, 2 / 7.257415615307999e306);
    y[0] = 1.5;
    b.descending = true;
    assert_ok(pk_kendall_tau(NULL, &a, &b, N + 1, &kendall));
    assert_int_equal(kendall.concordant, 1);
    assert_within(1e-14, kendall.p_value, 2 / 7.257415615307999e306);
    assert_ok(pk_kendall_tau(NULL, &a, &a, N + 1, &kendall));
    assert_within(0, kendall.p_value, 0);
}

static void two_items(void **state) {
    (void)state;
    pk_column column = {.values = (double[]){1, 2}};
    pk_kendall kendall;
    assert_ok(pk_kendall_tau(NULL, &column, &column, 2, &kendall));
    assert_within(0, kendall.p_value, 1);
    pk_spearman spearman;
    assert_ok(pk_spearman_rho(NULL, &column, &column, 2, &spearman));
    assert_within(0, spearman.rho, 1);
    assert_true(isnan(spearman.p_value));
}

/* ---- The choices ---- */

static pk_kendall tau_with(const int64_t *x, const int64_t *y, size_t n,
                           pk_kendall_settings settings, pk_status expected) {
    pk_kendall kendall;
    assert_int_equal(pk_kendall_tau_with(NULL, &(pk_column){.values = x, .type = PK_NUMBER_INT64},
                                         &(pk_column){.values = y, .type = PK_NUMBER_INT64}, n,
                                         &settings, &kendall),
                     expected);
    return kendall;
}

static void choices_equal_those_of_scipy(void **state) {
    (void)state;
    static const struct {
        struct shape shape;
        double tau_c, normal_less, automatic_greater, spearman_less;
    } cases[] = {
        {{8, 7, 1, 1}, 0.571428571428571, 0.976119378662448, 0.0305059523809524, 0.971004840917714},
        {{33, -53, 1, 1},
         -0.348484848484849,
         0.0021792908178769,
         0.998197195235785,
         0.00254068384921702},
        {{12, 17, 3, 1},
         0.666666666666667,
         0.994742377032071,
         0.00525762296792945,
         0.998536354973961},
        {{60, -97, 7, 11}, -0.39875, 1.89478179907888e-05, 0.999981052182009, 1.05855292110396e-05},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t x[60], y[60];
        const size_t n = (size_t)cases[i].shape.n;
        fill_shape(cases[i].shape, x, y);
        pk_kendall kendall = tau_with(
            x, y, n, (pk_kendall_settings){PK_TAU_C, PK_P_VALUE_NORMAL, PK_ALTERNATIVE_LESS},
            PK_OK);
        assert_within(1e-13, kendall.tau, cases[i].tau_c);
        assert_within(1e-11, kendall.p_value, cases[i].normal_less);
        kendall =
            tau_with(x, y, n, (pk_kendall_settings){.alternative = PK_ALTERNATIVE_GREATER}, PK_OK);
        assert_within(1e-11, kendall.p_value, cases[i].automatic_greater);
        pk_spearman spearman;
        assert_ok(pk_spearman_rho_with(NULL, &(pk_column){.values = x, .type = PK_NUMBER_INT64},
                                       &(pk_column){.values = y, .type = PK_NUMBER_INT64}, n,
                                       PK_ALTERNATIVE_LESS, &spearman));
        assert_within(1e-10, spearman.p_value, cases[i].spearman_less);
    }
}

static double exact_p_value(const int64_t *x, const int64_t *y, size_t n,
                            pk_alternative alternative) {
    return tau_with(x, y, n, (pk_kendall_settings){PK_TAU_B, PK_P_VALUE_EXACT, alternative}, PK_OK)
        .p_value;
}

/* Five items have 1, 4, 9, 15, 20, 22, 20, 15, 9, 4 and 1 orders with 0 to 10 inversions. */
static void each_side_counts_the_order_itself(void **state) {
    (void)state;
    static const int64_t x[] = {0, 1, 2, 3, 4};
    static const struct {
        int64_t y[5];
        double less, greater, both;
    } cases[] = {{{0, 1, 2, 3, 4}, 120, 1, 2},
                 {{1, 0, 2, 4, 3}, 115, 14, 28},
                 {{4, 0, 1, 3, 2}, 71, 71, 120},
                 {{4, 3, 2, 0, 1}, 5, 119, 10},
                 {{4, 3, 2, 1, 0}, 1, 120, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const int64_t *y = cases[i].y;
        assert_within(1e-15, exact_p_value(x, y, 5, PK_ALTERNATIVE_LESS), cases[i].less / 120);
        assert_within(1e-15, exact_p_value(x, y, 5, PK_ALTERNATIVE_GREATER),
                      cases[i].greater / 120);
        assert_within(1e-15, exact_p_value(x, y, 5, PK_ALTERNATIVE_TWO_SIDED), cases[i].both / 120);
    }
}

/* From the same recurrence in Python's whole numbers. */
static void exact_shares_keep_their_digits(void **state) {
    (void)state;
    static const struct {
        uint64_t n, inversions;
        double share;
    } cases[] = {{34, 2, 2.0119715760995703e-36},      {34, 280, 0.5},
                 {50, 400, 0.00015152760848430408},    {171, 30, 3.2174131221555235e-274},
                 {200, 9000, 0.022338680803264933},    {300, 22425, 0.5002295521617186},
                 {400, 5000, 1.6094458065222756e-260}, {4000000000, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double share;
        assert_ok(pk_share_with_at_most(NULL, cases[i].n, cases[i].inversions, &share));
        assert_within(1e-13, share, cases[i].share);
    }
}

static void an_exact_p_value_may_be_refused(void **state) {
    (void)state;
    enum { N = 3000 };
    static int64_t x[N], y[N];
    const pk_kendall_settings exact = {.p_value_method = PK_P_VALUE_EXACT};
    assert_true(isnan(tau_with(x, y, N, exact, PK_OK).p_value));
    fill_shape((struct shape){N, 1000003, 1, 1}, x, y);
    tau_with(x, y, N, exact, PK_TOO_LARGE);
    x[1] = x[0];
    tau_with(x, y, 5, exact, PK_REPEATED);
    tau_with(x, y, 5, (pk_kendall_settings){.variant = 2}, PK_INVALID_ARGUMENT);
    tau_with(x, y, 5, (pk_kendall_settings){.p_value_method = 3}, PK_INVALID_ARGUMENT);
    tau_with(x, y, 5, (pk_kendall_settings){.alternative = 3}, PK_INVALID_ARGUMENT);
}

/* From scipy.stats.false_discovery_control(), which is not given the NaN. */
static void q_values_equal_those_of_scipy(void **state) {
    (void)state;
    double values[] = {0.01, 0.04, NAN, 0.03, 0.005, 1, 0.03, 0};
    const double expected[] = {0.07 / 3, 0.14 / 3, NAN, 0.042, 0.0175, 1, 0.042, 0};
    assert_ok(pk_q_values(NULL, values, COUNT_OF(values), values));
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (!isnan(expected[i]) || !isnan(values[i]))
            assert_within(1e-15, values[i], expected[i]);
    assert_ok(pk_q_values(NULL, NULL, 0, NULL));
    pk_context *context = every_context()[0];
    assert_int_equal(pk_q_values(context, (double[]){0, 1.5, -1}, 3, values), PK_OUT_OF_RANGE);
    assert_int_equal(pk_error_index(context), 1);
}

static void the_normal_tail_keeps_its_digits(void **state) {
    (void)state;
    for (uint32_t hundredths = 0; hundredths <= 2600; hundredths++) {
        double root = (float)hundredths / 100; /* short, so that its square is exact */
        assert_within(1e-14, pk_normal_p_value(2 * root * root), erfc(root));
    }
    assert_within(0, pk_normal_p_value(1e10), 0);
}

/* From scipy.special.betaincc(). */
static void the_student_tail_keeps_its_digits(void **state) {
    (void)state;
    static const struct {
        uint64_t n;
        double r, p_value;
    } cases[] = {
        {3, 0.5, 0.66666666666666663},
        {3, 0.875, 0.32172249302066497},
        {4, 0.25, 0.75},
        {10, 0.5, 0.14111328125},
        {10, 0.9990234375, 3.9743782806422394e-12},
        {65, 0.125, 0.3211360315826256},
        {66, 0.25, 0.042921362430797368},
        {1000, 0.75, 2.370927239143664e-181},
        {10000000, 0.00048828125, 0.12256876249993016},
        {10000000, 0.0009765625, 0.002013985632022226},
        {10000000, 0.0078125, 9.2953405060412835e-135},
        {4000000000, 1.52587890625e-05, 0.33451949068190751},
        {4000000000, 3.0517578125e-05, 0.053594310859394138},
        {4000000000, 0.00048828125, 2.1086993195996178e-209},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double square = cases[i].r * cases[i].r;
        assert_within(1e-12, pk_student_p_value(cases[i].n, square, 1 - square), cases[i].p_value);
    }
}

/* From the reference program of Corsi and Urbano. */
static void overlap_equals_the_published_method(void **state) {
    (void)state;
    pk_column x = {.values = (double[]){9, 8, 8, 7, NAN, NAN, NAN}, .descending = true};
    pk_column y = {.values = (double[]){9, 9, 6, 7, 8, 7, 7}, .descending = true};
    double overlap;
    assert_ok(pk_rank_biased_overlap(NULL, &x, &y, 7, 0.8, &overlap));
    assert_within(1e-9, overlap, 0.6770344974);
    x = (pk_column){.values = (double[]){1, 2, 3, 4, 5, NAN, NAN, NAN, NAN}};
    y = (pk_column){.values = (double[]){4, 5, 7, NAN, NAN, 1, 2, 3, 6}};
    assert_ok(pk_rank_biased_overlap(NULL, &x, &y, 9, 0.9, &overlap));
    assert_within(1e-9, overlap, 0.3565851429);
    assert_ok(pk_rank_biased_overlap(NULL, &y, &y, 9, 0.9, &overlap));
    assert_within(0, overlap, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_equal_those_of_scipy),
        cmocka_unit_test(figures_equal_those_of_r),
        cmocka_unit_test(nearly_equal_orders_have_exact_p_values),
        cmocka_unit_test(two_items),
        cmocka_unit_test(choices_equal_those_of_scipy),
        cmocka_unit_test(each_side_counts_the_order_itself),
        cmocka_unit_test(exact_shares_keep_their_digits),
        cmocka_unit_test(an_exact_p_value_may_be_refused),
        cmocka_unit_test(q_values_equal_those_of_scipy),
        cmocka_unit_test(the_normal_tail_keeps_its_digits),
        cmocka_unit_test(the_student_tail_keeps_its_digits),
        cmocka_unit_test(overlap_equals_the_published_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
