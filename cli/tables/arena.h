/* Many small strings that are freed together. */
#ifndef TABLES_ARENA_H
#define TABLES_ARENA_H

#include "permkit.h"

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

/* Moves all of `other`'s memory, and any failure, into `arena`. */
void arena_adopt(struct arena *arena, struct arena *other);

void arena_free(struct arena *arena);

#endif
