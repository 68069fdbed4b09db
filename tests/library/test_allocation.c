/* Fails a call's first allocation, then its second, and so on until a run meets no fault. The
 * result must then be that of the system's allocator on one thread, which the other tests check. */
#include "common/every_call.h"

#include "support/system.h"

#include <pthread.h>
#include <stdatomic.h>

enum { SMALL_SIZE = 100, THREADS = 3, DIRT = 0xa5, LEAST_ALIGNMENT = _Alignof(max_align_t) };

/* An allocator that promises no more than the header asks for. */
struct heap {
    pthread_t caller;
    size_t failing; /* the request to refuse, from 1 */
    size_t requests, live_blocks;
    atomic_bool was_misused;
};

static void *allocate(void *user, size_t size) {
    struct heap *heap = user;
    heap->was_misused |= !pthread_equal(pthread_self(), heap->caller);
    if (++heap->requests == heap->failing)
        return NULL;
    void *line = pk_malloc_aligned(CACHE_LINE, LEAST_ALIGNMENT + size);
    if (!line)
        abort();
    heap->live_blocks++;
    return memset((char *)line + LEAST_ALIGNMENT, DIRT, size);
}

static void release(void *user, void *block) {
    struct heap *heap = user;
    heap->was_misused |= !block || !pthread_equal(pthread_self(), heap->caller);
    heap->live_blocks--;
    if (block)
        pk_free_aligned((char *)block - LEAST_ALIGNMENT);
}

struct trial {
    const struct public_call *call;
    size_t n;
    bool overlaps, is_spoiled;
};

static void require(bool holds, const struct trial *trial, const struct heap *heap,
                    const char *fault) {
    if (!holds)
        fail_msg("%s, n = %zu%s, failing allocation %zu: %s", trial->call->name, trial->n,
                 trial->overlaps ? ", overlapping" : "", heap->failing, fault);
}

static struct arguments arguments_for(const struct trial *trial) {
    struct arguments arguments = new_arguments(trial->call, trial->n);
    if (trial->is_spoiled)
        spoil_arguments(&arguments);
    return arguments;
}

static pk_status run_on_heap(const struct trial *trial, struct heap *heap,
                             struct arguments arguments) {
    pk_context *context = pk_context_new();
    assert_non_null(context);
    pk_context_set_threads(context, THREADS);
    pk_context_set_allocator(context, &(pk_allocator){allocate, release, heap});
    if (trial->overlaps)
        arguments.out = arguments.in;
    pk_status status = make_call(trial->call, context, &arguments);
    pk_context_free(context);
    require(heap->live_blocks == 0, trial, heap, "a block leaks");
    require(!heap->was_misused, trial, heap, "the allocator got NULL, or ran on another thread");
    return status;
}

static bool are_equal(const uint32_t *a, const uint32_t *b, size_t n) {
    return memcmp(a, b, n * sizeof *a) == 0;
}

static bool have_same_inputs(const struct arguments *a, const struct arguments *b) {
    return are_equal(a->in, b->in, a->n) && are_equal(a->other, b->other, a->n);
}

static bool has_result(const struct trial *trial, const struct arguments *actual,
                       const struct arguments *expected) {
    if (trial->overlaps)
        return are_equal(actual->in, expected->out, trial->n);
    return have_same_inputs(actual, expected) &&
           are_equal(actual->out, expected->out, output_room(trial->n));
}

/* Returns the number of faults that the call met. */
static size_t fail_each_allocation(const struct trial *trial) {
    struct arguments expected = arguments_for(trial);
    struct arguments actual = arguments_for(trial);
    struct heap heap = {0};
    pk_status status;
    for (;;) {
        heap = (struct heap){.caller = pthread_self(), .failing = heap.failing + 1};
        memset(actual.out, 0, output_room(trial->n) * sizeof *actual.out);
        status = run_on_heap(trial, &heap, actual);
        if (heap.requests < heap.failing)
            break;
        require(status == PK_NO_MEMORY, trial, &heap, pk_status_text(status));
        require(have_same_inputs(&actual, &expected), trial, &heap, "an input changed");
    }
    require(status == make_call(trial->call, every_context()[0], &expected) &&
                (status != PK_OK) == trial->is_spoiled,
            trial, &heap, pk_status_text(status));
    require(trial->is_spoiled ? have_same_inputs(&actual, &expected)
                              : has_result(trial, &actual, &expected),
            trial, &heap, "the result is wrong");
    free_arguments(&expected);
    free_arguments(&actual);
    return heap.failing - 1;
}

static size_t at_both_sizes(struct trial trial) {
    trial.n = SMALL_SIZE;
    size_t faults = fail_each_allocation(&trial);
    trial.n = large_size_of(trial.call);
    return faults + fail_each_allocation(&trial);
}

static void separate_outputs(void **state) {
    (void)state;
    skip_under_thread_sanitizer();
    for (const struct public_call *call = every_call; call->name; call++) {
        bool needs_memory = strcmp(call->name, "invert") != 0 && strcmp(call->name, "random") != 0;
        assert_int_equal(at_both_sizes((struct trial){.call = call}) > 0, needs_memory);
    }
}

static void overlapping_outputs(void **state) {
    (void)state;
    for (const struct public_call *call = every_call; call->name; call++)
        if (call->may_overlap)
            assert_true(at_both_sizes((struct trial){.call = call, .overlaps = true}) > 0);
}

static void faulty_inputs(void **state) {
    (void)state;
    for (const struct public_call *call = every_call; call->name; call++)
        if (!call->takes_anything)
            at_both_sizes(
                (struct trial){.call = call, .overlaps = call->may_overlap, .is_spoiled = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_outputs),
        cmocka_unit_test(overlapping_outputs),
        cmocka_unit_test(faulty_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
