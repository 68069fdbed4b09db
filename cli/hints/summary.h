/* What `inspect` prints: a reading, and the options that repeat it without a guess. */
#ifndef HINTS_SUMMARY_H
#define HINTS_SUMMARY_H

#include "io/output.h"
#include "table/table.h"

bool write_summary(struct output *output, struct table *table, bool is_json);

#endif
