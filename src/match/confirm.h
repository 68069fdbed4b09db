/* The last stage of a match: hashes narrow the search, but only bytes decide it. */
#ifndef MATCH_CONFIRM_H
#define MATCH_CONFIRM_H

#include "match/matching.h"

/* The job is unlucky if a hashed key differs from its partner. Partners connect all the keys of a
 * group, so otherwise the keys of each group are all equal. */
pk_status pk_confirm(struct matching *job);

#endif
