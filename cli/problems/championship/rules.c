/* What makes a test of `championship` valid, and an answer right. */
#include "problems/championship/championship.h"

#include "problems/judge.h"
#include "problems/strict.h"

static bool validate_team(struct strict_reader *reader) {
    return strict_name(reader, "a team's name", LONGEST_TEAM_NAME);
}

bool validate_championship(struct strict_reader *reader) {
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
bool judge_championship(const struct test *test, const struct entry *entry) {
    size_t team;
    if (!claim_item(entry, "team", test->n, &team))
        return false;
    pk_string best = team_name(test, test->answer[entry->place]);
    return are_interchangeable(team_name(test, team), best) ||
           fail_at(entry->input, entry->text.data,
                   "place %zu has team %zu, %s, but %s must come before it", entry->place + 1,
                   team + 1, quote(team_name(test, team)).text, quote(best).text);
}
