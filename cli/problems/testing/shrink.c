#include "problems/testing/shrink.h"

#include "io/progress.h"
#include "problems/shrinker.h"
#include "support/bits.h"
#include "support/system.h"

enum {
    SECONDS_TO_SHRINK = 10,
    /* A removal makes every later run cheaper, so it is tried in this many times smaller parts
     * before any other edit is. */
    LEAD_OF_REMOVALS = 8,
};

struct search {
    const struct session *session;
    const struct solution *solution;
    struct failure *failure;
    double deadline;
    uint64_t gains;
    bool has_error; /* of permkit's own */
};

static const struct test *best_test(const struct search *search) {
    return &failing_test(search->failure)->test;
}

static bool goes_on(const struct search *search) {
    return !search->has_error && pk_clock_seconds() < search->deadline;
}

static bool does_anything(const struct test *test, struct change change) {
    if (change.edit == EDIT_REMOVE)
        return count_left(test, change) > 0;
    for (size_t item = change.first; item < change.end; item++)
        if (test->problem->shrinker->alters(test, change.edit, item))
            return true;
    return false;
}

/* Every gain is a step down in this order, so the search ends. */
static bool is_smaller(pk_string text, pk_string than) {
    return text.size != than.size ? text.size < than.size
                                  : memcmp(text.data, than.data, text.size) < 0;
}

/* Sets `*is_fit` to whether the changed test is smaller, and still a test of this suite. */
static bool write_candidate(const struct search *search, struct change change,
                            struct test_file *candidate, bool *is_fit) {
    const struct session *session = search->session;
    const struct problem *problem = session->suite.problem;
    const struct test_file *best = failing_test(search->failure);
    if (!begin_test_file(candidate, search->failure->current == 0 ? "smaller" : "test") ||
        !finish_test_file(session, candidate,
                          problem->shrinker->write(&best->test, change, &candidate->output)))
        return false;
    size_t repeat = candidate->test.n;
    if (problem->find_repeat && !session->suite.allows_repeats &&
        !problem->find_repeat(session->context, &candidate->test, &repeat))
        return false;
    *is_fit = repeat == candidate->test.n && is_smaller(candidate->input.text, best->input.text);
    return true;
}

/* Keeps the change, and returns true, if the solution still fails. */
static bool try_change(struct search *search, struct change change) {
    struct failure *failure = search->failure;
    struct test_file *candidate = &failure->files[1 - failure->current];
    struct outcome outcome = {.mark = MARK_ACCEPTED};
    bool is_fit = false;
    search->has_error = !write_candidate(search, change, candidate, &is_fit);
    progress_job("shrinking", 0, 0);
    if (is_fit)
        search->has_error = !try_solutions(search->session, search->solution, 1, &candidate->test,
                                           candidate->path.text, &outcome);
    if (search->has_error || outcome.mark != failure->outcome.mark)
        return false;
    failure->current = 1 - failure->current;
    failure->outcome = outcome;
    search->gains++;
    return true;
}

/* Tries an edit on each of so many parts of the test, from the last. Returns whether any gained. */
static bool sweep(struct search *search, uint32_t edit, size_t parts) {
    const uint64_t gains = search->gains;
    const size_t step = divide_up(best_test(search)->n, parts);
    for (size_t end = best_test(search)->n; end > 0 && goes_on(search);
         end -= min_size(step, end)) {
        const struct change change = {edit, end - min_size(step, end), end};
        if (does_anything(best_test(search), change))
            try_change(search, change);
    }
    return search->gains > gains;
}

/* From halves down to single items. */
static void sweep_at_every_scale(struct search *search) {
    const uint32_t edits = search->session->suite.problem->shrinker->edits;
    for (size_t parts = 2; parts < 2 * best_test(search)->n * LEAD_OF_REMOVALS && goes_on(search);
         parts *= 2) {
        while (parts < 2 * best_test(search)->n && sweep(search, EDIT_REMOVE, parts))
            continue;
        for (uint32_t edit = EDIT_REMOVE + 1; edit < edits && parts >= LEAD_OF_REMOVALS; edit++)
            sweep(search, edit, parts / LEAD_OF_REMOVALS);
    }
}

bool shrink_failure(const struct session *session, const struct solution *solution,
                    struct failure *failure) {
    struct search search = {session, solution, failure,
                            .deadline = pk_clock_seconds() + (double)SECONDS_TO_SHRINK};
    uint64_t gains;
    do {
        gains = search.gains;
        sweep_at_every_scale(&search);
    } while (search.gains > gains);
    return !search.has_error;
}

bool close_failure(struct failure *failure) {
    bool ok = close_test_file(&failure->files[0]);
    ok &= close_test_file(&failure->files[1]);
    failure->current = 0;
    return ok;
}
