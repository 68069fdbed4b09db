/* The third stage of a match: from outcomes to the result's arrays. */
#ifndef MATCH_COLLECT_H
#define MATCH_COLLECT_H

#include "match/matching.h"

/* Writes the partners and notes of one list's entries. Allocates either array if later stages need
 * it and the caller gave none. */
pk_status pk_collect(const struct matching *job, struct list *list);

#endif
