#include "tables/arena.h"

#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 60 << 10 };

struct arena_block {
    struct arena_block *older;
    char bytes[];
};

static bool add_block(struct arena *arena, size_t size) {
    struct arena_block *block = malloc(sizeof *block + size + sizeof(uint64_t));
    if (!block) {
        arena->has_failed = true;
        return false;
    }
    block->older = arena->blocks;
    arena->blocks = block;
    arena->next = block->bytes;
    arena->room = size;
    return true;
}

char *arena_take(struct arena *arena, size_t size) {
    if ((!arena->next || size > arena->room) && !add_block(arena, max_size(size, BLOCK_SIZE)))
        return NULL;
    char *taken = arena->next;
    arena->next += size;
    arena->room -= size;
    return taken;
}

const pk_string *arena_keep(struct arena *arena, pk_string string) {
    size_t padding = min_size(-(uintptr_t)arena->next % _Alignof(pk_string), arena->room);
    if (padding > 0)
        arena_take(arena, padding);
    void *kept = arena_take(arena, sizeof string);
    return kept ? memcpy(kept, &string, sizeof string) : NULL;
}

pk_string arena_number(struct arena *arena, size_t number) {
    char *digits = arena_take(arena, sizeof "18446744073709551615");
    return digits ? (pk_string){digits, (size_t)sprintf(digits, "%zu", number)}
                  : (pk_string){"", 0};
}

void arena_adopt(struct arena *arena, struct arena *other) {
    struct arena_block **oldest = &other->blocks;
    while (*oldest)
        oldest = &(*oldest)->older;
    *oldest = arena->blocks;
    arena->blocks = other->blocks;
    arena->has_failed |= other->has_failed;
    *other = (struct arena){0};
}

void arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
    *arena = (struct arena){0};
}
