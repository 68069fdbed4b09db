/* The first half of each table command: from a call to its files, read and joined. */
#ifndef TABLES_COMMANDS_TABLE_FILES_H
#define TABLES_COMMANDS_TABLE_FILES_H

#include "tables/commands/two_files.h"
#include "tables/join.h"

/* Reads the file that an operand names, and calls `use` on it, which warns of its doubts. Returns
 * an exit status. */
int run_on_one_file(const struct call *call, const struct parameter *operand,
                    const struct file_settings *settings,
                    int use(const struct call *call, struct table *table));

struct pair_command {
    /* Each option has the choices that make sense here. Where one is NULL, such keys are only
     * counted. */
    const struct parameter *missing, *extra, *duplicates;
    enum purpose uses[SIDES];
    /* Adds what the command's own options say, and returns an exit status. May be NULL. */
    int (*settle)(const struct call *call, struct file_settings settings[SIDES]);
};

/* Reads REF and DATA, and calls `use` before they are joined. Returns an exit status. */
int run_on_two_files(const struct call *call, const struct pair_command *command,
                     int use(const struct call *call, struct join *join));

/* Joins the keys, and says what the policy has forbidden or left out. */
bool join_or_explain(const struct call *call, const struct pair_command *command,
                     struct join *join);

#endif
