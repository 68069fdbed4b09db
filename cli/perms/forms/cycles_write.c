#include "io/output.h"
#include "perms/forms/form.h"
#include "text/decimal.h"

enum {
    LONGEST_ELEMENT = LONGEST_DECIMAL + sizeof "()\n" - 1,
    ELEMENTS_PER_CHUNK = CHUNK_BUFFER / LONGEST_ELEMENT
};

struct formatting {
    struct cycles cycles;
    uint32_t base;
    char separator;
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

static char *format_range(struct formatting job, size_t begin, size_t end, char *out) {
    size_t cycle = cycles_before(&job.cycles, begin);
    bool starts_cycle = begin == (cycle > 0 ? job.cycles.ends[cycle - 1] : 0);
    for (size_t i = begin; i < end; i++) {
        *out++ = (char)(starts_cycle ? '(' : job.separator);
        out = format_decimal(out, job.cycles.elements[i] + job.base);
        starts_cycle = i + 1 == job.cycles.ends[cycle];
        if (!starts_cycle)
            continue;
        *out++ = ')';
        if (++cycle == job.cycles.count || job.line_each)
            *out++ = '\n';
    }
    return out;
}

static void format_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct formatting *job = shared;
    size_t begin = index * ELEMENTS_PER_CHUNK;
    size_t end = min_size(begin + ELEMENTS_PER_CHUNK, job->cycles.element_count);
    chunk->next = format_range(*job, begin, end, chunk->next);
}

static void drop_fixed_points(struct cycles *cycles) {
    size_t count = 0, kept = 0;
    for (size_t cycle = 0, begin = 0, end; cycle < cycles->count; cycle++, begin = end) {
        end = cycles->ends[cycle];
        if (end - begin == 1)
            continue;
        memmove(cycles->elements + kept, cycles->elements + begin,
                (end - begin) * sizeof *cycles->elements);
        kept += end - begin;
        cycles->ends[count++] = (uint32_t)kept;
    }
    cycles->count = count;
    cycles->element_count = kept;
}

static void write_listed(const struct sink *sink, const struct formatting *job) {
    size_t count = job->cycles.element_count;
    char text[SHORT_OUTPUT * LONGEST_ELEMENT];
    if (count == 0)
        output_text(sink->output, "()\n");
    else if (count <= SHORT_OUTPUT)
        output_bytes(sink->output, text, (size_t)(format_range(*job, 0, count, text) - text));
    else
        output_chunks(sink->output, pk_context_threads(sink->context),
                      divide_up(count, ELEMENTS_PER_CHUNK), format_chunk, job);
}

bool write_cycles(const struct sink *sink, const uint32_t *values, size_t n) {
    const struct form_settings *settings = sink->settings;
    bool is_gap = settings->to == FORM_GAP;
    struct formatting job = {.base = base_of(settings, settings->to),
                             .separator = is_gap ? ',' : ' ',
                             .line_each = settings->has_lines};
    struct cycles *cycles = &job.cycles;
    announce_stage(settings, "finding cycles");
    bool ok =
        cycles_new(cycles, n) && succeeded(pk_to_cycles(sink->context, values, n, cycles->elements,
                                                        cycles->ends, &cycles->count));
    cycles->element_count = n;
    if (ok && is_gap)
        drop_fixed_points(cycles);
    if (ok)
        write_listed(sink, &job);
    cycles_free(cycles);
    return ok;
}
