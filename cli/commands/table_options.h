/* The operands and options that the table commands share. */
#ifndef COMMANDS_TABLE_OPTIONS_H
#define COMMANDS_TABLE_OPTIONS_H

#include "call/call.h"
#include "table/settings.h"

extern const struct parameter operand_ref, operand_data;
extern const struct parameter option_header, option_no_header, option_skip, option_delimiter;
extern const struct parameter option_quiet;
extern const struct option_group reading_options, column_options, equality_options;

/* These return an exit status. */
int read_file_settings(const struct call *call, enum role role, struct file_settings *settings);
int read_table_settings(const struct call *call, struct table_settings *settings);

#endif
