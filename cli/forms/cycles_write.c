#include "forms/form.h"
#include "io/chunks.h"
#include "io/progress.h"
#include "text/decimal.h"

enum { ELEMENTS_PER_CHUNK = CHUNK_BUFFER / (LONGEST_DECIMAL + sizeof "()\n" - 1) };

struct formatting {
    struct cycles cycles;
    uint32_t base;
    bool line_each;
};

/* The number of cycles that end before an element. */
static size_t cycles_before(const struct cycles *cycles, size_t index) {
    size_t low = 0;
    for (size_t high = cycles->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (cycles->ends[middle] <= index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void format_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct formatting job = *(const struct formatting *)shared;
    size_t begin = index * ELEMENTS_PER_CHUNK;
    size_t end = min_size(begin + ELEMENTS_PER_CHUNK, job.cycles.element_count);
    size_t cycle = cycles_before(&job.cycles, begin);
    bool starts_cycle = begin == (cycle > 0 ? job.cycles.ends[cycle - 1] : 0);
    char *out = chunk->next;
    for (size_t i = begin; i < end; i++) {
        *out++ = starts_cycle ? '(' : ' ';
        out = format_decimal(out, job.cycles.elements[i] + job.base);
        starts_cycle = i + 1 == job.cycles.ends[cycle];
        if (!starts_cycle)
            continue;
        *out++ = ')';
        if (++cycle == job.cycles.count || job.line_each)
            *out++ = '\n';
    }
    chunk->next = out;
}

bool write_cycles(const struct sink *sink, const uint32_t *values, size_t n) {
    if (n == 0) {
        output_text(sink->output, "()\n");
        return true;
    }
    struct formatting job = {.base = sink->settings->base, .line_each = sink->settings->has_lines};
    struct cycles *cycles = &job.cycles;
    progress_stage("finding cycles");
    bool ok =
        cycles_new(cycles, n) && succeeded(pk_to_cycles(sink->context, values, n, cycles->elements,
                                                        cycles->ends, &cycles->count));
    cycles->element_count = n;
    if (ok)
        output_chunks(sink->output, pk_context_threads(sink->context),
                      divide_up(n, ELEMENTS_PER_CHUNK), format_chunk, &job);
    cycles_free(cycles);
    return ok;
}
