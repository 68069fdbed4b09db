/* What other commands take from the readers of forms and of .npy files. */
#include "common/harness.h"

#include "perms/forms/source.h"
#include "support/pages.h"

#include <unistd.h>

static char path[] = "test_load-XXXXXX";
static struct phrase messages;

static void keep_message(void *user, const char *message) {
    phrase_add(user, "%s\n", message);
}

static int make_file(void **state) {
    (void)state;
    report_redirect(keep_message, &messages);
    return close(mkstemp(path));
}

static int remove_scratch(void **state) {
    (void)state;
    return unlink(path);
}

/* Without a type, the file is the bytes alone. */
static void put_array(const char *type, struct npy_shape shape, pk_string bytes) {
    struct output output;
    assert_true(output_open(&output, path));
    if (type)
        write_npy_header(&output, type, &shape);
    output_bytes(&output, bytes.data, bytes.size);
    assert_true(output_commit(&output));
    messages = (struct phrase){""};
}

static void put_text(const char *text) {
    put_array(NULL, (struct npy_shape){0}, string_of(text));
}

static void assert_said(const char *expected) {
    if (!strstr(messages.text, expected))
        fail_msg("expected %s in %s", expected, messages.text);
}

static void positions_may_have_gaps_and_repeats(void **state) {
    (void)state;
    const struct form_settings settings = {.base = 1};
    struct permutation positions;
    put_text("5\n2.0\n5\n");
    assert_true(load_positions(NULL, &settings, path, 5, &positions));
    assert_int_equal(positions.n, 3);
    assert_numbers_equal(positions.values, (uint32_t[]){4, 1, 4}, 3);
    pk_pages_free(positions.values);
    assert_false(load_positions(NULL, &settings, path, 4, &positions));
    assert_said(":1: position 1 holds '5', but the file to take from has 4 rows");
    assert_null(positions.values);
    put_array("|u1", (struct npy_shape){1, {2}}, (pk_string){"\3\0", 2});
    assert_false(load_positions(NULL, &settings, path, 4, &positions));
    assert_said("add --base 0");
}

static void a_size_is_refused_before_the_values_are_built(void **state) {
    (void)state;
    const struct form_settings settings = {.from = FORM_RANK, .has_size = true, .size = 3};
    struct permutation perm;
    struct source source;
    put_text("6");
    assert_true(begin_loading(&source, NULL, &settings, path, 2));
    assert_int_equal(source.n, 3);
    assert_false(finish_loading(&source, false, &perm));
    assert_string_equal(messages.text, ""); /* building would find the rank too large */
}

static void any_plain_array_has_a_header(void **state) {
    (void)state;
    struct input input;
    struct npy_array array = {0};
    put_array("<U3", (struct npy_shape){3, {2, 1, 3}}, (pk_string){(char[72]){0}, 72});
    assert_true(input_open(&input, path) && read_npy_header(&input, &array));
    assert_true(strings_equal(array.type.name, string_of("<U3")));
    assert_int_equal(array.type.size, 12);
    assert_string_equal(show_npy_shape(&array.shape).text, "(2, 1, 3)");
    assert_int_equal(array.data - input.text.data, 128);
    assert_false(read_npy_numbers(&input, 2, &array));
    assert_true(input_close(&input));
}

static void a_matrix_is_read_in_either_order(void **state) {
    (void)state;
    static const char file[] =
        "\x93NUMPY\1\0\x35\0{'descr':'>i2','fortran_order':True,'shape':(2,3)}  \n"
        "\0\1\0\4\0\2\0\5\0\3\xff\xfa";
    struct input input;
    struct npy_array array = {0};
    put_array(NULL, (struct npy_shape){0}, (pk_string){file, sizeof file - 1});
    assert_true(input_open(&input, path) && read_npy_numbers(&input, 2, &array));
    uint32_t row[3];
    read_npy_values(NULL, npy_row(&array, 1), 0, row);
    assert_numbers_equal(row, (uint32_t[]){4, 5, PK_NONE}, 3);
    assert_true(npy_real(&array, npy_index(&array, 0, 1)) == 2);
    assert_int_equal((int64_t)npy_integer(&array, npy_index(&array, 1, 2)), -6);
    assert_true(input_close(&input));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_may_have_gaps_and_repeats),
        cmocka_unit_test(a_size_is_refused_before_the_values_are_built),
        cmocka_unit_test(any_plain_array_has_a_header),
        cmocka_unit_test(a_matrix_is_read_in_either_order),
    };
    return cmocka_run_group_tests(tests, make_file, remove_scratch);
}
