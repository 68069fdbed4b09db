#include "problems/testing/trial.h"

#include "problems/judge.h"
#include "problems/testing/workshop.h"
#include "support/bits.h"

#include <math.h>

const char *name_of_mark(enum mark mark) {
    static const char *const names[] = {
        [MARK_ACCEPTED] = "accepted",           [MARK_WRONG_ANSWER] = "wrong-answer",
        [MARK_WRONG_FORMAT] = "wrong-format",   [MARK_TIME_LIMIT] = "time-limit",
        [MARK_MEMORY_LIMIT] = "memory-limit",   [MARK_CRASH] = "crash",
        [MARK_COMPILE_ERROR] = "compile-error",
    };
    return names[mark];
}

/* ---- Tests in files ---- */

bool close_test_file(struct test_file *file) {
    if (!file->is_open)
        return true;
    test_free(&file->test);
    file->is_open = false;
    return input_close(&file->input);
}

/* To replace the old file would mean waiting for the disk. */
bool begin_test_file(struct test_file *file, const char *name) {
    if (!close_test_file(file))
        return false;
    file->path = format_path("%s/%s", workshop_folder(), name);
    remove_file(file->path.text);
    return output_open(&file->output, file->path.text);
}

bool finish_test_file(const struct session *session, struct test_file *file, bool is_written) {
    file->is_open =
        output_conclude(&file->output, is_written) && input_open(&file->input, file->path.text);
    return file->is_open &&
           solve_own_test(session->suite.problem, session->context, &file->input, &file->test);
}

/* ---- How a run has ended ---- */

static pk_string text_of(const struct excerpt_of_stream *excerpt) {
    return (pk_string){excerpt->bytes, excerpt->size};
}

static bool is_indented(pk_string line) {
    return trimmed(line).size == 0 || trimmed(line).data != line.data;
}

/* Python, Java and Pascal all give their reason in the last line that is not indented. */
static pk_string last_words_in(const struct excerpt_of_stream *errors) {
    pk_string words = {"", 0};
    for (pk_string rest = text_of(errors); rest.size > 0;) {
        const pk_string line = take_line(&rest);
        if (!is_indented(line))
            words = trimmed(line);
    }
    return words;
}

static void explain_crash(const struct run_result *result, struct outcome *outcome) {
    static const char full_heap[] = "java.lang.OutOfMemoryError: Java heap space";
    pk_string words = last_words_in(&result->last_errors);
    if (words.size == 0)
        words = last_words_in(&result->errors);
    if (words.size > 0)
        phrase_add(&outcome->reason, ": %s", show_line(words).text);
    if (find_text(words, full_heap))
        outcome->mark = MARK_MEMORY_LIMIT;
}

/* Accepted, if it has ended well. */
static struct outcome outcome_of(const struct limits *limits, const struct run_result *result) {
    struct outcome outcome = {
        .seconds = result->seconds, .megabytes = result->megabytes, .errors = result->errors};
    struct phrase *reason = &outcome.reason;
    switch (result->end) {
    case RUN_OUT_OF_TIME:
        outcome.mark = MARK_TIME_LIMIT;
        phrase_add(reason, "it took more than %g s of processor time", limits->seconds);
        break;
    case RUN_OUT_OF_CLOCK:
        outcome.mark = MARK_TIME_LIMIT;
        phrase_add(reason, "it had not ended after %g s by the clock", limits->clock_seconds);
        break;
    case RUN_OUT_OF_MEMORY:
        outcome.mark = MARK_MEMORY_LIMIT;
        phrase_add(reason, "it took more than %.0f MB of memory", limits->megabytes);
        break;
    case RUN_TOO_MUCH_OUTPUT:
        outcome.mark = MARK_WRONG_FORMAT;
        phrase_add(reason, "it wrote more than %s", counted(limits->file_bytes, "byte").text);
        break;
    case RUN_CRASHED:
        outcome.mark = MARK_CRASH;
        phrase_add(reason, "%s", describe_crash(result->code).text);
        break;
    default:
        outcome.mark = result->code == 0 ? MARK_ACCEPTED : MARK_CRASH;
        if (result->code != 0)
            phrase_add(reason, "it exited with status %d", result->code);
    }
    return outcome;
}

/* ---- Building ---- */

struct building {
    const struct session *session;
    struct solution *solutions;
    struct outcome *outcomes;
};

static bool prepare_to_build(void *shared, size_t index, struct run_request *request) {
    static const struct limits ample = {
        .seconds = 60, .clock_seconds = 120, .megabytes = 2048, .file_bytes = 1 << 30};
    const struct building *job = shared;
    job->outcomes[index] = (struct outcome){.mark = MARK_ACCEPTED};
    request->folder = format_path("%s/build-%zu", workshop_folder(), index + 1);
    request->output = (struct path){""};
    request->limits = ample;
    bool ok = prepare_build(&job->solutions[index], request->folder.text, &job->session->settings);
    request->command = job->solutions[index].build;
    return ok;
}

/* From the word on, since a path comes before it. Empty if there is none. */
static pk_string first_error_in(const struct excerpt_of_stream *messages) {
    static const char *const signs[] = {"rror: ", "Fatal: ", "undefined reference"};
    for (pk_string rest = text_of(messages); rest.size > 0;) {
        const pk_string line = take_line(&rest);
        for (size_t i = 0; i < COUNT_OF(signs) && !is_indented(line); i++) {
            const char *at = find_text(line, signs[i]);
            while (at && at > line.data && at[-1] != ' ')
                at--;
            if (at)
                return between(at, end_of(line));
        }
    }
    return (pk_string){"", 0};
}

static bool conclude_build(void *shared, size_t index, const struct run_request *request,
                           const struct run_result *result) {
    const struct building *job = shared;
    struct outcome *outcome = &job->outcomes[index];
    const struct outcome ended = outcome_of(&request->limits, result);
    if (ended.mark == MARK_ACCEPTED)
        return finish_build(&job->solutions[index], &job->session->settings);
    /* Warnings may fill the start. */
    const bool is_late =
        first_error_in(&result->errors).size == 0 && first_error_in(&result->last_errors).size > 0;
    *outcome = (struct outcome){MARK_COMPILE_ERROR, .seconds = NAN, .megabytes = NAN,
                                .errors = is_late ? result->last_errors : result->errors};
    const pk_string error = first_error_in(&outcome->errors);
    phrase_add(&outcome->reason, "%s",
               result->end == RUN_EXITED && error.size > 0 ? show_line(error).text
                                                           : ended.reason.text);
    return true;
}

bool build_solutions(const struct session *session, struct solution *solutions, size_t count,
                     struct outcome *outcomes) {
    return run_all(count, &(struct run_steps){prepare_to_build, conclude_build},
                   &(struct building){session, solutions, outcomes});
}

/* ---- Running ---- */

struct trying {
    const struct session *session;
    const struct solution *solutions;
    const struct test *test;
    const char *input;
    struct outcome *outcomes;
};

static bool prepare_to_try(void *shared, size_t index, struct run_request *request) {
    const struct trying *job = shared;
    const struct solution_settings *settings = &job->session->settings;
    const struct solution *solution = &job->solutions[index];
    if (job->outcomes[index].mark == MARK_COMPILE_ERROR)
        return true;
    request->command = solution->run;
    request->limits = (struct limits){solution->seconds, 2 * solution->seconds + 1,
                                      (double)settings->megabytes, longest_output(job->test->n)};
    if (!settings->uses_files) {
        request->input = format_path("%s", job->input);
        request->result = request->output;
        return true;
    }
    request->output = format_path("%s", conventions.null_device);
    request->result = format_path("%s/output.txt", request->folder.text);
    return copy_file(job->input, format_path("%s/input.txt", request->folder.text).text);
}

/* False if it is no plain file that we can read. */
static bool read_start(const char *path, struct excerpt_of_stream *start) {
    struct file_state state;
    const int file =
        examine_path(path, &state) == 0 && state.kind == REGULAR_FILE ? open_to_read(path) : -1;
    if (file < 0)
        return false;
    const ptrdiff_t count = read_some(file, start->bytes, sizeof start->bytes);
    close_file(file);
    start->size = count < 0 ? 0 : (size_t)count;
    start->is_cut = count >= 0 && start->size < state.size;
    return count >= 0;
}

/* The judge starts with the file's name and line, which mean nothing to the user. */
static pk_string without_place(pk_string reason, const char *path) {
    const struct phrase name = show_path(path);
    const char *colon = starts_with(reason, string_of(name.text))
                            ? strstr(reason.data + strlen(name.text), ": ")
                            : NULL;
    return colon ? between(colon + strlen(": "), end_of(reason)) : reason;
}

static bool judge_output(const struct test *test, const char *path, struct outcome *outcome) {
    struct reason reason;
    reason_collect(&reason);
    const enum verdict verdict = judge_file(test, path);
    report_redirect(NULL, NULL);
    if (verdict == VERDICT_FAIL)
        return fail("%s", reason.text);
    if (verdict == VERDICT_OK)
        return true;
    outcome->mark = verdict == VERDICT_WRONG_ANSWER ? MARK_WRONG_ANSWER : MARK_WRONG_FORMAT;
    for (pk_string rest = without_place(string_of(reason.text), path); rest.size > 0;) {
        const pk_string line = trimmed(take_line(&rest));
        phrase_add(&outcome->reason, "%s%.*s", *outcome->reason.text ? ". " : "", (int)line.size,
                   line.data);
    }
    return true;
}

static bool conclude_try(void *shared, size_t index, const struct run_request *request,
                         const struct run_result *result) {
    const struct trying *job = shared;
    struct outcome *outcome = &job->outcomes[index];
    *outcome = outcome_of(&request->limits, result);
    const bool has_output = read_start(request->result.text, &outcome->output);
    if (outcome->mark == MARK_CRASH)
        explain_crash(result, outcome);
    if (outcome->mark == MARK_ACCEPTED && !has_output) {
        outcome->mark = MARK_WRONG_FORMAT;
        phrase_add(&outcome->reason, "it left no file %s that can be read",
                   file_name_of(request->result.text));
    }
    if (outcome->mark == MARK_ACCEPTED && !judge_output(job->test, request->result.text, outcome))
        return false;
    if (outcome->mark != MARK_ACCEPTED && !job->session->settings.uses_files &&
        examine_path(format_path("%s/output.txt", request->folder.text).text,
                     &(struct file_state){0}) == 0)
        phrase_add(&outcome->reason, "; it made output.txt, so it may need --files");
    return true;
}

bool try_solutions(const struct session *session, const struct solution *solutions, size_t count,
                   const struct test *test, const char *input, struct outcome *outcomes) {
    return run_all(count, &(struct run_steps){prepare_to_try, conclude_try},
                   &(struct trying){session, solutions, test, input, outcomes});
}
