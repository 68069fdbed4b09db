/* The context's settings, its error detail, and the names of the library's constants. */
#include "common/every_call.h"

#include "base/ranges.h"
#include "support/parallel.h"
#include "support/shared_pages.h"
#include "support/system.h"

#include <pthread.h>
#include <stdatomic.h>

static int make_context(void **state) {
    *state = pk_context_new();
    return *state ? 0 : -1;
}

static int free_context(void **state) {
    pk_context_free(*state);
    return 0;
}

static void threads_are_bounded(void **state) {
    pk_context *context = *state;
    uint32_t cores = pk_context_threads(NULL);
    assert_in_range(cores, 1, PK_MAX_THREADS);
    assert_int_equal(pk_context_threads(context), cores);
    pk_context_set_threads(context, 7);
    assert_int_equal(pk_context_threads(context), 7);
    pk_context_set_threads(context, UINT32_MAX);
    assert_int_equal(pk_context_threads(context), PK_MAX_THREADS);
    pk_context_set_threads(context, 0);
    assert_int_equal(pk_context_threads(context), cores);
}

static void a_limit_never_raises_the_instruction_set(void **state) {
    pk_context *context = *state;
    pk_isa best = pk_context_isa(NULL);
    assert_int_equal(pk_context_isa(context), best);
    for (pk_isa limit = PK_ISA_PORTABLE; limit <= PK_ISA_AVX512; limit++) {
        pk_context_limit_isa(context, limit);
        assert_int_equal(pk_context_isa(context), min_size(limit, best));
    }
}

static void *refuse(void *user, size_t size) {
    (void)user;
    (void)size;
    return NULL;
}

static void release_nothing(void *user, void *block) {
    (void)user;
    fail_msg("%p was never allocated", block);
}

static void the_allocator_is_copied_and_can_be_taken_back(void **state) {
    pk_context *context = *state;
    enum { N = 100 };
    uint32_t perm[N];
    fill_identity(perm, N);
    pk_allocator allocator = {refuse, release_nothing, NULL};
    pk_context_set_allocator(context, &allocator);
    memset(&allocator, 0, sizeof allocator);
    assert_int_equal(pk_validate(context, perm, N), PK_NO_MEMORY);
    pk_context_set_allocator(context, NULL);
    assert_ok(pk_validate(context, perm, N));
}

static void assert_detail(const pk_context *context, uint32_t index, uint32_t first_index) {
    assert_int_equal(pk_error_index(context), index);
    assert_int_equal(pk_error_first_index(context), first_index);
}

static void error_detail_is_of_the_last_call(void **state) {
    pk_context *context = *state;
    const uint32_t repeats[] = {0, 2, 1, 2};
    assert_detail(context, PK_NONE, PK_NONE);
    assert_int_equal(pk_validate(context, repeats, 4), PK_REPEATED);
    assert_detail(context, 3, 1);
    assert_int_equal(pk_validate(context, repeats, 2), PK_OUT_OF_RANGE);
    assert_detail(context, 1, PK_NONE);
    for (const struct public_call *call = every_call; call->name; call++) {
        struct arguments arguments = new_arguments(call, 10);
        assert_int_equal(pk_validate(context, repeats, 4), PK_REPEATED);
        assert_ok(make_call(call, context, &arguments));
        assert_detail(context, PK_NONE, PK_NONE);
        free_arguments(&arguments);
    }
}

static void null_keeps_no_settings(void **state) {
    pk_context_set_threads(NULL, pk_context_threads(*state) + 1);
    pk_context_limit_isa(NULL, PK_ISA_PORTABLE);
    pk_context_set_allocator(NULL, &(pk_allocator){refuse, release_nothing, NULL});
    pk_context_set_progress(NULL, NULL, NULL);
    pk_context_free(NULL);
    assert_int_equal(pk_context_threads(NULL), pk_context_threads(*state));
    assert_int_equal(pk_context_isa(NULL), pk_context_isa(*state));
    assert_int_equal(pk_validate(NULL, (const uint32_t[]){0, 0}, 2), PK_REPEATED);
    assert_detail(NULL, PK_NONE, PK_NONE);
}

static void every_call_takes_null(void **state) {
    enum { N = 100 };
    for (const struct public_call *call = every_call; call->name; call++) {
        struct arguments with = new_arguments(call, N);
        struct arguments without = new_arguments(call, N);
        assert_ok(make_call(call, *state, &with));
        assert_ok(make_call(call, NULL, &without));
        assert_numbers_equal(without.out, with.out, output_room(N));
        spoil_arguments(&without);
        assert_int_equal(make_call(call, NULL, &without) == PK_OK, call->takes_anything);
        free_arguments(&with);
        free_arguments(&without);
    }
}

struct listener {
    pthread_t caller;
    atomic_size_t reports, bad_reports;
};

static void listen_to_progress(void *user, uint64_t done, uint64_t total) {
    struct listener *listener = user;
    listener->reports++;
    listener->bad_reports += done > total || !pthread_equal(pthread_self(), listener->caller);
}

static size_t count_reports(const struct public_call *call, pk_context *context, uint32_t threads) {
    struct listener listener = {.caller = pthread_self()};
    struct arguments arguments = new_arguments(call, large_size_of(call));
    pk_context_set_threads(context, threads);
    pk_context_set_progress(context, listen_to_progress, &listener);
    assert_ok(make_call(call, context, &arguments));
    free_arguments(&arguments);
    if (listener.bad_reports > 0)
        fail_msg("%s reports more than its total, or on another thread", call->name);
    return listener.reports;
}

/* Among several threads the caller's may get no work, so only one alone is sure to report. */
static void progress_comes_on_the_calling_thread(void **state) {
    size_t reporting_calls = 0;
    for (const struct public_call *call = every_call; call->name; call++) {
        reporting_calls += count_reports(call, *state, 1) > 0;
        count_reports(call, *state, 4);
    }
    assert_true(reporting_calls > 0);
}

static void progress_can_be_stopped(void **state) {
    enum { N = 100000 };
    struct listener listener = {.caller = pthread_self()};
    uint32_t *zeros = new_numbers(N);
    uint32_t *perm = new_numbers(N);
    pk_context_set_threads(*state, 1);
    pk_context_set_progress(*state, listen_to_progress, &listener);
    assert_ok(pk_from_lehmer(*state, zeros, N, perm));
    assert_true(atomic_exchange(&listener.reports, 0) > 0);
    pk_context_set_progress(*state, NULL, &listener);
    assert_ok(pk_from_lehmer(*state, zeros, N, perm));
    assert_int_equal(listener.reports, 0);
    free(zeros);
    free(perm);
}

static pthread_key_t ending;
static atomic_size_t ended_threads;

static void count_ended_thread(void *value) {
    (void)value;
    ended_threads++;
}

/* The caller's task waits for the other thread's, so that each takes one. */
static void meet(void *shared, size_t index, uint32_t worker) {
    (void)index;
    atomic_bool *has_met = shared;
    if (worker > 0) {
        pthread_setspecific(ending, &ending);
        *has_met = true;
    }
    while (!*has_met)
        pk_yield();
}

static bool leaves_a_thread(const pk_context *context) {
    ended_threads = 0;
    assert_int_equal(pthread_key_create(&ending, count_ended_thread), 0);
    atomic_bool has_met = false;
    assert_ok(pk_for_tasks(context, 2, 2, meet, &has_met));
    pthread_key_delete(ending);
    return ended_threads == 0;
}

static pk_status look_for_a_kept_thread(pk_context *context, size_t row, void *is_kept) {
    (void)row;
    *(bool *)is_kept = leaves_a_thread(context);
    return PK_OK;
}

static void only_a_lent_pool_keeps_threads(void **state) {
    pk_context_lend(*state, pk_process_pool(), NULL);
    assert_true(leaves_a_thread(*state));
    assert_false(leaves_a_thread(every_context()[0]));
    assert_false(leaves_a_thread(NULL));
    bool is_kept_in_a_row = false;
    assert_ok(pk_for_rows(*state, 1, 1, look_for_a_kept_thread, &is_kept_in_a_row, NULL));
    assert_true(is_kept_in_a_row);
}

static bool takes_shared_pages(pk_context *context) {
    void *array = pk_allocate(context, 100000, 1);
    assert_non_null(array);
    bool is_shared = pk_shared_pages_give_back(pk_process_pages(), array);
    if (!is_shared)
        pk_release(context, array);
    return is_shared;
}

static void only_lent_pages_are_shared(void **state) {
#ifdef PK_SANITIZED
    skip(); /* all memory comes from the heap */
#endif
    pk_context_lend(*state, NULL, pk_process_pages());
    pk_context child = pk_child_context(*state);
    assert_true(takes_shared_pages(*state));
    assert_true(takes_shared_pages(&child));
    assert_false(takes_shared_pages(every_context()[0]));
    assert_false(takes_shared_pages(NULL));
}

/* One past the last status stands for all that are unknown. */
static void each_status_has_its_own_text(void **state) {
    (void)state;
    for (int status = PK_OK; status <= PK_NEEDS_GMP + 1; status++) {
        assert_true(strlen(pk_status_text((pk_status)status)) > 0);
        for (int earlier = PK_OK; earlier < status; earlier++)
            assert_string_not_equal(pk_status_text((pk_status)status),
                                    pk_status_text((pk_status)earlier));
    }
}

static void names_are_as_the_header_says(void **state) {
    (void)state;
    assert_string_equal(pk_version(), PK_VERSION);
    assert_string_equal(pk_isa_name(PK_ISA_PORTABLE), "portable");
    assert_string_equal(pk_isa_name(PK_ISA_AVX2), "avx2");
    assert_string_equal(pk_isa_name(PK_ISA_AVX512), "avx512");
    assert_null(pk_isa_name((pk_isa)(PK_ISA_AVX512 + 1)));
}

#define WITH_CONTEXT(test) cmocka_unit_test_setup_teardown(test, make_context, free_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CONTEXT(threads_are_bounded),
        WITH_CONTEXT(a_limit_never_raises_the_instruction_set),
        WITH_CONTEXT(the_allocator_is_copied_and_can_be_taken_back),
        WITH_CONTEXT(error_detail_is_of_the_last_call),
        WITH_CONTEXT(null_keeps_no_settings),
        WITH_CONTEXT(every_call_takes_null),
        WITH_CONTEXT(progress_comes_on_the_calling_thread),
        WITH_CONTEXT(progress_can_be_stopped),
        WITH_CONTEXT(only_a_lent_pool_keeps_threads),
        WITH_CONTEXT(only_lent_pages_are_shared),
        cmocka_unit_test(each_status_has_its_own_text),
        cmocka_unit_test(names_are_as_the_header_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
