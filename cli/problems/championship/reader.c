/* Order the teams so that their names, joined, give the smallest string. */
#include "problems/solver.h"

#include "io/report.h"
#include "problems/counted.h"
#include "text/words.h"

static bool read_teams(const pk_context *context, const struct input *input, struct test *test) {
    struct counted_text text;
    struct string_list teams;
    if (!read_count(input, "team", &text) ||
        !split_text(context, text.body, text.is_pasted ? SPLIT_WORDS : SPLIT_TRIMMED_LINES, &teams))
        return false;
    *test = (struct test){.n = teams.count, .names = teams.strings};
    if (require_count(input, &text, teams.count))
        return true;
    if (teams.count > text.count)
        return explain("The first name too many is %s, on line %zu.",
                       quote(teams.strings[text.count]).text,
                       input_line_of(input, teams.strings[text.count].data));
    return text.is_pasted ? false : explain("Each team's name is one whole line.");
}

static bool order_teams(pk_context *context, const struct input *input, const struct test *test,
                        uint32_t *answer) {
    (void)input;
    return succeeded(pk_concat_order(context, test->names, test->n, PK_CONCAT_SMALLEST, answer));
}

const struct solver solver_championship = {
    .read = read_teams,
    .solve = order_teams,
    .answer_base = 1,
    .answer_separator = '\n',
};
