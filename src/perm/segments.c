/* Both loops move each of their cursors one step in a round, and prefetch its next load, which has
 * arrived by the next round. */
#include "perm/segments.h"

#include "base/context.h"
#include "base/ranges.h"
#include "support/bits.h"

/* Only a contrived permutation has a longer one. The limit keeps each task short. */
enum { LONGEST_MEASURED_SEGMENT = 32 * MARKER_BLOCK };

struct measuring_cursor {
    uint32_t at, block;
};

/* Returns the number of cursors that have not reached a marker; they move to the front. */
static size_t measure_one_step(struct segments segments, struct measuring_cursor *cursors,
                               size_t count, uint32_t steps) {
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t at = read_index(&segments.perm[cursors[k].at], segments.n);
        __builtin_prefetch(&segments.perm[at]);
        if (is_marker(at))
            segments.by_block[cursors[k].block] = (struct segment){steps, at};
        else
            cursors[kept++] = (struct measuring_cursor){at, cursors[k].block};
    }
    return kept;
}

static void measure_range(void *shared, size_t begin, size_t end) {
    const struct segments *segments = shared;
    struct measuring_cursor cursors[PK_RANGE_SIZE / MARKER_BLOCK];
    size_t count = 0;
    for (size_t first = begin; first < end; first += MARKER_BLOCK) {
        uint32_t block = (uint32_t)(first / MARKER_BLOCK);
        segments->by_block[block].length = PK_NONE;
        if (marker_of_block(block) < end)
            cursors[count++] = (struct measuring_cursor){marker_of_block(block), block};
    }
    for (uint32_t steps = 1; count > 0 && steps <= LONGEST_MEASURED_SEGMENT; steps++)
        count = measure_one_step(*segments, cursors, count, steps);
}

pk_status pk_measure_segments(pk_context *context, const uint32_t *perm, size_t n,
                              struct segments *segments) {
    struct segment *by_block = pk_allocate(context, divide_up(n, MARKER_BLOCK), sizeof *by_block);
    *segments = (struct segments){perm, n, by_block};
    if (!by_block)
        return PK_NO_MEMORY;
    return pk_for_split_ranges(context, pk_split_for_scatter(context, n), n, measure_range,
                               segments);
}

struct listing_cursor {
    uint32_t at, place, end; /* the segment's elements go to the places before `end` */
};

/* Returns the number of cursors that have not ended their segments; they move to the front. */
static size_t list_one_step(struct segments segments, struct listing_cursor *cursors, size_t count,
                            uint32_t *elements) {
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        struct listing_cursor cursor = cursors[k];
        elements[cursor.place++] = cursor.at;
        cursor.at = read_index(&segments.perm[cursor.at], segments.n);
        __builtin_prefetch(&segments.perm[cursor.at]);
        cursors[kept] = cursor;
        kept += cursor.place < cursor.end;
    }
    return kept;
}

size_t pk_follow_segments(const struct segments *segments, uint32_t *marker, uint32_t last_marker,
                          size_t room, uint32_t *elements) {
    struct listing_cursor cursors[MOST_SEGMENTS_AT_ONCE];
    size_t count = 0;
    uint32_t total = 0;
    while (count < MOST_SEGMENTS_AT_ONCE) {
        struct segment segment = segments->by_block[*marker / MARKER_BLOCK];
        if (segment.next_marker == last_marker || segment.length > room - total)
            break;
        cursors[count++] = (struct listing_cursor){*marker, total, total + segment.length};
        total += segment.length;
        *marker = segment.next_marker;
    }
    while (count > 0)
        count = list_one_step(*segments, cursors, count, elements);
    return total;
}
