/* Equal keys put all the work of a match into one part, and that of a concatenation order into one
 * bucket. Both must still ask about cancellation as they go, stop at once, and free their memory.
 */
#include "common/harness.h"

#include "base/ranges.h"

enum { N = 1 << 18, STOPS = 12 };

struct observer {
    size_t fatal_question, questions; /* from 1 */
    size_t live_blocks;
};

static bool answer(void *user) {
    struct observer *observer = user;
    return ++observer->questions == observer->fatal_question;
}

static void *allocate(void *user, size_t size) {
    ((struct observer *)user)->live_blocks++;
    return new_array(size, 1);
}

static void release(void *user, void *block) {
    ((struct observer *)user)->live_blocks--;
    free(block);
}

typedef pk_status call_fn(pk_context *context, const pk_string *keys, uint32_t *out);

static pk_status match(pk_context *context, const pk_string *keys, uint32_t *out) {
    return pk_match(context, keys, keys, N, out);
}

static pk_status concatenate(pk_context *context, const pk_string *keys, uint32_t *out) {
    return pk_concat_order(context, keys, N, PK_CONCAT_SMALLEST, out);
}

/* Returns the number of questions that the call asked. */
static size_t cancel_at(call_fn *call, const pk_string *keys, uint32_t threads, size_t question) {
    static uint32_t out[N];
    struct observer observer = {.fatal_question = question};
    pk_context *context = pk_context_new();
    pk_context_set_threads(context, threads);
    pk_context_set_cancel(context, answer, &observer);
    pk_context_set_allocator(context, &(pk_allocator){allocate, release, &observer});
    pk_status status = call(context, keys, out);
    assert_int_equal(status, question > 0 && observer.questions >= question ? PK_CANCELLED : PK_OK);
    assert_int_equal(observer.live_blocks, 0);
    pk_context_free(context);
    return observer.questions;
}

/* The keys are prefixes of one text, with a few sizes from `shortest` on. Returns the questions. */
static size_t sweep(call_fn *call, size_t shortest, size_t sizes) {
    static pk_string keys[N];
    for (size_t i = 0; i < N; i++)
        keys[i] = (pk_string){"abababababababababababababcabab", shortest + 2 * (i % sizes)};
    size_t questions = cancel_at(call, keys, 1, 0);
    for (size_t stop = 0; stop <= STOPS; stop++)
        cancel_at(call, keys, stop % 3 == 1 ? 3 : 1, max_size(questions * stop / STOPS, 1));
    return questions;
}

static void a_match_stops(void **state) {
    (void)state;
    size_t exact = sweep(match, 4, 1);
    assert_true(sweep(match, 20, 1) >= exact + N / PK_RANGE_SIZE); /* confirming asks too */
}

/* Five passes ask between ranges. The other questions come from within the one bucket. */
static void a_concatenation_order_stops(void **state) {
    (void)state;
    assert_true(sweep(concatenate, 2, 15) > (size_t)10 * N / PK_RANGE_SIZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_stops),
        cmocka_unit_test(a_concatenation_order_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
