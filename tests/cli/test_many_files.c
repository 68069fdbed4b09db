/* A result with hundreds of side outputs, and as many inputs open at once. */
#include "common/harness.h"

#include "io/input.h"
#include "io/output.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILES = 300 };

static char folder[] = "test_many_files-XXXXXX";

static int make_new_folder(void **state) {
    (void)state;
    return !mkdtemp(folder);
}

/* Fails if anything was left in it. */
static int remove_folder(void **state) {
    (void)state;
    return rmdir(folder);
}

static struct phrase path_of(size_t index) {
    struct phrase path = {""};
    phrase_add(&path, "%s/%zu%s", folder, index, index % 2 ? ".gz" : "");
    return path;
}

static void write_all_files(struct output *result, const char *text) {
    assert_true(output_open(result, "/dev/null"));
    for (size_t i = 0; i < FILES; i++) {
        struct output *side = output_open_side(result, path_of(i).text);
        assert_non_null(side);
        output_text(side, text);
        if (i % 3 == 0)
            output_end(side);
    }
}

static void assert_holds_and_remove(size_t index, const char *text) {
    const struct phrase path = path_of(index);
    struct input input;
    assert_true(input_open(&input, path.text));
    assert_true(strings_equal(input.text, string_of(text)));
    assert_true(input_close(&input));
    assert_int_equal(unlink(path.text), 0);
}

static void all_are_replaced_or_none(void **state) {
    (void)state;
    struct output result;
    write_all_files(&result, "first");
    assert_true(output_commit(&result));
    write_all_files(&result, "second");
    assert_null(output_open_side(&result, path_of(FILES / 2).text));
    assert_true(output_commit(&result));

    write_all_files(&result, "third");
    assert_non_null(output_open_side(&result, path_of(FILES).text));
    assert_int_equal(mkdir(path_of(FILES).text, S_IRWXU), 0);
    assert_false(output_commit(&result));
    assert_int_equal(rmdir(path_of(FILES).text), 0);
    for (size_t i = 0; i < FILES; i++)
        assert_holds_and_remove(i, "second");
}

/* A change in a mapping that is not watched would abort. */
static _Noreturn void blame_last_of_many(const char *path) {
    struct input *inputs = new_array(FILES, sizeof *inputs);
    for (size_t i = 0; i < FILES; i++)
        if (!input_open(&inputs[i], path))
            abort();
    fatal_input_changed(inputs[FILES - 1].text.data);
}

static void every_mapping_is_watched(void **state) {
    (void)state;
    const struct phrase path = path_of(0);
    struct output output;
    assert_true(output_open(&output, path.text));
    output_text(&output, "text");
    assert_true(output_commit(&output));
    if (fork() == 0)
        blame_last_of_many(path.text);
    int status = 0;
    assert_true(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE);
    assert_holds_and_remove(0, "text");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_are_replaced_or_none),
        cmocka_unit_test(every_mapping_is_watched),
    };
    return cmocka_run_group_tests(tests, make_new_folder, remove_folder);
}
