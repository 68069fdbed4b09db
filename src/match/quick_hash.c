#include "match/quick_hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t pk_quick_hash(pk_string key, uint64_t seed) {
    return XXH3_64bits_withSeed(key.data, key.size, seed);
}
