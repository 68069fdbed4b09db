/* The steps of a command that joins REF and DATA by their keys, in the order in which it takes
 * them. */
#ifndef TABLES_COMMANDS_TWO_FILES_H
#define TABLES_COMMANDS_TWO_FILES_H

#include "tables/commands/reading_options.h"
#include "tables/join.h"

extern const struct parameter operand_ref, option_fill;
extern const struct option_group column_options, equality_options;

/* Each has the choices that make sense in one command. Where one is NULL, such keys are only
 * counted. */
struct policy_options {
    const struct parameter *missing, *extra, *duplicates;
};

/* These two fail only for a wrong call. */
bool read_policy(const struct call *call, const struct policy_options *options,
                 struct policy *policy);
bool read_both_settings(const struct call *call, enum purpose for_ref, enum purpose for_data,
                        struct file_settings settings[SIDES]);

/* Whether or not this succeeds, the files are to be closed. */
bool open_both(const struct call *call, struct table_files *files);

/* Reports the fault, or warns of the doubts. */
bool read_or_explain(pk_context *context, struct table tables[SIDES]);

/* Joins the keys, and says what the policy has forbidden or left out. */
bool join_or_explain(const struct call *call, const struct policy_options *options,
                     struct join *join);

/* --quiet silences the warnings that come of the join too, unless they are to be fatal. */
bool wants_join_warnings(const struct call *call);

#endif
