/* Finds the words of a text, 64 bytes at a time. */
#ifndef TEXT_SCAN_H
#define TEXT_SCAN_H

#include "permkit.h"

struct byte_set {
    uint8_t by_low_nibble[16]; /* bit h is set if byte 16 h + index is a member */
    bool has[256];
};

/* `members` are ASCII. */
struct byte_set byte_set_of(const char *members);

static inline bool is_in(const struct byte_set *set, char byte) {
    return set->has[(uint8_t)byte];
}

/* The longest text for find_edges(), and the room that its result needs. */
enum { SCAN_WINDOW = 2048, SCAN_ROOM = SCAN_WINDOW + 64 };

/* One implementation for each instruction set. All may read 63 bytes past the text. A word is a run
 * of bytes outside the set. */
struct scanner {
    size_t (*count_words)(const struct byte_set *set, pk_string text);
    /* Lists each offset at which a word starts or has ended; `in_word` tells of the byte before. */
    size_t (*find_edges)(const struct byte_set *set, pk_string text, bool in_word,
                         uint16_t *offsets);
};

extern const struct scanner scanner_portable, scanner_avx2;

const struct scanner *scanner_for(const pk_context *context);

#endif
