/* The options that say how to read one file of items. */
#ifndef TABLES_COMMANDS_READING_OPTIONS_H
#define TABLES_COMMANDS_READING_OPTIONS_H

#include "call/call.h"
#include "tables/settings.h"

extern const struct parameter operand_data;

/* With --key: for one file, for two, and for a column of numbers. */
extern const struct option_group reading_options, paired_reading_options, number_reading_options;

/* Without --key. */
extern const struct option_group layout_options;

/* The option for this file alone if it was given, and otherwise the shared one; or NULL. */
const struct argument *find_for_side(const struct call *call, const struct parameter *option,
                                     enum side side);

/* These return an exit status. A command with one file passes BOTH_SIDES. */
int read_file_settings(const struct call *call, enum side side, struct file_settings *settings);
int read_one_column(const struct call *call, const struct argument *argument,
                    struct column_choice *column);

#endif
