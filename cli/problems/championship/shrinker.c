/* Any teams can go, and any name can change. */
#include "problems/shrinker.h"

#include "problems/championship/championship.h"

_Static_assert((size_t)LONGEST_TEAM_NAME <= LONGEST_NAME, "a name must fit");

static bool alters_team(const struct test *test, uint32_t edit, size_t team) {
    return alters_name(team_name(test, team), team, edit);
}

static bool write_teams(const struct test *test, struct change change, struct output *output) {
    output_format(output, "%zu\n", count_left(test, change));
    for (size_t team = 0; team < test->n; team++)
        if (!is_removed(change, team))
            write_edited_name(output, edit_name(team_name(test, team), team, change), "\n");
    return true;
}

const struct shrinker championship_shrinker = {NAME_EDITS, alters_team, write_teams};
