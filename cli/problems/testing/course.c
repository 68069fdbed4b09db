#include "problems/testing/course.h"

#include "support/bits.h"

#include <inttypes.h>

size_t count_suite_tests(const struct session *session) {
    size_t count = 0;
    for (size_t index = 0; find_planned_test(&session->suite, &index); index++)
        count++;
    return count;
}

/* Tests of one size keep the suite's order. */
static size_t place_of_planned(const struct suite *suite, size_t index) {
    const struct planned_test *tests = suite->problem->suite;
    size_t place = 0;
    for (size_t other = 0; find_planned_test(suite, &other); other++)
        place += tests[other].size < tests[index].size ||
                 (tests[other].size == tests[index].size && other < index);
    return place;
}

static size_t planned_at(const struct suite *suite, size_t place) {
    size_t index = 0;
    while (find_planned_test(suite, &index) && place_of_planned(suite, index) != place)
        index++;
    return index;
}

struct stress_test {
    const struct shape *shape;
    uint32_t size;
    uint64_t seed;
};

/* The shapes take turns. Most faults show on very few items, and so do most tests. */
static struct stress_test draw_stress_test(const struct suite *suite, uint64_t number) {
    enum { SEEDS_OF_THE_SUITE = 1000, FEW = 8, SEVERAL = 40 };
    size_t count = 0;
    for (const struct shape *shape = suite->problem->shapes; shape->name; shape++)
        count += is_shape_in(suite, shape);
    const struct shape *shape = suite->problem->shapes;
    for (uint64_t left = number % max_size(count, 1); !is_shape_in(suite, shape) || left-- > 0;)
        shape++;
    const uint64_t seed = suite->seed + SEEDS_OF_THE_SUITE + number;
    struct pk_rng rng = pk_rng_seeded(~seed);
    const uint32_t drawn = pk_rng_below(&rng, 4) > 0 ? FEW : SEVERAL;
    const uint64_t most = drawn < suite->most_items ? drawn : suite->most_items;
    return (struct stress_test){shape, draw_between(&rng, 1, (uint32_t)most), seed};
}

struct phrase name_of_test(const struct session *session, uint64_t place) {
    const size_t planned = count_suite_tests(session);
    if (place < planned)
        return name_planned_test(&session->suite, planned_at(&session->suite, (size_t)place));
    const struct stress_test test = draw_stress_test(&session->suite, place - planned);
    struct phrase name = {""};
    phrase_add(&name, "stress-%" PRIu64 "-%s-%" PRIu32, place - planned + 1, test.shape->name,
               test.size);
    return name;
}

static bool write_test(const struct session *session, uint64_t place, struct output *output) {
    const size_t planned = count_suite_tests(session);
    if (place < planned)
        return write_planned_test(&session->suite, planned_at(&session->suite, (size_t)place),
                                  output);
    const struct stress_test test = draw_stress_test(&session->suite, place - planned);
    return write_shape(test.shape, test.size, test.seed, output);
}

bool prepare_test(const struct session *session, uint64_t place, struct test_file *file) {
    return begin_test_file(file, "test") &&
           finish_test_file(session, file, write_test(session, place, &file->output));
}
