/* What else a process may do around a call: write to its input, or fork. Under the sanitizers,
 * these tests also see any access outside an array. */
#include "common/every_call.h"

#include <pthread.h>
#include <stdatomic.h>

#ifndef PK_SYSTEM_WINDOWS
#include <sys/wait.h>
#include <unistd.h>
#endif

enum damage { FAR_TOO_LARGE, ALL_THE_SAME, ANY_IN_RANGE, DAMAGE_KINDS };

static void spoil_numbers(uint32_t *numbers, size_t count, size_t n, enum damage damage) {
    uint64_t seed = n;
    for (size_t i = 0; i < count; i++)
        numbers[i] = damage == FAR_TOO_LARGE  ? PK_NONE - (uint32_t)i
                     : damage == ALL_THE_SAME ? 1
                                              : draw_below(&seed, n);
}

/* Changes every input from within a callback, so that the moment is the same on each run. */
struct writer {
    const struct arguments *arguments;
    enum damage damage;
    size_t moment, questions;
};

static bool write_at_the_moment(void *user) {
    struct writer *writer = user;
    const struct arguments *a = writer->arguments;
    if (++writer->questions == writer->moment) {
        spoil_numbers(a->in, a->n, a->n, writer->damage);
        spoil_numbers(a->other, a->n, a->n, writer->damage);
        spoil_numbers(a->ends, a->n / 2, a->n, writer->damage);
    }
    return false;
}

static void assert_plausible(pk_status status) {
    assert_true(status == PK_OK || status == PK_OUT_OF_RANGE || status == PK_REPEATED ||
                status == PK_INVALID_ARGUMENT);
}

/* Returns the number of moments that the call offered. */
static size_t write_during(const struct public_call *call, pk_context *context, size_t moment,
                           enum damage damage) {
    struct arguments arguments = new_arguments(call, large_size_of(call));
    struct writer writer = {&arguments, damage, moment, 0};
    pk_context_set_cancel(context, write_at_the_moment, &writer);
    assert_plausible(make_call(call, context, &arguments));
    assert_int_equal(arguments.out[output_room(arguments.n) - 1], 0);
    free_arguments(&arguments);
    return writer.questions;
}

static void input_that_changes_between_passes(void **state) {
    (void)state;
    enum { MOMENTS = 9 };
    pk_context *context = pk_context_new();
    assert_non_null(context);
    pk_context_set_threads(context, 1);
    for (const struct public_call *call = every_call; call->name; call++) {
        if (takes_keys(call))
            continue;
        size_t moments = write_during(call, context, 0, FAR_TOO_LARGE);
        for (size_t k = 0; k < MOMENTS; k++)
            write_during(call, context, 1 + moments * k / MOMENTS, (enum damage)(k % DAMAGE_KINDS));
    }
    pk_context_free(context);
}

/* Keeps spoiling an entry and mending it, so that a check often passes and the next read fails. */
struct flicker {
    volatile uint32_t *entries[2];
    atomic_bool is_done;
};

__attribute__((no_sanitize("thread"))) static void *flicker(void *shared) {
    struct flicker *job = shared;
    for (uint32_t round = 0; !job->is_done; round++) {
        volatile uint32_t *entry = job->entries[round % 2];
        uint32_t right = *entry;
        *entry = round % 3 ? PK_NONE - 1 : 0;
        *entry = right;
    }
    return NULL;
}

static void flicker_during(const struct public_call *call, size_t n, size_t repeats) {
    struct arguments arguments = new_arguments(call, n);
    struct flicker job = {{&arguments.in[n / 2], &arguments.other[n / 2]}, false};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, flicker, &job), 0);
    for (size_t k = 0; k < repeats; k++)
        assert_plausible(make_call(call, NULL, &arguments));
    job.is_done = true;
    assert_int_equal(pthread_join(thread, NULL), 0);
    free_arguments(&arguments);
}

static void input_that_another_thread_keeps_changing(void **state) {
    (void)state;
    for (const struct public_call *call = every_call; call->name; call++) {
        if (takes_keys(call))
            continue;
        flicker_during(call, 12, 3000);
        flicker_during(call, 40, 1000);
        flicker_during(call, 1000, 50);
    }
}

#ifndef PK_SYSTEM_WINDOWS

static bool round_trips(pk_context *context, const uint32_t *perm, size_t n, uint32_t *room) {
    return pk_to_lehmer(context, perm, n, room) == PK_OK &&
           pk_from_lehmer(context, room, n, room) == PK_OK &&
           memcmp(room, perm, n * sizeof *perm) == 0;
}

static void a_forked_child_can_use_threads(void **state) {
    (void)state;
    enum { N = 1 << 18 };
    pk_context *threaded = every_context()[1];
    uint32_t *perm = new_numbers(N);
    uint32_t *room = new_numbers(N);
    fill_shuffled(&(uint64_t){1}, perm, N);
    assert_true(round_trips(threaded, perm, N, room));
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(round_trips(threaded, perm, N, room) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    free(perm);
    free(room);
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
#ifndef PK_SYSTEM_WINDOWS
        cmocka_unit_test(a_forked_child_can_use_threads),
#endif
        cmocka_unit_test(input_that_changes_between_passes),
        cmocka_unit_test(input_that_another_thread_keeps_changing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
