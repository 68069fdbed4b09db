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

/* For a table that has been read. Fails only for a wrong call. */
bool check_output_suits(const struct call *call, const struct table *data);

/* Under --undo, puts the inverse in the place of a permutation. */
bool undo_if_asked(const struct call *call, uint32_t *perm, size_t n);

bool write_moved(const pk_context *context, struct output *output, const struct table *data,
                 const uint32_t *positions, size_t count);

#endif
