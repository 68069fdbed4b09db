/* The options that say which numbers of a file to rank by, and how they are written. */
#ifndef RANKINGS_COMMANDS_SCORE_OPTIONS_H
#define RANKINGS_COMMANDS_SCORE_OPTIONS_H

#include "tables/commands/reading_options.h"
#include "tables/table.h"

extern const struct parameter option_score, option_decimal, option_na, option_group;

/* With --lowest-first and --highest-first, for two files. */
extern const struct option_group score_options;

enum decimal_mark call_decimal_mark(const struct call *call, enum side side);

/* Gives --na to the settings of both files, which have been read. Fails only for a wrong call. */
bool add_missing_marks(const struct call *call, struct table_files *files);

/* Whether an option was given in any of its three forms. */
bool has_for_any_side(const struct call *call, const struct parameter *option);

/* Puts the group before each key, and the score after it. Fails only for a wrong call. */
bool add_score_columns(const struct call *call, struct file_settings settings[SIDES]);

#endif
