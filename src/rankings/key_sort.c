/* A radix sort from the top. A digit is the leading bits of a key's distance from the least key, so
 * bits that all the keys share cost nothing. With about as many buckets as keys, one pass leaves
 * most keys next to their place, and an insertion sort does the rest. */
#include "rankings/key_sort.h"

enum { MOST_DIGIT_BITS = 13, COARSE_DIGIT_BITS = 6, FEW_KEYS = 16 };

struct digit {
    uint64_t base;
    uint32_t shift;
};

static size_t digit_of(struct digit digit, uint64_t key) {
    return (key - digit.base) >> digit.shift;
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

/* Sorts by one digit, and returns the size of the largest bucket. It is not inlined, to keep its
 * table out of the recursion's frames. */
__attribute__((noinline)) static size_t distribute(struct keyed_items data,
                                                   struct keyed_items spare, size_t n,
                                                   struct digit digit, size_t buckets) {
    uint32_t next[1 << MOST_DIGIT_BITS];
    memset(next, 0, buckets * sizeof *next);
    for (size_t k = 0; k < n; k++)
        next[digit_of(digit, data.keys[k])]++;
    uint32_t start = 0;
    uint32_t largest = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t size = next[bucket];
        next[bucket] = start;
        start += size;
        largest = size > largest ? size : largest;
    }
    for (size_t k = 0; k < n; k++) {
        uint64_t key = data.keys[k];
        uint32_t place = next[digit_of(digit, key)]++;
        spare.keys[place] = key;
        spare.items[place] = data.items[k];
    }
    copy_keyed_items(data, spare, n);
    return largest;
}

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
        pk_sort_keys(keyed_items_from(data, start), spare, end - start);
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

/* Each level of the recursion settles at least 6 of the 64 bits. */
void pk_sort_keys(struct keyed_items data, struct keyed_items spare, size_t n) {
    if (n <= FEW_KEYS) {
        insertion_sort(data, n);
        return;
    }
    struct key_range range = pk_key_range(data.keys, n);
    uint32_t bits = bit_width(range.greatest - range.least);
    if (bits == 0)
        return;
    uint32_t digit_bits = (uint32_t)min_size(digit_bits_for(n), bits);
    struct digit digit = {range.least, bits - digit_bits};
    size_t largest = distribute(data, spare, n, digit, digit_of(digit, range.greatest) + 1);
    if (digit.shift == 0)
        return;
    if (largest <= FEW_KEYS)
        insertion_sort(data, n);
    else
        finish_buckets(data, spare, n, digit);
}
