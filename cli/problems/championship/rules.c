/* What makes a test of `championship` valid, and an answer right. */
#include "problems/problem.h"

#include "problems/judge.h"
#include "problems/strict.h"
#include "io/strings.h"

static bool validate_team(struct strict_reader *reader) {
    return strict_name(reader, "a team's name", LONGEST_TEAM_NAME);
}

static bool validate_teams(struct strict_reader *reader) {
    return strict_counted_lines(reader, "team", MOST_TEAMS, validate_team);
}

/* Whether a + b equals b + a. */
static bool are_interchangeable(pk_string a, pk_string b) {
    pk_string shorter = a.size < b.size ? a : b;
    pk_string longer = a.size < b.size ? b : a;
    return starts_with(longer, shorter) && ends_with(longer, shorter) &&
           starts_with(longer, between(longer.data + shorter.size, end_of(longer)));
}

/* Best orders differ only in where interchangeable names stand, so any one of them can judge. */
static bool judge_place(const struct test *test, const uint32_t *answer,
                        const struct entry *entry) {
    size_t team;
    if (!claim_item(entry, "team", test->n, &team))
        return false;
    pk_string best = test_name(test, answer[entry->place]);
    return are_interchangeable(test_name(test, team), best) ||
           fail_at(entry->input, entry->text.data,
                   "place %zu has team %zu, %s, but %s must come before it", entry->place + 1,
                   team + 1, quote(test_name(test, team)).text, quote(best).text);
}

const struct problem problem_championship = {
    .name = "championship",
    .noun = "team",
    .largest_size = MOST_TEAMS,
    .largest_file = sizeof "10000\n" - 1 + (size_t)MOST_TEAMS * (LONGEST_TEAM_NAME + 1),
    .solver = &solver_championship,
    .validate = validate_teams,
    .judge = judge_place,
    .shapes = championship_shapes,
    .suite = championship_suite,
    .teach = teach_championship,
};
