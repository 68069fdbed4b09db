#include "match/collect.h"

#include "base/context.h"
#include "base/ranges.h"

struct collecting {
    const struct matching *job;
    const struct list *list;
};

static void write_partners(const struct entry *entries, size_t count, uint32_t *restrict partners) {
    for (size_t i = 0; i < count; i++)
        partners[entries[i].index] = entries[i].partner;
}

static void write_notes(const struct entry *entries, size_t count, uint8_t *restrict notes) {
    for (size_t i = 0; i < count; i++)
        notes[entries[i].index] = (uint8_t)entries[i].notes;
}

static void collect_block(void *shared, size_t block, uint32_t worker) {
    const struct collecting *stage = shared;
    const struct matching *job = stage->job;
    const struct list *list = stage->list;
    const struct entry *entries = list->entries + block * list->room;
    const uint16_t *bounds = bounds_of(job, list, block);
    size_t first_key = block * job->block_size;
    for (size_t begin = 0, end; begin < job->parts; begin = end + 1) {
        for (end = begin; end < job->parts && !list->is_bare[end];)
            end++;
        size_t count = (size_t)(bounds[end] - bounds[begin]);
        if (list->partners)
            write_partners(entries + bounds[begin], count, list->partners + first_key);
        if (list->notes)
            write_notes(entries + bounds[begin], count, list->notes + first_key);
    }
    if (worker == 0)
        pk_report_progress(job->context, block + 1, list->blocks);
}

/* Arrays that the caller left out cost nothing until there is something to put in them. Zeros are
 * then right for bare parts and for the rounds before: no notes, and no next row. */
static bool complete_arrays(const struct matching *job, struct list *list) {
    bool needs_notes = job->has_notes;
    bool needs_partners = job->has_repeated_rows && list->has_hashed_keys;
    if (needs_notes && !list->notes)
        list->notes = pk_allocate(job->context, list->keys->count, sizeof *list->notes);
    if (needs_partners && !list->partners)
        list->partners = pk_allocate(job->context, list->keys->count, sizeof *list->partners);
    return (list->notes || !needs_notes) && (list->partners || !needs_partners);
}

pk_status pk_collect(const struct matching *job, struct list *list) {
    if (!complete_arrays(job, list))
        return PK_NO_MEMORY;
    size_t blocks = list->partners || list->notes ? list->blocks : 0;
    return pk_for_tasks(job->context, job->threads, blocks, collect_block,
                        &(struct collecting){job, list});
}
