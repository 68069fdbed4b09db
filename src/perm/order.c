/* The order of a permutation. Distinct cycle lengths add up to at most n, so there are fewer than
 * sqrt(2n) of them, and only those take a pass over the long number. */
#include "permkit.h"

#include "base/bitmap.h"
#include "base/context.h"
#include "perm/small.h"
#include "perm/walk.h"
#include "perm/words.h"

/* The order is at most the product of the distinct lengths, and two lengths fit a word. */
size_t pk_order_words(size_t n) {
    size_t lengths = 0;
    for (size_t left = min_size(n, PK_MAX_ITEMS); left > lengths; left -= lengths)
        lengths++;
    return lengths / 2 + 1;
}

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    uint32_t rest = a % b;
    return rest == 0 ? b : greatest_common_divisor(b, rest); /* under 50 steps */
}

/* No small permutation has an order above 2,042,040. */
static pk_status small_order(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                             uint64_t *order) {
    uint32_t copy[MOST_SMALL_ITEMS], elements[MOST_SMALL_ITEMS], ends[MOST_SMALL_ITEMS];
    pk_status status = copy_small(context, perm, n, copy);
    if (status != PK_OK)
        return status;
    size_t count = list_small_cycles(copy, n, elements, ends);
    uint32_t multiple = 1;
    for (uint32_t cycle = 0, begin = 0; cycle < count; begin = ends[cycle++]) {
        uint32_t length = ends[cycle] - begin;
        multiple *= length / greatest_common_divisor(multiple, length);
    }
    return pk_copy_words(&(uint64_t){multiple}, 1, words, order);
}

/* The least common multiple of the lengths so far. */
struct multiple {
    uint64_t *lengths_seen;
    struct number value;
    bool fits;
};

static void include_length(void *user, const struct stretch *stretch) {
    struct multiple *multiple = user;
    uint32_t length = (uint32_t)(stretch->offset + stretch->count);
    if (!stretch->ends_cycle || !multiple->fits || !pk_bitmap_add(multiple->lengths_seen, length))
        return;
    uint32_t common = greatest_common_divisor(last_digit(&multiple->value, length), length);
    multiple->fits = append_digit(&multiple->value, length / common, 0);
}

static pk_status long_order(pk_context *context, const uint32_t *perm, size_t n,
                            struct multiple *multiple) {
    if (!multiple->lengths_seen || !multiple->value.words)
        return PK_NO_MEMORY;
    multiple->value.words[0] = 1;
    pk_status status = pk_walk_cycles(context, perm, n,
                                      (struct visitor){.visit = include_length, .user = multiple});
    return status == PK_OK && !multiple->fits ? PK_TOO_FEW_WORDS : status;
}

pk_status pk_order(pk_context *context, const uint32_t *perm, size_t n, size_t words,
                   uint64_t *order) {
    pk_status status = pk_validate(context, perm, n);
    if (status != PK_OK)
        return status;
    if (!order)
        return PK_INVALID_ARGUMENT;
    if (is_small(n))
        return small_order(context, perm, n, words, order);
    if (words == 0)
        return PK_TOO_FEW_WORDS;
    const size_t room = min_size(words, pk_order_words(n));
    struct multiple multiple = {
        pk_bitmap_new(context, n + 1), {pk_allocate(context, room, sizeof *order), 1, room}, true};
    status = long_order(context, perm, n, &multiple);
    if (status == PK_OK)
        status = pk_copy_words(multiple.value.words, multiple.value.size, words, order);
    pk_release(context, multiple.lengths_seen);
    pk_release(context, multiple.value.words);
    return status;
}
