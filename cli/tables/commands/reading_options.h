/* The options that say how to read one file of items. */
#ifndef TABLES_COMMANDS_READING_OPTIONS_H
#define TABLES_COMMANDS_READING_OPTIONS_H

#include "call/call.h"
#include "tables/settings.h"

extern const struct parameter operand_data, option_quiet, option_symmetric;

/* With --key: for one file, for two, and for a column of numbers. */
extern const struct option_group reading_options, paired_reading_options, number_reading_options;

/* Without --key. */
extern const struct option_group layout_options;

/* The option for this file alone if it was given, and otherwise the shared one; or NULL. */
const struct argument *find_for_side(const struct call *call, const struct parameter *option,
                                     enum side side);

/* These fail only for a wrong call. A command with one file passes BOTH_SIDES. */
bool read_file_settings(const struct call *call, enum side side, enum purpose purpose,
                        struct file_settings *settings);
bool read_either(const struct call *call, enum side side, const struct parameter *yes,
                 const struct parameter *no, enum yes_or_no *answer);
bool read_keep(const struct call *call, const struct parameter *option,
               struct file_settings *settings);
bool read_one_column(const struct call *call, const struct argument *argument,
                     struct column_choice *column);

/* Takes one column off the rest of an argument that lists them. After the last, `*rest` is NULL. */
bool take_column(const struct call *call, const struct argument *argument, const char **rest,
                 struct column_choice *column);

#endif
