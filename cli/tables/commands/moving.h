/* What `apply` and `shuffle` share: moving the items of one file by their positions. */
#ifndef TABLES_COMMANDS_MOVING_H
#define TABLES_COMMANDS_MOVING_H

#include "tables/commands/reading_options.h"
#include "tables/table.h"

extern const struct parameter option_undo;
extern const struct option_group moving_options;

/* Fails only for a wrong call. */
bool read_moving_settings(const struct call *call, enum purpose purpose,
                          struct file_settings *settings);

/* Opens and reads DATA, and returns an exit status. It leaves the doubts to be reported, and the
 * file to be closed. */
int read_data(const struct call *call, struct table_files *files);

/* Writes the items at these positions, or under --undo at those of the inverse, which then takes
 * their place. */
bool write_moved(const struct call *call, const struct table *data, uint32_t *positions,
                 size_t count);

#endif
