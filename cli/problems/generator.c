#include "problems/generator.h"

#include "io/progress.h"
#include "text/number_list.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

const struct shape *find_shape(const struct problem *problem, const char *name) {
    for (const struct shape *shape = problem->shapes; shape->name; shape++)
        if (strcmp(shape->name, name) == 0)
            return shape;
    return NULL;
}

bool write_shape(const struct shape *shape, uint32_t n, uint64_t seed, struct output *output) {
    progress_stage("generating");
    return shape->write(&(struct generation){n, pk_rng_seeded(seed), output, shape->recipe});
}

bool is_shape_in(const struct suite *suite, const struct shape *shape) {
    return suite->allows_repeats || !shape->has_repeats;
}

bool find_planned_test(const struct suite *suite, size_t *index) {
    for (const struct planned_test *test; (test = &suite->problem->suite[*index])->size > 0;
         ++*index)
        if (test->size <= suite->most_items &&
            (!test->shape || is_shape_in(suite, find_shape(suite->problem, test->shape))))
            return true;
    return false;
}

struct phrase name_planned_test(const struct suite *suite, size_t index) {
    const struct planned_test *test = &suite->problem->suite[index];
    struct phrase name = {""};
    if (test->shape)
        phrase_add(&name, "%02zu-%s-%" PRIu32, index + 1, test->shape, test->size);
    else
        phrase_add(&name, "%02zu-example", index + 1);
    return name;
}

bool write_planned_test(const struct suite *suite, size_t index, struct output *output) {
    const struct planned_test *test = &suite->problem->suite[index];
    if (test->shape)
        return write_shape(find_shape(suite->problem, test->shape), test->size,
                           suite->seed + index + 1, output);
    output_text(output, test->example);
    return true;
}

/* ---- A suite in a folder ---- */

static struct path path_of(const struct suite *suite, const char *folder, size_t index,
                           const char *extension) {
    return format_path("%s/%s.%s", folder, name_planned_test(suite, index).text, extension);
}

static bool save_test(const struct suite *suite, size_t index, const char *path) {
    struct output output;
    return output_open(&output, path) &&
           output_conclude(&output, write_planned_test(suite, index, &output));
}

static bool save_answer(pk_context *context, const struct test *test, const char *path) {
    struct output output;
    if (!output_open(&output, path))
        return false;
    write_number_list(context, &output, test->answer, test->n, test->problem->answer_base,
                      test->problem->answer_separator);
    return output_commit(&output);
}

static bool save_with_answer(const struct suite *suite, pk_context *context, const char *folder,
                             size_t index) {
    const struct path path = path_of(suite, folder, index, "in");
    struct input input;
    if (!save_test(suite, index, path.text) || !input_open(&input, path.text))
        return false;
    struct test test;
    bool ok = solve_own_test(suite->problem, context, &input, &test);
    test_free_items(&test);
    ok = input_close(&input) && ok &&
         save_answer(context, &test, path_of(suite, folder, index, "ans").text);
    test_free(&test);
    return ok;
}

static bool keep_first_name(void *first, const char *name) {
    *(struct phrase *)first = quote_text(name);
    return false;
}

static bool require_empty(const char *folder) {
    struct phrase first = {""};
    const int error = list_folder(folder, keep_first_name, &first);
    if (error)
        return fail("%s: cannot read: %s", show_path(folder).text, strerror(error));
    if (!*first.text)
        return true;
    fail("%s: the folder is not empty: it holds %s", show_path(folder).text, first.text);
    return explain("Name a new or empty one, so that no test is overwritten or left over.");
}

/* Part of a suite could pass for a whole one. */
static void remove_tests(const struct suite *suite, const char *folder) {
    for (size_t index = 0; find_planned_test(suite, &index); index++) {
        remove_file(path_of(suite, folder, index, "in").text);
        remove_file(path_of(suite, folder, index, "ans").text);
    }
}

bool write_suite(const struct suite *suite, pk_context *context, const char *folder,
                 size_t *count) {
    const int error = make_one_folder(folder);
    const bool is_new = error == 0;
    if (!is_new && error != EEXIST)
        return fail("%s: cannot make the folder: %s", show_path(folder).text, strerror(error));
    if (!is_new && !require_empty(folder))
        return false;
    bool ok = true;
    *count = 0;
    for (size_t index = 0; ok && find_planned_test(suite, &index); index++, ++*count)
        ok = save_with_answer(suite, context, folder, index);
    if (!ok)
        remove_tests(suite, folder);
    if (!ok && is_new)
        remove_empty_folder(folder);
    return ok;
}
