#include "problems/cards/titles.h"

#include "problems/shapes.h"

char *spell_title(char *out, uint64_t title) {
    for (; title; title >>= LETTER_BITS)
        *out++ = (char)('a' - LETTER_A + first_letter(title));
    return out;
}

uint64_t reversed_title(uint64_t title) {
    uint64_t reversed = 0;
    for (; title; title >>= LETTER_BITS)
        reversed = with_first_letter(reversed, first_letter(title));
    return reversed;
}

uint64_t draw_title_of_length(struct pk_rng *rng, uint32_t length) {
    uint64_t title = 0;
    for (; length > 0; length--)
        title = with_first_letter(title, LETTER_A + pk_rng_below(rng, ALPHABET));
    return title;
}

bool add_to_set(uint64_t *slots, size_t capacity, uint64_t title) {
    uint64_t hash = title * UINT64_C(0x9e3779b97f4a7c15);
    size_t at = (size_t)((uint128)hash * capacity >> 64);
    for (; slots[at]; at = at + 1 < capacity ? at + 1 : 0)
        if (slots[at] == title)
            return false;
    slots[at] = title;
    return true;
}
