/* Reads (1 3 2)(4 5), and what GAP, Sage and SymPy print: (1,3,2)(4,5), [(1, 3, 2), (6,)] and
 * [[0, 2, 1], [3, 4]]. Writes the first two. */
#include "io/fatal.h"
#include "io/lines.h"
#include "io/output.h"
#include "perms/forms/form.h"
#include "perms/forms/gap_list.h"
#include "support/pages.h"
#include "text/number_list.h"
#include "text/words.h"

#include <stdlib.h>

void cycles_free(struct cycles *cycles) {
    pk_pages_free(cycles->elements);
    pk_pages_free(cycles->ends);
    *cycles = (struct cycles){0};
}

/* Replaces any that were there. Free them even after a failure. */
static bool cycles_new(struct cycles *cycles, size_t room) {
    cycles_free(cycles);
    *cycles = (struct cycles){.elements = pk_pages_new(room, sizeof *cycles->elements),
                              .ends = pk_pages_new(room, sizeof *cycles->ends)};
    return (cycles->elements && cycles->ends) || fail_no_memory();
}

static const char MARKS[] = WHITE_SPACE COMMAS "()[]";

struct parser {
    const struct input *input;
    const char *at, *end;
    struct byte_set marks;
    uint32_t base;
    size_t room; /* for elements, and for cycles */
    bool can_count_from_zero;
    struct cycles *cycles;
    size_t least_size; /* of a permutation with the elements so far */
};

static bool is_at(const struct parser *parser, char byte) {
    return parser->at < parser->end && *parser->at == byte;
}

static void skip_space(struct parser *parser) {
    while (parser->at < parser->end && is_space(*parser->at))
        parser->at++;
}

/* White space, with at most one comma or semicolon. */
static void skip_separator(struct parser *parser) {
    skip_space(parser);
    parser->at += parser->at < parser->end && is_comma(*parser->at);
    skip_space(parser);
}

static bool fail_expecting(const struct parser *parser, const char *expected) {
    return fail_at(parser->input, parser->at, "expected %s, but found %s", expected,
                   quote(line_from(parser->at, parser->end)).text);
}

static pk_string take_word(struct parser *parser) {
    const char *start = parser->at;
    const char *at = start;
    while (at < parser->end && !is_in(&parser->marks, *at))
        at++;
    parser->at = at;
    return between(start, at);
}

static bool read_element(struct parser *parser) {
    pk_string word = take_word(parser);
    if (word.size == 0)
        return fail_expecting(parser, "a number or the end of the cycle");
    uint32_t value = entry_value(word, true);
    if (value == PK_NONE)
        return fail_bad_number(parser->input, word, true);
    if (value < parser->base) {
        fail_at(parser->input, word.data, "a cycle holds %s, but items count from 1",
                quote(word).text);
        return parser->can_count_from_zero && explain_zero();
    }
    struct cycles *cycles = parser->cycles;
    if (cycles->element_count == parser->room)
        fatal_input_changed(word.data);
    cycles->elements[cycles->element_count++] = value - parser->base;
    parser->least_size = max_size(parser->least_size, (size_t)value - parser->base + 1);
    return true;
}

static bool read_cycle(struct parser *parser, bool may_be_square) {
    const char *start = parser->at;
    if (!is_at(parser, '(') && !(may_be_square && is_at(parser, '[')))
        return fail_expecting(parser, "a cycle in round brackets, such as (1 3 2)");
    char closer = *parser->at++ == '(' ? ')' : ']';
    struct cycles *cycles = parser->cycles;
    size_t first = cycles->element_count;
    for (skip_space(parser); !is_at(parser, closer); skip_separator(parser)) {
        if (parser->at == parser->end)
            return fail_at(parser->input, start, "the cycle %s does not end with '%c'",
                           quote(between(start, parser->end)).text, closer);
        if (!read_element(parser))
            return false;
    }
    parser->at++;
    if (cycles->element_count > first)
        cycles->ends[cycles->count++] = (uint32_t)cycles->element_count;
    return true;
}

/* Python prints a list of cycles in square brackets. */
static bool read_every_cycle(struct parser *parser) {
    bool is_list = is_at(parser, '[') && parser->end[-1] == ']';
    parser->at += is_list;
    parser->end -= is_list;
    for (skip_space(parser); parser->at < parser->end; skip_separator(parser))
        if (!read_cycle(parser, is_list))
            return false;
    return true;
}

/* Textbooks write the cycle (1 2 3) as (123), which we can only read as one fixed point. */
static void warn_of_joined_digits(const struct excerpt *excerpt, struct parsed *parsed,
                                  size_t least_size) {
    enum { LEAST_JOINED = 10 };
    const struct cycles *cycles = &parsed->cycles;
    if (cycles->count < cycles->element_count || cycles->count == least_size ||
        least_size < LEAST_JOINED || parsed->has_warned)
        return;
    parsed->has_warned = true;
    warn_at(excerpt->input, excerpt->text.data,
            "every cycle in %s has one element: this is the identity", quote(excerpt->text).text);
    explain("If each digit is an element, put spaces between them.");
}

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

static bool fail_repeated(const struct excerpt *excerpt, const struct cycles *cycles, size_t index,
                          size_t first_index) {
    const struct input *input = excerpt->input;
    pk_string word = nth_word(excerpt->text, MARKS, index);
    size_t cycle = cycles_before(cycles, index) + 1; /* empty ones do not count */
    size_t first_cycle = cycles_before(cycles, first_index) + 1;
    if (cycle == first_cycle)
        return fail_at(input, word.data, "%s stands twice in cycle %zu", quote(word).text, cycle);
    fail_at(input, word.data, "%s stands twice, in cycle %zu (line %zu) and in cycle %zu",
            quote(word).text, first_cycle,
            input_line_of(input, nth_word(excerpt->text, MARKS, first_index).data), cycle);
    return explain("Cycles must be disjoint. 'permkit compose' multiplies ones that are not.");
}

static int compare_pairs(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The library finds a repeat only once it has room for all n items. Where those far outnumber the
 * elements, sorting finds it sooner. */
static bool refuse_repeat_early(const struct excerpt *excerpt, const struct cycles *cycles,
                                size_t n) {
    enum { ITEMS_PER_ELEMENT = 1024 };
    size_t count = cycles->element_count;
    if (n / ITEMS_PER_ELEMENT <= count)
        return true;
    uint64_t *pairs = pk_pages_new(count, sizeof *pairs); /* an element, then its index */
    if (!pairs)
        return fail_no_memory();
    for (size_t i = 0; i < count; i++)
        pairs[i] = (uint64_t)cycles->elements[i] << 32 | i;
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    uint32_t index = PK_NONE, first_index = 0;
    for (size_t i = 1; i < count; i++) {
        if (pairs[i] >> 32 == pairs[i - 1] >> 32 && (uint32_t)pairs[i] < index) {
            index = (uint32_t)pairs[i];
            first_index = (uint32_t)pairs[i - 1];
        }
    }
    pk_pages_free(pairs);
    return index == PK_NONE || fail_repeated(excerpt, cycles, index, first_index);
}

static bool fail_above_size(const struct excerpt *excerpt, const struct cycles *cycles, size_t n) {
    size_t index = 0;
    while (cycles->elements[index] < n)
        index++;
    pk_string word = nth_word(excerpt->text, MARKS, index);
    return fail_at(
        excerpt->input, word.data, "a cycle holds %s, but --size is %zu%s", quote(word).text, n,
        base_of(excerpt->settings, excerpt->settings->from) == 0 ? ", and items count from 0" : "");
}

/* Sage's list of cycles is a list of permutations to GAP. Under --each the source takes a whole one
 * apart, so that it does not come here. A list of one means the same to both. */
static bool refuse_gap_list(const struct excerpt *excerpt) {
    pk_string text = excerpt->text, members;
    if (!take_gap_list(&text, &members))
        return !starts_with(text, string_of("[")) || ends_with(text, string_of("]")) ||
               fail_at(excerpt->input, text.data, "the list %s has no ']' at the end of a line",
                       quote(text).text);
    size_t count = 0;
    for (; members.size > 0; count++)
        take_gap_member(&members);
    if (count == 1)
        return true;
    fail_at(excerpt->input, excerpt->text.data, "in GAP, %s is a list of %s; expected one",
            quote(excerpt->text).text, counted(count, "permutation").text);
    explain(excerpt->settings->offers_each
                ? "To take them in turn, add --each."
                : "'permkit convert --from gap --to gap --each' writes each on a line of its own.");
    return explain("If they are the cycles of one permutation, as in Sage, give --from cycles.");
}

bool parse_cycles(struct excerpt *excerpt, struct parsed *parsed) {
    const struct form_settings *settings = excerpt->settings;
    if (settings->from == FORM_GAP && !refuse_gap_list(excerpt))
        return false;
    struct parser parser = {
        .input = excerpt->input,
        .at = excerpt->text.data,
        .end = end_of(excerpt->text),
        .marks = byte_set_of(MARKS),
        .base = base_of(settings, settings->from),
        .can_count_from_zero = settings->from != FORM_GAP,
        .cycles = &parsed->cycles,
    };
    parser.room = scanner_for(excerpt->context)->count_words(&parser.marks, excerpt->text);
    if (!require_item_limit(parser.room) || !cycles_new(parser.cycles, parser.room) ||
        !read_every_cycle(&parser))
        return false;
    warn_of_joined_digits(excerpt, parsed, parser.least_size);
    parsed->n = settings->has_size ? settings->size : parser.least_size;
    return parser.least_size <= parsed->n ? refuse_repeat_early(excerpt, parser.cycles, parsed->n)
                                          : fail_above_size(excerpt, parser.cycles, parsed->n);
}

bool build_cycles(const struct excerpt *excerpt, const struct parsed *parsed, uint32_t *values) {
    const struct cycles *cycles = &parsed->cycles;
    announce_stage(excerpt->settings, "converting");
    pk_status status = pk_from_cycles(excerpt->context, cycles->elements, cycles->ends,
                                      cycles->count, parsed->n, values);
    if (status != PK_REPEATED)
        return succeeded(status);
    return fail_repeated(excerpt, cycles, pk_error_index(excerpt->context),
                         pk_error_first_index(excerpt->context));
}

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

static void write_listed(const struct form_writer *writer, const struct formatting *job) {
    size_t count = job->cycles.element_count;
    char text[SHORT_OUTPUT * LONGEST_ELEMENT];
    if (count == 0)
        output_text(writer->output, "()\n");
    else if (count <= SHORT_OUTPUT)
        output_bytes(writer->output, text, (size_t)(format_range(*job, 0, count, text) - text));
    else
        output_chunks(writer->context, writer->output, divide_up(count, ELEMENTS_PER_CHUNK),
                      format_chunk, job);
}

bool write_cycles(const struct form_writer *writer, const uint32_t *values, size_t n) {
    const struct form_settings *settings = writer->settings;
    bool is_gap = settings->to == FORM_GAP;
    struct formatting job = {.base = base_of(settings, settings->to),
                             .separator = is_gap ? ',' : ' ',
                             .line_each = settings->has_lines};
    struct cycles *cycles = &job.cycles;
    announce_stage(settings, "finding cycles");
    bool ok = cycles_new(cycles, n) &&
              succeeded(pk_to_cycles(writer->context, values, n, cycles->elements, cycles->ends,
                                     &cycles->count));
    cycles->element_count = n;
    if (ok && is_gap)
        drop_fixed_points(cycles);
    if (ok)
        write_listed(writer, &job);
    cycles_free(cycles);
    return ok;
}
