#include "problems/collisions.h"

#include "support/pages.h"

/* A collision modulo 2^32 is also one modulo every lower power of two. Modulo 2^64 there are none
 * to find: with an odd base above 25, ten letters almost never collide. */
static const uint64_t moduli[] = {1000000007, UINT64_C(1) << 32, 1000000009, 998244353, INT32_MAX};
static const uint64_t bases[] = {31, 131, 37, 257, 29, 33, 53, 137, 239, 263, 13331, 1000003};

_Static_assert(COUNT_OF(moduli) * COUNT_OF(bases) == COMMON_HASHES, "each modulus with each base");

struct polynomial {
    uint64_t modulus;
    uint64_t powers[STEM_LENGTH];
};

static struct polynomial common_hash(size_t index) {
    struct polynomial hash = {moduli[index % COUNT_OF(moduli)], {1}};
    for (size_t i = 1; i < STEM_LENGTH; i++)
        hash.powers[i] = hash.powers[i - 1] * bases[index / COUNT_OF(moduli)] % hash.modulus;
    return hash;
}

static uint64_t hash_of(const struct polynomial *hash, uint64_t word) {
    uint64_t sum = 0;
    for (size_t i = 0; i < STEM_LENGTH; i++, word >>= LETTER_BITS)
        sum += first_letter(word) * hash->powers[i];
    return sum % hash->modulus;
}

/* Places count from the first letter. By the birthday paradox, about 2^16 words are enough. Each
 * slot keeps the latest word whose hash leads there. */
bool find_collision(struct pk_rng *rng, size_t hash, uint64_t pair[2]) {
    enum { SLOTS = 1 << 17 };
    uint64_t *slots = pk_pages_new(SLOTS, sizeof *slots);
    if (!slots)
        return fail_no_memory();
    const struct polynomial polynomial = common_hash(hash);
    for (bool is_found = false; !is_found;) {
        pair[0] = draw_word(rng, STEM_LENGTH);
        uint64_t value = hash_of(&polynomial, pair[0]);
        pair[1] = slots[value % SLOTS];
        slots[value % SLOTS] = pair[0];
        is_found = pair[1] && pair[1] != pair[0] && hash_of(&polynomial, pair[1]) == value;
    }
    pk_pages_free(slots);
    return true;
}

/* In a base above 26 not every number is a word, so each search below takes a number of tries. */
enum { MOST_TRIES = 1000 };

static uint64_t number_of(uint64_t word, struct numeral numeral) {
    uint64_t number = 0;
    for (; word; word >>= LETTER_BITS)
        number = number * numeral.base + first_letter(word) - LETTER_A + numeral.a;
    return number;
}

/* 0 if no word has this number. */
static uint64_t word_of(uint64_t number, struct numeral numeral) {
    uint64_t word = 0;
    for (uint32_t i = 0; i < numeral.length; i++) {
        uint64_t letter = (number - numeral.a) % numeral.base;
        if (number < numeral.a || letter >= ALPHABET)
            return 0;
        word = with_first_letter(word, LETTER_A + (uint32_t)letter);
        number = (number - numeral.a) / numeral.base;
    }
    return number == 0 ? word : 0;
}

bool draw_words_apart(struct pk_rng *rng, struct numeral numeral, uint64_t gap, uint64_t pair[2]) {
    pair[1] = 0;
    for (int tries = 0; tries < MOST_TRIES && !pair[1]; tries++) {
        pair[0] = draw_word(rng, numeral.length);
        pair[1] = word_of(number_of(pair[0], numeral) + gap, numeral);
    }
    return pair[1] != 0;
}

uint64_t draw_word_with_remainder(struct pk_rng *rng, struct numeral numeral, uint64_t modulus,
                                  uint64_t remainder) {
    uint64_t word = 0;
    for (int tries = 0; tries < MOST_TRIES && !word; tries++) {
        uint64_t number = number_of(draw_word(rng, numeral.length), numeral);
        word = word_of(number - number % modulus + remainder, numeral);
    }
    return word;
}
