/* The last stage of a match: from outcomes to the result's arrays. */
#ifndef MATCH_COLLECT_H
#define MATCH_COLLECT_H

#include "match/matching.h"

/* Writes the partners and notes of one list's entries, in the scratch space of the partition. The
 * job is unlucky if a hashed key differs from its partner. Partners connect all the keys of a
 * group, so otherwise the group's keys are all equal. */
pk_status pk_collect(struct matching *job, size_t side);

#endif
