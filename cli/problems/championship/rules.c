/* What makes a test of `championship` valid, and an answer right. */
#include "problems/championship/championship.h"

#include "problems/judge.h"
#include "problems/strict.h"
#include "problems/teaching.h"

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

/* Nothing for names beyond the statement's, which may be shown cut short of where they differ. */
static struct phrase show_joins(pk_string first, pk_string second) {
    struct phrase joins = {""};
    const struct phrase a = show_name(first), b = show_name(second);
    if (strlen(a.text) + strlen(b.text) <= (size_t)2 * LONGEST_TEAM_NAME)
        phrase_add(&joins, ", as %s%s < %s%s", a.text, b.text, b.text, a.text);
    return joins;
}

/* Best orders differ only in where interchangeable names stand, so any one of them can judge. */
bool judge_championship(const struct test *test, const struct entry *entry) {
    size_t team;
    if (!claim_item(entry, "team", test->n, &team))
        return false;
    pk_string name = team_name(test, team);
    pk_string best = team_name(test, test->answer[entry->place]);
    return are_interchangeable(name, best) ||
           reject(entry->fault, entry->at,
                  "place %zu has team %zu, %s, but %s must come before it%s", entry->place + 1,
                  team + 1, quote(name).text, quote(best).text, show_joins(best, name).text);
}
