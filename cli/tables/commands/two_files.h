/* The options that say which items of two files belong together. */
#ifndef TABLES_COMMANDS_TWO_FILES_H
#define TABLES_COMMANDS_TWO_FILES_H

#include "tables/commands/reading_options.h"

extern const struct parameter operand_ref, option_quiet, option_fill, option_symmetric;
extern const struct option_group column_options, equality_options;

/* These return an exit status. The first reads the reading options too. */
int read_pair_settings(const struct call *call, struct file_settings settings[SIDES]);
int read_keep(const struct call *call, const struct parameter *option,
              struct file_settings *settings);

#endif
