/* Figures and plots, on values and labels that `stats` never gives them. */
#include "common/harness.h"

#include "io/input.h"
#include "perms/plot.h"
#include "text/figures.h"

#include <math.h>
#include <unistd.h>

static char path[] = "test_figures-XXXXXX";

static int make_file(void **state) {
    (void)state;
    return close(mkstemp(path));
}

static int remove_scratch(void **state) {
    (void)state;
    return unlink(path);
}

static void assert_file_holds(const char *expected) {
    struct input input;
    assert_true(input_open_raw(&input, path));
    if (!memmem(input.text.data, input.text.size, expected, strlen(expected)))
        fail_msg("expected %s in %.*s", expected, (int)input.text.size, input.text.data);
    assert_true(input_close(&input));
}

static void write_reals(bool is_json) {
    struct output output;
    assert_true(output_open(&output, path));
    struct figures figures = figures_begin(&output, is_json);
    figure_real(&figures, "short", -0.1);
    figure_real(&figures, "long", nextafter(1, 0));
    figure_real(&figures, "undefined", NAN);
    figures_end(&figures);
    assert_true(output_commit(&output));
}

static void reals_are_as_short_as_is_exact(void **state) {
    (void)state;
    write_reals(false);
    assert_file_holds("short: -0.1\nlong: 0.9999999999999999\nundefined: NA\n");
    write_reals(true);
    assert_file_holds("{\"short\": -0.1, \"long\": 0.9999999999999999, \"undefined\": null}\n");
}

static void write_text_and_count(bool is_json) {
    struct output output;
    assert_true(output_open(&output, path));
    struct figures figures = figures_begin_row(&output, is_json);
    figure_text(&figures, "group", string_of("a\t\"b\""));
    figure_integer(&figures, "least", INT64_MIN);
    figures_end(&figures);
    assert_true(output_commit(&output));
}

static void users_text_stays_in_its_cell(void **state) {
    (void)state;
    write_text_and_count(false);
    assert_file_holds("\"a\t\"\"b\"\"\"\t-9223372036854775808\n");
    write_text_and_count(true);
    assert_file_holds("{\"group\": \"a\\u0009\\\"b\\\"\", \"least\": -9223372036854775808}\n");
}

static void labels_stay_text(void **state) {
    (void)state;
    char long_label[1000] = "";
    memset(long_label, 'x', sizeof long_label - 1);
    struct plot_labels labels = {"<b>R&D</b>", "é\x01\xff\xef\xbf\xbf\xed\xa0\x80.", long_label};
    struct output result;
    assert_true(output_open(&result, "/dev/null"));
    assert_true(plot_permutation(&result, path, NULL, 0, 1, &labels) && output_commit(&result));
    assert_file_holds(">&lt;b&gt;R&amp;D&lt;/b&gt;</text>");
    assert_file_holds(">é\ufffd\ufffd\ufffd\ufffd\ufffd\ufffd.</text>");
    assert_file_holds("x…</text>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reals_are_as_short_as_is_exact),
        cmocka_unit_test(users_text_stays_in_its_cell),
        cmocka_unit_test(labels_stay_text),
    };
    return cmocka_run_group_tests(tests, make_file, remove_scratch);
}
