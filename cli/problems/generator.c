#include "problems/generator.h"

#include "io/progress.h"
#include "text/number_list.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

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

struct suite {
    const struct problem *problem;
    pk_context *context;
    const char *folder;
    uint64_t seed;
};

/* NULL past the last test. */
static const struct planned_test *test_at(const struct suite *suite, size_t index) {
    const struct planned_test *test = &suite->problem->suite[index];
    return test->example || test->shape ? test : NULL;
}

/* Long enough that a name which is cut short is refused as too long. */
struct test_path {
    char text[PATH_MAX + 1];
};

static struct test_path path_of(const struct suite *suite, size_t index, const char *extension) {
    const struct planned_test *test = test_at(suite, index);
    struct phrase name = {"example"};
    if (test->shape)
        snprintf(name.text, sizeof name.text, "%s-%" PRIu32, test->shape, test->size);
    struct test_path path;
    snprintf(path.text, sizeof path.text, "%s/%02zu-%s.%s", suite->folder, index + 1, name.text,
             extension);
    return path;
}

static bool write_test(const struct suite *suite, size_t index) {
    const struct planned_test *test = test_at(suite, index);
    const struct test_path path = path_of(suite, index, "in");
    struct output output;
    if (!output_open(&output, path.text))
        return false;
    if (test->example) {
        output_text(&output, test->example);
    } else if (!write_shape(find_shape(suite->problem, test->shape), test->size,
                            suite->seed + index + 1, &output)) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output);
}

static bool save_answer(const struct suite *suite, size_t index, const struct test *test) {
    const struct test_path path = path_of(suite, index, "ans");
    struct output output;
    if (!output_open(&output, path.text))
        return false;
    write_number_list(suite->context, &output, test->answer, test->n, suite->problem->answer_base,
                      suite->problem->answer_separator);
    return output_commit(&output);
}

static bool write_answer(const struct suite *suite, size_t index) {
    const struct test_path path = path_of(suite, index, "in");
    struct input input;
    if (!input_open(&input, path.text))
        return false;
    struct test test;
    bool ok = solve_test(suite->problem, suite->context, &input, &test);
    test_free_items(&test);
    ok = input_close(&input) && ok && save_answer(suite, index, &test);
    test_free(&test);
    return ok;
}

static bool require_empty(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return fail("%s: cannot read: %s", show_path(folder).text, strerror(errno));
    const struct dirent *entry;
    while ((entry = readdir(listing)) &&
           (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        continue;
    if (entry) {
        fail("%s: the folder is not empty: it holds %s", show_path(folder).text,
             quote_text(entry->d_name).text);
        explain("Name a new or empty one, so that no test is overwritten or left over.");
    }
    closedir(listing);
    return !entry;
}

/* Part of a suite could pass for a whole one. */
static void remove_tests(const struct suite *suite, size_t count) {
    for (size_t index = 0; index < count; index++) {
        unlink(path_of(suite, index, "in").text);
        unlink(path_of(suite, index, "ans").text);
    }
}

bool write_suite(const struct problem *problem, pk_context *context, const char *folder,
                 uint64_t seed, size_t *count) {
    const struct suite suite = {problem, context, folder, seed};
    bool is_new = mkdir(folder, 0777) == 0;
    if (!is_new && errno != EEXIST)
        return fail("%s: cannot make the folder: %s", show_path(folder).text, strerror(errno));
    if (!is_new && !require_empty(folder))
        return false;
    bool ok = true;
    for (*count = 0; ok && test_at(&suite, *count); ++*count)
        ok = write_test(&suite, *count) && write_answer(&suite, *count);
    if (!ok)
        remove_tests(&suite, *count);
    if (!ok && is_new)
        rmdir(folder);
    return ok;
}
