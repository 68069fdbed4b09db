/* A radix sort from the top. A digit is the leading bits of a key's distance from the least key, so
 * bits that all the keys share cost nothing. With about as many buckets as keys, one pass leaves
 * most keys next to their place, and an insertion sort does the rest. */
#include "rankings/key_sort.h"

#include <math.h>

enum {
    MOST_DIGIT_BITS = 13,
    COARSE_DIGIT_BITS = 6,
    FEW_KEYS = 16,
    BATCH = 16,
    BITS_OF_MANY_EXPONENTS = 58, /* of a range of doubles that has 64 exponents */
};

struct digit {
    uint64_t base;
    uint32_t shift;
    /* With a scale above 0, it is the distance from `origin` as a real number that counts. */
    double origin, scale;
};

/* Undoes a double's key. Only the order matters: a greater key never gives a smaller double, though
 * it may give NaN. */
static double real_of(uint64_t key) {
    uint64_t bits = key ^ (((key >> 63) - 1) | UINT64_C(1) << 63);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

PK_INLINE size_t digit_of(struct digit digit, uint64_t key) {
    if (digit.scale > 0)
        return (size_t)(int64_t)((real_of(key) - digit.origin) * digit.scale);
    return (size_t)((key - digit.base) >> digit.shift);
}

struct key_range pk_key_range(const uint64_t *keys, size_t n) {
    /* Two of each, so that a comparison need not wait for the one before. */
    uint64_t least[2] = {UINT64_MAX, UINT64_MAX};
    uint64_t greatest[2] = {0, 0};
    for (size_t k = 0; k < divide_up(n, 2); k++) {
        uint64_t front = keys[k];
        uint64_t back = keys[n - 1 - k];
        least[0] = front < least[0] ? front : least[0];
        least[1] = back < least[1] ? back : least[1];
        greatest[0] = front > greatest[0] ? front : greatest[0];
        greatest[1] = back > greatest[1] ? back : greatest[1];
    }
    return (struct key_range){least[0] < least[1] ? least[0] : least[1],
                              greatest[0] > greatest[1] ? greatest[0] : greatest[1]};
}

static void insertion_sort(struct keyed_items data, size_t n) {
    for (size_t next = 1; next < n; next++) {
        uint64_t key = data.keys[next];
        if (key >= data.keys[next - 1])
            continue;
        uint32_t item = data.items[next];
        size_t k = next;
        for (; k > 0 && data.keys[k - 1] > key; k--) {
            data.keys[k] = data.keys[k - 1];
            data.items[k] = data.items[k - 1];
        }
        data.keys[k] = key;
        data.items[k] = item;
    }
}

/* Finding a batch of places before any move keeps each count from waiting for the move before. */
PK_INLINE void move_to_buckets(struct keyed_items from, struct keyed_items to, size_t n,
                               struct digit digit, uint32_t *next) {
    for (size_t begin = 0; begin < n; begin += BATCH) {
        uint32_t places[BATCH];
        size_t count = min_size(BATCH, n - begin);
        for (size_t k = 0; k < count; k++)
            places[k] = next[digit_of(digit, from.keys[begin + k])]++;
        for (size_t k = 0; k < count; k++) {
            to.keys[places[k]] = from.keys[begin + k];
            to.items[places[k]] = from.items[begin + k];
        }
    }
}

/* Sorts by one digit, and returns whether each bucket has only a few keys. It is not inlined, to
 * keep its table out of the recursion's frames. */
__attribute__((noinline)) static bool distribute(struct keyed_items data, struct keyed_items spare,
                                                 size_t n, struct digit digit, size_t buckets) {
    uint32_t next[1 << MOST_DIGIT_BITS];
    memset(next, 0, buckets * sizeof *next);
    for (size_t k = 0; k < n; k++)
        next[digit_of(digit, data.keys[k])]++;
    uint32_t start = 0;
    uint32_t bits_of_sizes = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t size = next[bucket];
        next[bucket] = start;
        start += size;
        bits_of_sizes |= size;
    }
    move_to_buckets(data, spare, n, digit, next);
    copy_keyed_items(data, spare, n);
    return bits_of_sizes < FEW_KEYS;
}

static void sort(struct keyed_items data, struct keyed_items spare, size_t n, bool is_first_pass);

/* Sorts each bucket of more than a few keys, and the stretches between them. */
static void finish_buckets(struct keyed_items data, struct keyed_items spare, size_t n,
                           struct digit digit) {
    size_t finished = 0;
    for (size_t start = 0; start + FEW_KEYS < n;) {
        size_t bucket = digit_of(digit, data.keys[start]);
        size_t end = start + FEW_KEYS;
        if (digit_of(digit, data.keys[end]) != bucket) {
            start++;
            continue;
        }
        while (end < n && digit_of(digit, data.keys[end]) == bucket)
            end++;
        insertion_sort(keyed_items_from(data, finished), start - finished);
        sort(keyed_items_from(data, start), spare, end - start, false);
        start = finished = end;
    }
    insertion_sort(keyed_items_from(data, finished), n - finished);
}

/* Where the most buckets would still be crowded, a few large ones leave the work to a second pass,
 * which costs less than long insertions. */
static size_t digit_bits_for(size_t n) {
    if (n > (size_t)2 << MOST_DIGIT_BITS)
        return COARSE_DIGIT_BITS;
    return min_size(bit_width(n) + 1, MOST_DIGIT_BITS);
}

/* Whether a digit tells most of a few pairs of keys apart. */
static bool spreads(struct digit digit, const uint64_t *keys, size_t n) {
    size_t clashes = 0;
    for (size_t k = 0; k < FEW_KEYS / 2; k++) {
        uint64_t front = keys[k], back = keys[n - 1 - k];
        clashes += (front != back) & (digit_of(digit, front) == digit_of(digit, back));
    }
    return clashes < 2;
}

/* Doubles that reach zero span a thousand exponents, but crowd into a few. Equal steps of value
 * spread them far better than their leading bits, unless they have a long tail. */
static struct digit real_digit_or(struct digit digit, const uint64_t *keys, size_t n,
                                  struct key_range range, uint32_t digit_bits) {
    struct digit real = digit;
    real.origin = real_of(range.least);
    real.scale = (double)low_ones(digit_bits) / (real_of(range.greatest) - real.origin);
    return isfinite(real.scale) && real.scale > 0 && spreads(real, keys, n) ? real : digit;
}

/* Each level of the recursion after the first settles at least 6 of the 64 bits. */
static void sort(struct keyed_items data, struct keyed_items spare, size_t n, bool is_first_pass) {
    struct key_range range = pk_key_range(data.keys, n);
    uint32_t bits = bit_width(range.greatest - range.least);
    if (bits == 0)
        return;
    uint32_t digit_bits = (uint32_t)min_size(digit_bits_for(n), bits);
    struct digit digit = {.base = range.least, .shift = bits - digit_bits};
    if (is_first_pass && bits > BITS_OF_MANY_EXPONENTS)
        digit = real_digit_or(digit, data.keys, n, range, digit_bits);
    bool is_fine = distribute(data, spare, n, digit, digit_of(digit, range.greatest) + 1);
    if (digit.shift == 0)
        return;
    if (is_fine)
        insertion_sort(data, n);
    else
        finish_buckets(data, spare, n, digit);
}

bool pk_keys_are_sorted(const uint64_t *keys, size_t n) {
    size_t k = 1;
    while (k < n && keys[k - 1] <= keys[k])
        k++;
    return k >= n;
}

void pk_sort_keys(struct keyed_items data, struct keyed_items spare, size_t n) {
    if (n <= FEW_KEYS)
        insertion_sort(data, n);
    else if (!pk_keys_are_sorted(data.keys, n))
        sort(data, spare, n, true);
}
