/* Decides whether a file holds records or lines of text, and reads it accordingly. */
#ifndef TABLES_GUESS_FILE_FORMAT_H
#define TABLES_GUESS_FILE_FORMAT_H

#include "tables/formats/format.h"

/* By --format, or else by its content and its name. */
const struct format *guess_format(const struct table *table);

/* Reads one file whose keys are in its items, as its settings describe it. */
bool read_keyed(const pk_context *context, struct table *table);

/* For any format but text. */
bool read_records(const pk_context *context, struct table *table, const struct format *format,
                  uint32_t wanted);

/* The settings for reading by lines a file whose format is only a guess; false if it is none. */
bool settings_for_lines(const struct table *table, struct file_settings *settings);

/* Records that a file was read by lines against its name. */
void doubt_lines_of_records(struct table *table, const char *why);

/* Records that a text looks like sequences. */
void doubt_text_format(struct table *table);

#endif
