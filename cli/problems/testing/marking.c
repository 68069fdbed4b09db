#include "problems/testing/marking.h"

#include "io/progress.h"
#include "problems/testing/course.h"
#include "problems/testing/reports.h"
#include "problems/testing/workshop.h"
#include "support/bits.h"

#include <math.h>
#include <stdlib.h>

struct marking {
    const struct session *session;
    const struct marking_settings *settings;
    struct solution *solutions;
    size_t count;
    struct outcome *outcomes; /* of the last step, for each solution */
    struct grade *grades;
    struct failure failure;
};

static bool writes_report(const struct marking *marking) {
    return !marking->settings->is_table && !marking->settings->is_json;
}

/* ---- The course ---- */

static bool build(struct marking *marking) {
    progress_job("building", 0, 0);
    if (!build_solutions(marking->session, marking->solutions, marking->count, marking->outcomes))
        return false;
    for (size_t i = 0; i < marking->count; i++)
        marking->grades[i] = (struct grade){&marking->solutions[i], marking->outcomes[i],
                                            .tests = count_tests(marking->session), .seconds = NAN,
                                            .megabytes = NAN};
    return true;
}

static void add_outcome(struct grade *grade, const struct outcome *outcome,
                        const struct phrase *test, uint64_t place) {
    grade->passed += outcome->mark == MARK_ACCEPTED;
    grade->seconds = greater_use(grade->seconds, outcome->seconds);
    grade->megabytes = greater_use(grade->megabytes, outcome->megabytes);
    if (grade->outcome.mark != MARK_ACCEPTED || outcome->mark == MARK_ACCEPTED)
        return;
    grade->outcome = *outcome;
    grade->failed_test = *test;
    grade->failed_place = place;
}

static bool run_test(struct marking *marking, uint64_t place) {
    const struct session *session = marking->session;
    struct test_file *file = failing_test(&marking->failure);
    const struct phrase name = name_of_test(session, place);
    if (!prepare_test(session, place, file))
        return false;
    progress_job("testing", place, count_tests(session));
    if (!try_solutions(session, marking->solutions, marking->count, &file->test, file->path.text,
                       marking->outcomes))
        return false;
    for (size_t i = 0; i < marking->count; i++)
        add_outcome(&marking->grades[i], &marking->outcomes[i], &name, place);
    if (writes_report(marking) &&
        (place < count_suite_tests(session) || marking->outcomes->mark != MARK_ACCEPTED))
        write_test_line(marking->settings->output, name.text, marking->outcomes);
    return true;
}

/* One solution stops at its first failure, while a table counts every test that was passed. */
static bool has_more_to_run(const struct marking *marking) {
    if (marking->settings->output->error)
        return false;
    for (size_t i = 0; i < marking->count; i++) {
        const enum mark mark = marking->grades[i].outcome.mark;
        if (marking->settings->is_table ? mark != MARK_COMPILE_ERROR : mark == MARK_ACCEPTED)
            return true;
    }
    return false;
}

/* ---- After a failure ---- */

static bool save(const struct marking_settings *settings, pk_string test) {
    struct output *saved = output_open_side(settings->output, settings->save_path);
    if (saved)
        output_bytes(saved, test.data, test.size);
    return saved != NULL;
}

/* Leaves the smallest failing test in `failure`. On a test for a limit, every run would be slow. */
static bool find_smallest(struct marking *marking, struct grade *grade) {
    struct failure *failure = &marking->failure;
    failure->outcome = grade->outcome;
    if (!prepare_test(marking->session, grade->failed_place, failing_test(failure)))
        return false;
    if (is_limit(grade->outcome.mark))
        return true;
    if (!shrink_failure(marking->session, grade->solution, failure))
        return false;
    grade->smallest = failing_test(failure)->input.text;
    return true;
}

/* ---- After a success ---- */

/* What the tests of old judges have, in place of a space, a line end and the last line end. */
static const struct layout_of_test {
    const char *name, *space, *line_end, *last_end;
} old_layouts[] = {
    {"CRLF line ends", " ", "\r\n", "\r\n"},
    {"extra spaces", "  ", " \n", " \n"},
    {"no final line end", " ", "\n", ""},
};

static bool write_in_layout(const char *path, pk_string test, const struct layout_of_test *layout) {
    struct output output;
    remove_file(path);
    if (!output_open(&output, path))
        return false;
    for (const char *at = test.data; at < end_of(test); at++) {
        if (*at == ' ' || *at == '\n')
            output_text(&output, *at == ' '              ? layout->space
                                 : at + 1 < end_of(test) ? layout->line_end
                                                         : layout->last_end);
        else
            output_bytes(&output, at, 1);
    }
    return output_commit(&output);
}

/* On a few of the smallest tests. */
static bool try_layout(struct marking *marking, const struct layout_of_test *layout) {
    enum { TESTS_SEEN = 20, TESTS_TRIED = 4 };
    const struct session *session = marking->session;
    const struct path path = format_path("%s/other-layout", workshop_folder());
    struct test_file *file = failing_test(&marking->failure);
    const size_t seen = min_size(count_suite_tests(session), TESTS_SEEN);
    struct outcome outcome = {.mark = MARK_ACCEPTED};
    for (size_t i = 1; i <= TESTS_TRIED && outcome.mark == MARK_ACCEPTED; i++)
        if (!prepare_test(session, (seen - 1) * i / TESTS_TRIED, file) ||
            !write_in_layout(path.text, file->input.text, layout) ||
            !try_solutions(session, marking->solutions, 1, &file->test, path.text, &outcome))
            return false;
    if (outcome.mark != MARK_ACCEPTED)
        remark_on_layout(writes_report(marking) ? marking->settings->output : NULL, layout->name,
                         &outcome);
    return true;
}

/* ---- The result ---- */

static bool conclude(struct marking *marking, struct grade *grade) {
    const struct marking_settings *settings = marking->settings;
    const enum mark mark = grade->outcome.mark;
    const bool shows_test = *grade->failed_test.text && (!settings->is_table || settings->is_json);
    if (shows_test && !find_smallest(marking, grade))
        return false;
    for (size_t i = 0; i < COUNT_OF(old_layouts) && mark == MARK_ACCEPTED && !settings->is_table;
         i++)
        if (!try_layout(marking, &old_layouts[i]))
            return false;
    if (writes_report(marking))
        write_report(settings->output, grade, &marking->failure);
    else
        write_grade(settings->output, grade, settings->is_json);
    if (shows_test && settings->save_path &&
        !save(settings, failing_test(&marking->failure)->input.text))
        return false;
    return close_failure(&marking->failure);
}

static bool mark_all(struct marking *marking, bool *are_all_accepted) {
    bool ok = build(marking);
    for (uint64_t place = 0;
         ok && place < count_tests(marking->session) && has_more_to_run(marking); place++)
        ok = run_test(marking, place);
    if (ok && marking->settings->is_table && !marking->settings->is_json)
        write_grade_headings(marking->settings->output);
    *are_all_accepted = true;
    for (size_t i = 0; ok && i < marking->count; i++) {
        ok = conclude(marking, &marking->grades[i]);
        *are_all_accepted &= marking->grades[i].outcome.mark == MARK_ACCEPTED;
    }
    return ok;
}

bool mark_solutions(const struct session *session, const struct solutions *solutions,
                    const struct marking_settings *settings, bool *are_all_accepted) {
    struct marking marking = {session,
                              settings,
                              solutions->list,
                              solutions->count,
                              .outcomes = calloc(solutions->count, sizeof *marking.outcomes),
                              .grades = calloc(solutions->count, sizeof *marking.grades)};
    bool ok = marking.outcomes && marking.grades ? mark_all(&marking, are_all_accepted)
                                                 : fail_no_memory();
    ok &= close_failure(&marking.failure);
    free(marking.outcomes);
    free(marking.grades);
    return ok;
}
