/* Tasks on threads. This is a program of its own, since the C library keeps the stacks of finished
 * threads, and could start another on one of them under any limit. */
#include "common/harness.h"

#include "support/parallel.h"
#include "support/system.h"

#ifndef PK_SYSTEM_WINDOWS
#include <sys/mman.h>
#include <sys/resource.h>
#endif

enum { TASKS = 1000, PROBE_SIZE = 1 << 16 };

struct record {
    uint32_t runs[TASKS], workers[TASKS];
};

static void record_task(void *shared, size_t index, uint32_t worker) {
    struct record *record = shared;
    record->runs[index]++;
    record->workers[index] = worker;
}

static void check_record(const struct record *record, uint32_t threads) {
    for (size_t i = 0; i < TASKS; i++) {
        assert_int_equal(record->runs[i], 1);
        assert_in_range(record->workers[i], 0, threads - 1);
    }
}

#ifndef PK_SYSTEM_WINDOWS

/* Emulators ignore a limit on data. */
static bool can_map_memory(void) {
    void *probe =
        mmap(NULL, PROBE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return probe != MAP_FAILED && munmap(probe, PROBE_SIZE) == 0;
}

static void threads_that_cannot_start_leave_their_work_to_the_first(void **state) {
    (void)state;
#ifdef PK_SANITIZED
    skip(); /* a sanitizer dies when it cannot map its own memory */
#endif
    struct record record = {0};
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_DATA, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_DATA, &(struct rlimit){1, usual.rlim_max}), 0);
    bool is_limited = !can_map_memory();
    pk_run_tasks_in(NULL, 8, TASKS, record_task, NULL, &record);
    assert_int_equal(setrlimit(RLIMIT_DATA, &usual), 0);
    if (!is_limited)
        skip();
    check_record(&record, 1);
}

#endif

static void each_task_runs_once_on_any_number_of_threads(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 4 * PK_MAX_THREADS; threads *= 2) {
        struct record record = {0};
        pk_run_tasks_in(NULL, threads, TASKS, record_task, NULL, &record);
        check_record(&record, (uint32_t)min_size(threads, PK_MAX_THREADS));
    }
}

/* More than a whole stack, as a program that uses the library may have. */
static _Thread_local volatile char thread_locals[1 << 20];

static void *fill_stack(void *result) {
    volatile char frame[200 << 10];
    for (size_t i = 0; i < sizeof frame; i++)
        frame[i] = 1;
    thread_locals[0] = frame[0];
    *(char *)result = thread_locals[0];
    return NULL;
}

static void thread_locals_take_nothing_from_the_stack(void **state) {
    (void)state;
    pthread_t thread;
    char result = 0;
    assert_true(pk_start_thread(&thread, fill_stack, &result));
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(result, 1);
}

/* Last, since its threads stay. Loops of every width follow one another without a pause. */
static void kept_threads_serve_loop_after_loop(void **state) {
    (void)state;
    for (uint32_t loop = 0; loop < 500; loop++) {
        struct record record = {0};
        uint32_t threads = 1 + loop % 5;
        pk_run_tasks(threads, TASKS, record_task, &record);
        check_record(&record, threads);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
#ifndef PK_SYSTEM_WINDOWS
        cmocka_unit_test(threads_that_cannot_start_leave_their_work_to_the_first),
#endif
        cmocka_unit_test(each_task_runs_once_on_any_number_of_threads),
        cmocka_unit_test(thread_locals_take_nothing_from_the_stack),
        cmocka_unit_test(kept_threads_serve_loop_after_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
