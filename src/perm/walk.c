#include "perm/walk.h"

#include "base/bitmap.h"
#include "base/context.h"
#include "base/ranges.h"
#include "perm/segments.h"

enum {
    LONGEST_STRETCH = MOST_SEGMENTS_AT_ONCE * MARKER_BLOCK,
    STARTS_AT_ONCE = 64,
    LONGEST_PREFETCH = 512,
    WORTH_SEGMENTS = 1 << 18, /* a smaller permutation stays in the cache */
};

struct walk {
    const pk_context *context;
    const uint32_t *perm;
    size_t n, done, next_poll;
    struct visitor visitor;
    uint64_t *visited;
    struct segments segments; /* all zeros if they were not measured */
    uint32_t *elements;       /* of the current stretch */
    size_t longest_stretch;
    uint32_t first, at; /* in the current cycle */
    uint32_t
        last_marker; /* the first that the cycle met, where its last segment ends; or PK_NONE */
};

/* Lists the next elements of the cycle, and returns their number; 0 if the permutation has changed.
 * The last segment holds the cycle's end, so it is taken step by step, as is the way to the first
 * marker. */
static size_t list_stretch(struct walk *walk) {
    size_t room = min_size(walk->longest_stretch, walk->n - walk->done);
    if (room == 0)
        return 0;
    size_t count = 0;
    uint32_t at = walk->at;
    do {
        if (walk->segments.by_block && is_marker(at)) {
            if (walk->last_marker == PK_NONE)
                walk->last_marker = at;
            count += pk_follow_segments(&walk->segments, &at, walk->last_marker, room - 1 - count,
                                        walk->elements + count);
        }
        walk->elements[count++] = at;
        at = read_once(&walk->perm[at]);
        if (at >= walk->n) /* a branch, unlike read_index(), adds nothing to the chain of loads */
            return 0;
    } while (at != walk->first && count < room);
    walk->at = at;
    return count;
}

static void mark_visited(uint64_t *visited, const uint32_t *elements, size_t count) {
    for (size_t k = 0; k < count; k++)
        pk_bitmap_add(visited, elements[k]);
}

static pk_status walk_cycle(struct walk *walk, uint32_t first) {
    walk->first = walk->at = first;
    walk->last_marker = PK_NONE;
    for (struct stretch stretch = {.elements = walk->elements}; !stretch.ends_cycle;) {
        stretch.offset += stretch.count;
        stretch.count = list_stretch(walk);
        if (stretch.count == 0)
            return PK_INPUT_CHANGED;
        stretch.ends_cycle = walk->at == first;
        mark_visited(walk->visited, stretch.elements, stretch.count);
        walk->visitor.visit(walk->visitor.user, &stretch);
        walk->done += stretch.count;
        if (walk->done < walk->next_poll)
            continue;
        walk->next_poll = walk->done + walk->longest_stretch;
        pk_report_progress(walk->context, walk->done, walk->n);
        if (pk_is_cancelled(walk->context, 0))
            return PK_CANCELLED;
    }
    return PK_OK;
}

/* Lists the next elements that no cycle has visited, moves `*next` past them, and returns their
 * number, which may be 0. The first is the least of its cycle; the others may turn out to be. */
static size_t find_starts(const struct walk *walk, size_t *next, uint32_t *starts) {
    size_t count = 0;
    size_t at = *next;
    for (size_t end = min_size(at + PK_RANGE_SIZE, walk->n); at < end && count < STARTS_AT_ONCE;
         at++) {
        starts[count] = (uint32_t)at;
        count += !pk_bitmap_has(walk->visited, at);
    }
    *next = at;
    return count;
}

/* Short cycles have too few segments to overlap. So cursors run ahead from all the starts at once,
 * only to bring their paths into the cache. Each stops at an element below `limit`, which is
 * another's start or its own, so that no path is run twice. */
static void warm_cache(const struct walk *walk, const uint32_t *starts, size_t count,
                       size_t limit) {
    uint32_t cursors[STARTS_AT_ONCE];
    memcpy(cursors, starts, count * sizeof *cursors);
    const char *items = walk->visitor.items;
    for (size_t steps = 0; count > 1 && steps < LONGEST_PREFETCH; steps++) {
        size_t kept = 0;
        for (size_t k = 0; k < count; k++) {
            uint32_t at = cursors[kept] = read_index(&walk->perm[cursors[k]], walk->n);
            __builtin_prefetch(&walk->perm[at]);
            if (items)
                __builtin_prefetch(items + at * walk->visitor.item_size, 1);
            kept += at >= limit;
        }
        count = kept;
    }
}

static pk_status walk_every_cycle(struct walk *walk) {
    for (size_t next = 0; walk->done < walk->n;) {
        uint32_t starts[STARTS_AT_ONCE];
        size_t count = find_starts(walk, &next, starts);
        if (count < STARTS_AT_ONCE && pk_is_cancelled(walk->context, 0)) /* the search was long */
            return PK_CANCELLED;
        if (walk->segments.by_block)
            warm_cache(walk, starts, count, next);
        for (size_t k = 0; k < count; k++) {
            pk_status status =
                pk_bitmap_has(walk->visited, starts[k]) ? PK_OK : walk_cycle(walk, starts[k]);
            if (status != PK_OK)
                return status;
        }
    }
    return pk_cancel_status(walk->context);
}

pk_status pk_walk_cycles(pk_context *context, const uint32_t *perm, size_t n,
                         struct visitor visitor) {
    struct walk walk = {.context = context, .perm = perm, .n = n, .visitor = visitor};
    walk.longest_stretch = walk.next_poll =
        pk_items_between_polls(max_size(visitor.item_size, 1), LONGEST_STRETCH);
    walk.visited = pk_bitmap_new(context, n);
    walk.elements = pk_allocate(context, min_size(n, LONGEST_STRETCH), sizeof *walk.elements);
    pk_status status = walk.visited && walk.elements ? PK_OK : PK_NO_MEMORY;
    if (status == PK_OK && n >= WORTH_SEGMENTS)
        status = pk_measure_segments(context, perm, n, &walk.segments);
    if (status == PK_OK)
        status = walk_every_cycle(&walk);
    pk_release(context, walk.segments.by_block);
    pk_release(context, walk.elements);
    pk_release(context, walk.visited);
    return status;
}
