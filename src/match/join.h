/* The second stage of a match: pairs equal signatures, one part at a time, under the policy. */
#ifndef MATCH_JOIN_H
#define MATCH_JOIN_H

#include "match/matching.h"

size_t pk_join_scratch(const struct matching *job);

/* Turns each entry of both lists into its outcome, except in bare parts. The job is unlucky if a
 * part has half as many distinct keys again as it could expect, which outgrows its table. */
pk_status pk_join(struct matching *job);

#endif
