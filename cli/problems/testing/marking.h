/* Takes solutions through all the tests of a session, and says how they have done. */
#ifndef PROBLEMS_TESTING_MARKING_H
#define PROBLEMS_TESTING_MARKING_H

#include "problems/testing/trial.h"

struct marking_settings {
    struct output *output;
    bool is_json;
    bool is_table; /* for any number of solutions; otherwise there is one, which gets a report */
    const char *save_path; /* for the one solution's failing test; may be NULL */
};

/* Needs an open workshop. Fails only if permkit does. */
bool mark_solutions(const struct session *session, const struct solutions *solutions,
                    const struct marking_settings *settings, bool *are_all_accepted);

#endif
