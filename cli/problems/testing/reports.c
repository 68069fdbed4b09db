#include "problems/testing/reports.h"

#include "support/bits.h"
#include "text/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* ---- For one solution ---- */

enum { MOST_LINES = 20 };

/* A dash stands for a figure that the system does not tell. */
static struct phrase show_use(double use, int decimals) {
    struct phrase text = {"-"};
    if (!isnan(use))
        snprintf(text.text, sizeof text.text, "%.*f", decimals, use);
    return text;
}

void write_test_line(struct output *output, const char *test, const struct outcome *outcome) {
    output_format(output, "%-28s %-13s %6s s %7s MB\n", test, name_of_mark(outcome->mark),
                  show_use(outcome->seconds, 2).text, show_use(outcome->megabytes, 1).text);
    output_flush(output);
}

void remark_on_layout(struct output *output, const char *layout, const struct outcome *outcome) {
    struct phrase remark = {""};
    phrase_add(&remark, "an old judge's tests may have %s, and then it gets %s: %s", layout,
               name_of_mark(outcome->mark), outcome->reason.text);
    if (output)
        output_format(output, "remark: %s\n", remark.text);
    else
        note("%s", remark.text);
}

/* The first lines, indented and escaped. A CR shows, unless it is part of the system's line end. */
static void write_text(struct output *output, const char *title, pk_string text, bool is_cut) {
    output_format(output, "%s:%s\n", title, text.size == 0 ? " nothing" : "");
    for (size_t lines = 0; lines < MOST_LINES && text.size > 0; lines++) {
        const char *end = memchr(text.data, '\n', text.size);
        pk_string line = between(text.data, end ? end : end_of(text));
        line.size -= conventions.ends_lines_with_crlf && end && ends_with(line, string_of("\r"));
        output_format(output, "    %s\n", show_line(line).text);
        text = between(end ? end + 1 : end_of(text), end_of(text));
    }
    if (text.size > 0 || is_cut)
        output_text(output, "    ...\n");
}

static void write_excerpt(struct output *output, const char *title,
                          const struct excerpt_of_stream *excerpt) {
    write_text(output, title, (pk_string){excerpt->bytes, excerpt->size}, excerpt->is_cut);
}

static void write_answer(struct output *output, const struct test *test) {
    struct phrase start = {""};
    for (size_t i = 0; i < min_size(test->n, sizeof start.text); i++)
        phrase_add(&start, "%" PRIu32 "%c", test->answer[i] + test->problem->answer_base,
                   i + 1 < test->n ? test->problem->answer_separator : '\n');
    write_text(output, "a right answer", string_of(start.text), false);
}

static void write_smallest(struct output *output, const struct failure *failure) {
    const struct test_file *file = &failure->files[failure->current];
    output_format(output, "\nThe smallest failing test that was found has %s.\n",
                  counted(file->test.n, file->test.problem->noun).text);
    write_text(output, "input", file->input.text, false);
    write_excerpt(output, "output", &failure->outcome.output);
    write_answer(output, &file->test);
}

void write_report(struct output *output, const struct grade *grade, const struct failure *failure) {
    const struct outcome *outcome = grade->smallest.data ? &failure->outcome : &grade->outcome;
    if (outcome->mark == MARK_ACCEPTED) {
        output_format(output, "accepted: %s", counted(grade->tests, "test").text);
        if (!isnan(grade->seconds) && !isnan(grade->megabytes))
            output_format(output, ", in at most %.2f s and %.1f MB", grade->seconds,
                          grade->megabytes);
        output_text(output, "\n");
        return;
    }
    if (grade->smallest.data)
        write_smallest(output, failure);
    if (grade->smallest.data && failure->files[failure->current].test.n >= MOST_LINES)
        output_text(output, "To see all of the input, keep it with --save FILE.\n");
    if (outcome->errors.size > 0)
        write_excerpt(output,
                      outcome->mark == MARK_COMPILE_ERROR ? "the compiler says" : "standard error",
                      &outcome->errors);
    output_format(output, "%s: %s\n", name_of_mark(outcome->mark), outcome->reason.text);
    output_flush(output);
}

/* ---- The table of marks ---- */

void write_grade_headings(struct output *output) {
    output_text(output,
                "solution\tverdict\tpassed\ttests\tseconds\tmegabytes\tfailed_test\treason\n");
}

static void figure_unless_empty(struct figures *figures, const char *name, pk_string text) {
    if (text.size > 0)
        figure_text(figures, name, text);
    else
        figure_real(figures, name, NAN);
}

/* A spreadsheet takes a cell that starts so for a formula. */
static struct path as_plain_cell(const char *name) {
    return format_path("%s%s", is_one_of(*name, "=+-@\t\r") ? "./" : "", name);
}

/* To the nearest step, without libm's round(). */
static double rounded(double use, double steps_in_one) {
    return isnan(use) ? use : (double)((uint64_t)(2 * use * steps_in_one + 1) >> 1) / steps_in_one;
}

void write_grade(struct output *output, const struct grade *grade, bool as_json) {
    struct figures figures = figures_begin_row(output, as_json);
    figure_text(&figures, "solution", string_of(as_plain_cell(grade->solution->name.text).text));
    figure_text(&figures, "verdict", string_of(name_of_mark(grade->outcome.mark)));
    figure_count(&figures, "passed", grade->passed);
    figure_count(&figures, "tests", grade->tests);
    figure_real(&figures, "seconds", rounded(grade->seconds, 1000));
    figure_real(&figures, "megabytes", rounded(grade->megabytes, 10));
    figure_unless_empty(&figures, "failed_test", string_of(grade->failed_test.text));
    figure_unless_empty(&figures, "reason", string_of(grade->outcome.reason.text));
    if (as_json)
        figure_unless_empty(&figures, "smallest", grade->smallest);
    figures_end(&figures);
    output_flush(output);
}
