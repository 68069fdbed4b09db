/* The first half of `match`, `reorder` and `compare`: from a call to two tables and their join. */
#ifndef COMMANDS_TWO_FILES_H
#define COMMANDS_TWO_FILES_H

#include "call/call.h"
#include "join/join.h"

/* One command's options, each with the choices that make sense there. Where one is NULL, such keys
 * are only counted. */
struct policy_options {
    const struct parameter *missing, *extra, *duplicates;
};

/* Reads both files, and calls `use` before they are joined. Returns an exit status. */
int run_on_two_files(const struct call *call, const struct policy_options *options,
                     int use(const struct call *call, struct join *join));

/* Joins the keys, and says what the policy has forbidden or left out. */
bool join_or_explain(const struct call *call, const struct policy_options *options,
                     struct join *join);

#endif
