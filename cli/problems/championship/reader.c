/* Reads the teams' names, and has the library order them. */
#include "problems/championship/championship.h"

#include "problems/judge.h"
#include "support/pages.h"
#include "text/words.h"

static bool read_teams(const pk_context *context, const struct input *input, struct test *test) {
    struct counted_text text;
    struct string_list teams;
    if (!read_count(input, "team", &text) ||
        !split_text(context, text.body, text.is_pasted ? SPLIT_WORDS : SPLIT_TRIMMED_LINES, &teams))
        return false;
    test->n = teams.count;
    test->items = teams.strings;
    if (require_count(input, &text, teams.count))
        return true;
    if (teams.count > text.count)
        return explain("The first name too many is %s, on line %zu.",
                       quote(teams.strings[text.count]).text,
                       input_line_of(input, teams.strings[text.count].data));
    return text.is_pasted ? false : explain("Each team's name is one whole line.");
}

static bool solve_championship(pk_context *context, const struct input *input, struct test *test) {
    return read_teams(context, input, test) && begin_answer(test) &&
           succeeded(
               pk_concat_order(context, test->items, test->n, PK_CONCAT_SMALLEST, test->answer));
}

const struct problem problem_championship = {
    .name = "championship",
    .noun = "team",
    .largest_size = MOST_TEAMS,
    .largest_file = sizeof "10000\n" - 1 + (size_t)MOST_TEAMS * (LONGEST_TEAM_NAME + 1),
    .answer_base = 1,
    .answer_separator = '\n',
    .solve = solve_championship,
    .free_items = pk_pages_free,
    .validate = validate_championship,
    .judge = judge_championship,
    .name_mistake = name_mistaken_order,
    .shapes = championship_shapes,
    .suite = championship_suite,
    .shrinker = &championship_shrinker,
    .teach = teach_championship,
};
