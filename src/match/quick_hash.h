/* The first choice of hash for long keys. It has a file of its own so that a test can replace it.
 */
#ifndef MATCH_QUICK_HASH_H
#define MATCH_QUICK_HASH_H

#include "permkit.h"

uint64_t pk_quick_hash(pk_string key, uint64_t seed);

#endif
