#include "problems/cards/collisions.h"

#include "io/report.h"
#include "problems/cards/titles.h"
#include "problems/shapes.h"
#include "support/pages.h"

enum { LENGTH = LONGEST_TITLE - 1 };

/* A collision modulo 2^32 is also one modulo every lower power of two. Modulo 2^64 there are none
 * to find: with an odd base above 25, ten letters almost never collide. */
static const uint64_t moduli[] = {1000000007, UINT64_C(1) << 32, 1000000009, 998244353, INT32_MAX};
static const uint64_t bases[] = {31, 131, 37, 257, 29, 33, 53, 137, 239, 263, 13331, 1000003};

_Static_assert(COUNT_OF(moduli) * COUNT_OF(bases) == COMMON_HASHES, "each base with each modulus");

struct polynomial {
    uint64_t modulus;
    uint64_t powers[LENGTH];
};

static struct polynomial common_hash(size_t index) {
    struct polynomial hash = {moduli[index % COUNT_OF(moduli)], {1}};
    for (size_t i = 1; i < LENGTH; i++)
        hash.powers[i] = hash.powers[i - 1] * bases[index / COUNT_OF(moduli)] % hash.modulus;
    return hash;
}

static uint64_t hash_of(const struct polynomial *hash, uint64_t title) {
    uint64_t sum = 0;
    for (size_t i = 0; i < LENGTH; i++, title >>= LETTER_BITS)
        sum += first_letter(title) * hash->powers[i];
    return sum % hash->modulus;
}

/* By the birthday paradox, about 2^16 titles are enough. Each slot keeps the latest title whose
 * hash leads there. */
bool find_collision(struct pk_rng *rng, size_t hash, uint64_t pair[2]) {
    enum { SLOTS = 1 << 17 };
    uint64_t *slots = pk_pages_new(SLOTS, sizeof *slots);
    if (!slots)
        return fail_no_memory();
    const struct polynomial polynomial = common_hash(hash);
    for (bool is_found = false; !is_found;) {
        pair[0] = draw_title_of_length(rng, LENGTH);
        uint64_t value = hash_of(&polynomial, pair[0]);
        pair[1] = slots[value % SLOTS];
        slots[value % SLOTS] = pair[0];
        is_found = pair[1] && pair[1] != pair[0] && hash_of(&polynomial, pair[1]) == value;
    }
    pk_pages_free(slots);
    return true;
}
