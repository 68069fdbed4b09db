/* The first stage of a match: from keys to signatures, sorted into parts. */
#ifndef MATCH_PARTITION_H
#define MATCH_PARTITION_H

#include "match/matching.h"

size_t pk_partition_scratch(const struct matching *job);

/* Fills both lists with the entries of one round, and allocates the job's memory if need be. */
pk_status pk_partition(struct matching *job, size_t round);

#endif
