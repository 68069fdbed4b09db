/* Where a table keeps its strings: in the file if it can, and otherwise among many small copies
 * that are freed together. */
#ifndef TABLES_ARENA_H
#define TABLES_ARENA_H

#include "permkit.h"
#include "support/bits.h"

/* All zeros is an empty arena. */
struct arena {
    struct arena_block *blocks;
    char *next;
    size_t room;
    bool has_failed; /* stays set, so that a loop can check once at its end */
};

/* NULL without memory. A word can be loaded from any byte of the result. */
char *arena_take(struct arena *arena, size_t size);

/* Keeps the pk_string itself, and not its bytes. NULL without memory. */
const pk_string *arena_keep(struct arena *arena, pk_string string);

/* Its decimal digits; empty without memory. */
pk_string arena_number(struct arena *arena, size_t number);

/* Moves all of `other`'s memory, and any failure, into `arena`. */
void arena_adopt(struct arena *arena, struct arena *other);

void arena_free(struct arena *arena);

/* A string in one word, since a table holds two for each of its rows. Most are short parts of the
 * file, packed as their offset, their size and a 1. Any other is a pointer, which is even, to a
 * pk_string in the arena. */
union span {
    uint64_t packed;
    const pk_string *whole;
};

enum { SPAN_SIZE_BITS = 19, SPAN_OFFSET_SHIFT = SPAN_SIZE_BITS + 1 };

PK_INLINE union span span_of(pk_string file, pk_string part, struct arena *arena) {
    uint64_t offset = (uintptr_t)part.data - (uintptr_t)file.data;
    if (offset <= file.size && offset >> (64 - SPAN_OFFSET_SHIFT) == 0 &&
        part.size >> SPAN_SIZE_BITS == 0)
        return (union span){.packed = offset << SPAN_OFFSET_SHIFT | part.size << 1 | 1};
    const pk_string *whole = part.size > 0 ? arena_keep(arena, part) : NULL;
    return whole ? (union span){.whole = whole} : (union span){.packed = 1};
}

PK_INLINE pk_string span_text(const char *file, union span span) {
    if (!(span.packed & 1))
        return *span.whole;
    return (pk_string){file + (span.packed >> SPAN_OFFSET_SHIFT),
                       span.packed >> 1 & low_ones(SPAN_SIZE_BITS)};
}

#endif
