/* The heat map of a matrix of correlations. */
#include "common/harness.h"

#include "io/input.h"
#include "rankings/heat_map.h"

#include <math.h>
#include <unistd.h>

/* Free the result. */
static char *draw(const pk_string *names, size_t count, const double *entries) {
    char path[] = "test_heat_map-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    struct output output;
    assert_true(output_open(&output, path));
    write_heat_map(&output,
                   &(struct heat_map){"Kendall's tau", {names, count}, {names, count}, entries});
    assert_true(output_commit(&output));
    struct input input;
    assert_true(input_open_raw(&input, path));
    char *svg = memcpy(new_array(input.text.size + 1, 1), input.text.data, input.text.size);
    assert_true(input_close(&input));
    assert_int_equal(unlink(path), 0);
    return svg;
}

static size_t count_of(const char *svg, const char *part) {
    size_t count = 0;
    size_t size = strlen(part);
    for (; *svg; svg++)
        count += *svg == *part && strncmp(svg, part, size) == 0;
    return count;
}

static void a_small_map_shows_its_figures(void **state) {
    (void)state;
    char *svg = draw((pk_string[]){{"x", 1}, {"y", 1}}, 2, (double[]){1, -0.004, -0.996, NAN});
    assert_int_equal(count_of(svg, "fill=\"white\">1.00<"), 1);
    assert_int_equal(count_of(svg, ">0.00<"), 1);
    assert_int_equal(count_of(svg, ">NA<"), 2); /* and in the legend */
    assert_int_equal(count_of(svg, "#17508f\" d=\"M0 0h1\""), 1);
    assert_int_equal(count_of(svg, "#f7f7f7\" d=\"M1 0h1\""), 1);
    assert_int_equal(count_of(svg, "#b2241c\" d=\"M0 1h1\""), 1);
    assert_int_equal(count_of(svg, "#a0a0a0\" d=\"M1 1h1\""), 1);
    free(svg);
}

static void names_stay_text(void **state) {
    (void)state;
    char stray_bytes[500];
    memset(stray_bytes, 0x80, sizeof stray_bytes);
    pk_string names[] = {
        string_of("</text><a>&"),
        {"a\0b\xff", 4},
        string_of("ééééééééééééééé: the middle of a long name :the end, in full"),
        {stray_bytes, sizeof stray_bytes},
        {NULL, 0},
    };
    char *svg = draw(names, 5, (double[25]){0});
    assert_int_equal(count_of(svg, ">&lt;/text&gt;&lt;a&gt;&amp;<"), 2);
    assert_int_equal(count_of(svg, ">a\uFFFDb\uFFFD<"), 2);
    assert_int_equal(count_of(svg, ">ééééééééééééééé…the end, in full<"), 2);
    assert_int_equal(count_of(svg, "\x80\x80"), 0);
    free(svg);
}

static void a_large_map_has_every_cell_and_name(void **state) {
    (void)state;
    const size_t count = 300;
    uint64_t seed = 1;
    pk_string *names = new_array(count, sizeof *names);
    double *entries = new_array(count * count, sizeof *entries);
    for (size_t k = 0; k < count * count; k++) {
        names[k % count] = string_of("gene");
        entries[k] = k % 11 == 0 ? NAN : draw_below(&seed, 2001) / 1000.0 - 1;
    }
    char *svg = draw(names, count, entries);
    assert_int_equal(count_of(svg, "h1"), count * count);
    assert_int_equal(count_of(svg, ">gene<"), 2 * count);
    assert_in_range(strlen(svg), 1, 1500000);
    free(svg);
    free(entries);
    free(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_map_shows_its_figures),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_large_map_has_every_cell_and_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
