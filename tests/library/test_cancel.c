/* Cancels every call at questions from its first to its last, on one thread and on several. */
#include "common/every_call.h"

#include "base/ranges.h"
#include "support/system.h"

#include <pthread.h>

#ifndef PK_MINIMAL
#include <gmp.h>
#endif

/* Blocks of the library's and of GMP's that have not been freed. */
static size_t live_blocks;

static void *allocate_for_gmp(size_t size) {
    live_blocks++;
    return new_array(size, 1);
}

static void release_for_gmp(void *block, size_t size) {
    (void)size;
    live_blocks--;
    free(block);
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return allocate_for_gmp(size);
}

static void release(void *user, void *block) {
    (void)user;
    release_for_gmp(block, 0);
}

/* Says to stop only once, as a check for a signal would. */
struct canceller {
    pthread_t caller;
    size_t fatal_question; /* from 1; 0 for none */
    atomic_size_t questions;
    atomic_bool ran_elsewhere;
};

static bool answer(void *user) {
    struct canceller *canceller = user;
    if (!pthread_equal(pthread_self(), canceller->caller))
        canceller->ran_elsewhere = true;
    return ++canceller->questions == canceller->fatal_question;
}

static pk_context *new_context(uint32_t threads, struct canceller *canceller) {
    pk_context *context = pk_context_new();
    assert_non_null(context);
    pk_context_set_threads(context, threads);
    pk_context_set_allocator(context, &(pk_allocator){allocate, release, NULL});
    pk_context_set_cancel(context, answer, canceller);
    return context;
}

/* Returns the number of questions that the call asked. */
static size_t cancel_at(const struct public_call *call, pk_context *context,
                        struct canceller *canceller, const struct arguments *arguments,
                        size_t question) {
    *canceller = (struct canceller){.caller = pthread_self(), .fatal_question = question};
    pk_status status = make_call(call, context, arguments);
    bool was_told = question > 0 && canceller->questions >= question;
    if (status != (was_told ? PK_CANCELLED : PK_OK))
        fail_msg("%s, question %zu: %s", call->name, question, pk_status_text(status));
    if (live_blocks > 0 || canceller->ran_elsewhere)
        fail_msg("%s, question %zu: leaks, or asks on another thread", call->name, question);
    assert_int_equal(pk_error_index(context), PK_NONE);
    return canceller->questions;
}

static bool changes_its_input(const struct public_call *call) {
    return strcmp(call->name, "apply_in_place") == 0;
}

static void sweep(const struct public_call *call, uint32_t threads) {
    enum { STOPS = 5 };
    struct canceller canceller;
    pk_context *context = new_context(threads, &canceller);
    size_t n = large_size_of(call);
    struct arguments expected = new_arguments(call, n);
    struct arguments actual = new_arguments(call, n);
    size_t questions = cancel_at(call, context, &canceller, &expected, 0);
    if (threads == 1 && questions < n / ((size_t)4 * PK_RANGE_SIZE))
        fail_msg("%s asks only %zu times", call->name, questions);
    for (size_t stop = 0; stop <= STOPS; stop++)
        cancel_at(call, context, &canceller, &actual, max_size(questions * stop / STOPS, 1));
    if (changes_its_input(call)) {
        assert_ok(pk_validate(NULL, actual.in, n)); /* no item is lost */
    } else {
        cancel_at(call, context, &canceller, &actual, 0);
        assert_numbers_equal(actual.in, expected.in, n);
        assert_numbers_equal(actual.out, expected.out, output_room(n));
    }
    free_arguments(&expected);
    free_arguments(&actual);
    pk_context_free(context);
}

static void every_call_stops_and_frees_its_memory(void **state) {
    (void)state;
    for (const struct public_call *call = every_call; call->name; call++) {

        sweep(call, 1);
        sweep(call, 3);
    }
}

static void an_overlapped_input_survives(void **state) {
    (void)state;
    for (const struct public_call *call = every_call; call->name; call++) {
        if (!call->may_overlap)
            continue;
        struct canceller canceller;
        pk_context *context = new_context(1, &canceller);
        struct arguments original = new_arguments(call, large_size_of(call));
        struct arguments arguments = new_arguments(call, original.n);
        struct arguments overlapping = arguments;
        overlapping.out = overlapping.in;
        size_t last = cancel_at(call, context, &canceller, &original, 0);
        cancel_at(call, context, &canceller, &overlapping, last);
        assert_numbers_equal(arguments.in, original.in, original.n);
        free_arguments(&original);
        free_arguments(&arguments);
        pk_context_free(context);
    }
}

static void a_few_large_items_can_be_cancelled(void **state) {
    (void)state;
    enum { N = 4, ITEM_SIZE = 4 << 20 };
    const uint32_t perm[N] = {1, 2, 3, 0};
    char *items = new_array((size_t)2 * N, ITEM_SIZE);
    struct canceller canceller = {.caller = pthread_self(), .fatal_question = 3};
    pk_context *context = new_context(1, &canceller);
    assert_int_equal(pk_apply(context, perm, items, N, ITEM_SIZE, items + (size_t)N * ITEM_SIZE),
                     PK_CANCELLED);
    canceller.questions = 0;
    assert_int_equal(pk_apply_in_place(context, perm, N, ITEM_SIZE, items), PK_CANCELLED);
    pk_context_free(context);
    free(items);
}

struct stalemate {
    const pk_context *context;
    atomic_bool other_has_begun;
};

/* The other thread's task ends only by cancellation, and the caller's as soon as that has begun. */
static void stall(void *shared, size_t index, uint32_t worker) {
    (void)index;
    struct stalemate *job = shared;
    if (worker > 0)
        job->other_has_begun = true;
    const double deadline = pk_clock_seconds() + 60; /* or a failure would be a hang */
    while ((worker > 0 ? !pk_is_cancelled(job->context, worker) : !job->other_has_begun) &&
           pk_clock_seconds() < deadline)
        pk_yield();
}

static void the_caller_asks_while_it_waits(void **state) {
    (void)state;
    struct canceller canceller = {.caller = pthread_self(), .fatal_question = 10};
    pk_context *context = new_context(2, &canceller);
    assert_int_equal(pk_for_tasks(context, 2, 2, stall, &(struct stalemate){context, false}),
                     PK_CANCELLED);
    assert_false(canceller.ran_elsewhere);
    pk_context_free(context);
}

int main(void) {
#ifndef PK_MINIMAL
    mp_set_memory_functions(allocate_for_gmp, NULL, release_for_gmp);
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_stops_and_frees_its_memory),
        cmocka_unit_test(an_overlapped_input_survives),
        cmocka_unit_test(a_few_large_items_can_be_cancelled),
        cmocka_unit_test(the_caller_asks_while_it_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
