/* The options that say how to read one file of items. */
#ifndef COMMANDS_READING_OPTIONS_H
#define COMMANDS_READING_OPTIONS_H

#include "call/call.h"
#include "table/settings.h"

extern const struct parameter operand_data, option_key, option_format, option_header,
    option_no_header, option_header_rows, option_skip, option_footer, option_delimiter,
    option_quotes, option_row_names, option_no_row_names, option_empty_rows;

/* All but --key and --key-pattern. */
#define LAYOUT_OPTIONS                                                                    \
    &option_format, &option_header, &option_no_header, &option_header_rows, &option_skip, \
        &option_footer, &option_delimiter, &option_quotes, &option_row_names,             \
        &option_no_row_names, &option_empty_rows

/* With --key, for one file or for two; and without it. */
extern const struct option_group reading_options, paired_reading_options, layout_options;

/* The option for this file alone if it was given, and otherwise the shared one; or NULL. */
const struct argument *find_for_side(const struct call *call, const struct parameter *option,
                                     enum side side);

/* These return an exit status. A command with one file passes SIDE_BOTH. */
int read_file_settings(const struct call *call, enum side side, struct file_settings *settings);
int read_one_column(const struct call *call, const struct argument *argument,
                    struct column_choice *column);

#endif
