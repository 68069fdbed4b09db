/* What `apply` and `shuffle` share: moving the items of one file by their positions. */
#ifndef TABLES_COMMANDS_MOVING_H
#define TABLES_COMMANDS_MOVING_H

#include "tables/commands/table_files.h"

extern const struct parameter option_undo;
extern const struct option_group moving_options;

/* These return an exit status. */
int read_moving_settings(const struct call *call, struct file_settings *settings);
int check_result_name(const struct call *call, const struct table *data);

/* Writes the items at these positions, or under --undo at those of the inverse, which then takes
 * their place. */
bool write_moved(const struct call *call, const struct table *data, uint32_t *positions,
                 size_t count);

#endif
