#include "problems/problem.h"

#include "io/lines.h"
#include "io/progress.h"
#include "npy/array.h"
#include "support/pages.h"
#include "support/shared_pages.h"
#include "text/decimal.h"

#include <inttypes.h>

/* A test of this many bytes needs both shared pages, or takes so long that they cost nothing. */
enum { LARGE_TEST = 1 << 20 };

bool solve_test(const struct problem *problem, pk_context *context, const struct input *input,
                struct test *test) {
    *test = (struct test){.problem = problem, .text = input->text};
    if (input->text.size >= LARGE_TEST)
        pk_shared_pages_prepare(pk_process_pages(), pk_context_threads(context));
    return refuse_npy(input) && problem->solve(context, input, test);
}

bool solve_own_test(const struct problem *problem, pk_context *context, const struct input *input,
                    struct test *test) {
    *test = (struct test){.problem = problem, .text = input->text, .is_ours = true};
    return problem->solve(context, input, test);
}

void test_free_items(struct test *test) {
    if (test->items)
        test->problem->free_items(test->items);
    test->items = NULL;
}

void test_free(struct test *test) {
    test_free_items(test);
    pk_pages_free(test->answer);
}

bool begin_answer(struct test *test) {
    progress_stage("solving");
    test->answer = pk_pages_new(test->n, sizeof *test->answer);
    return test->answer || fail_no_memory();
}

static bool parse_count(const struct input *input, struct counted_text *text) {
    pk_string word = text->count_text;
    uint64_t count;
    if (word.size == 0)
        return fail_at(input, NULL, "the input is empty; expected the number of %ss", text->noun);
    if (parse_decimal(word, &count) == DECIMAL_NOT_A_NUMBER || count == 0)
        return fail_at(input, word.data, "expected the number of %ss, 1 or more, but found %s",
                       text->noun, quote(word).text);
    if (count > PK_MAX_ITEMS)
        return fail_at(input, word.data, "%s is too many %ss: the limit is %" PRIu32,
                       quote(word).text, text->noun, PK_MAX_ITEMS);
    text->count = (size_t)count;
    return true;
}

bool read_count(const struct input *input, const char *noun, struct counted_text *text) {
    pk_string whole = trimmed(input->text);
    pk_string line = trimmed(first_line(whole));
    *text = (struct counted_text){.noun = noun, .count_text = first_word(whole)};
    text->body = trimmed(between(end_of(text->count_text), end_of(whole)));
    text->is_pasted = line.size == whole.size;
    if (!parse_count(input, text))
        return false;
    return text->is_pasted || line.size == text->count_text.size ||
           fail_at(input, line.data, "expected the number of %ss alone on its line, but found %s",
                   noun, quote(line).text);
}

bool require_count(const struct input *input, const struct counted_text *text, size_t found) {
    return found == text->count ||
           fail_at(input, text->count_text.data, "the count says %s, but the input has %zu",
                   counted(text->count, text->noun).text, found);
}
