/* What `inspect` prints: a reading, and the options that repeat it without a guess. */
#ifndef TABLES_EXPLAIN_SUMMARY_H
#define TABLES_EXPLAIN_SUMMARY_H

#include "io/output.h"
#include "tables/table.h"

bool write_summary(struct output *output, struct table *table, bool is_json);

#endif
