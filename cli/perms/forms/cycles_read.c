/* Reads (1 3 2)(4 5), and what GAP, Sage and SymPy print: (1,3,2)(4,5), [(1, 3, 2), (6,)] and
 * [[0, 2, 1], [3, 4]]. */
#include "io/fatal.h"
#include "io/lines.h"
#include "perms/forms/faults.h"
#include "perms/forms/form.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/number_list.h"
#include "text/words.h"

#include <stdlib.h>

static const char MARKS[] = WHITE_SPACE ",;()[]";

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
    parser->at += is_at(parser, ',') || is_at(parser, ';');
    skip_space(parser);
}

static bool fail_expecting(const struct parser *parser, const char *expected) {
    return fail_at(parser->input, parser->at, "expected %s, but found %s", expected,
                   quote(first_line(between(parser->at, parser->end))).text);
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
        return fail_bad_number(parser->input, word);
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
static void warn_of_joined_digits(const struct slice *slice, struct draft *draft,
                                  size_t least_size) {
    enum { LEAST_JOINED = 10 };
    const struct cycles *cycles = &draft->cycles;
    if (cycles->count < cycles->element_count || cycles->count == least_size ||
        least_size < LEAST_JOINED || draft->has_warned)
        return;
    draft->has_warned = true;
    warn_at(slice->input, slice->text.data,
            "every cycle in %s has one element: this is the identity", quote(slice->text).text);
    explain("If each digit is an element, put spaces between them.");
}

/* Counted from 1, among the cycles that are not empty. */
static size_t cycle_holding(const struct cycles *cycles, size_t index) {
    size_t cycle = 0;
    while (cycles->ends[cycle] <= index)
        cycle++;
    return cycle + 1;
}

static bool fail_repeated(const struct slice *slice, const struct cycles *cycles, size_t index,
                          size_t first_index) {
    const struct input *input = slice->input;
    pk_string word = nth_word(slice->text, MARKS, index);
    size_t cycle = cycle_holding(cycles, index);
    size_t first_cycle = cycle_holding(cycles, first_index);
    if (cycle == first_cycle)
        return fail_at(input, word.data, "%s stands twice in cycle %zu", quote(word).text, cycle);
    fail_at(input, word.data, "%s stands twice, in cycle %zu (line %zu) and in cycle %zu",
            quote(word).text, first_cycle,
            input_line_of(input, nth_word(slice->text, MARKS, first_index).data), cycle);
    return explain("Cycles must be disjoint. 'permkit compose' multiplies ones that are not.");
}

static int compare_words(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The library finds a repeat only once it has room for all n items. Where those far outnumber the
 * elements, sorting finds it sooner. */
static bool refuse_repeat_early(const struct slice *slice, const struct cycles *cycles, size_t n) {
    enum { ITEMS_PER_ELEMENT = 1024 };
    size_t count = cycles->element_count;
    if (n / ITEMS_PER_ELEMENT <= count)
        return true;
    uint64_t *pairs = pk_pages_new(count, sizeof *pairs); /* an element, then its index */
    if (!pairs)
        return fail_no_memory();
    for (size_t i = 0; i < count; i++)
        pairs[i] = (uint64_t)cycles->elements[i] << 32 | i;
    qsort(pairs, count, sizeof *pairs, compare_words);
    uint32_t index = PK_NONE, first_index = 0;
    for (size_t i = 1; i < count; i++) {
        if (pairs[i] >> 32 == pairs[i - 1] >> 32 && (uint32_t)pairs[i] < index) {
            index = (uint32_t)pairs[i];
            first_index = (uint32_t)pairs[i - 1];
        }
    }
    pk_pages_free(pairs);
    return index == PK_NONE || fail_repeated(slice, cycles, index, first_index);
}

static bool fail_above_size(const struct slice *slice, const struct cycles *cycles, size_t n) {
    size_t index = 0;
    while (cycles->elements[index] < n)
        index++;
    pk_string word = nth_word(slice->text, MARKS, index);
    return fail_at(
        slice->input, word.data, "a cycle holds %s, but --size is %zu%s", quote(word).text, n,
        base_of(slice->settings, slice->settings->from) == 0 ? ", and items count from 0" : "");
}

bool parse_cycles(struct slice *slice, struct draft *draft) {
    const struct form_settings *settings = slice->settings;
    struct parser parser = {
        .input = slice->input,
        .at = slice->text.data,
        .end = end_of(slice->text),
        .marks = byte_set_of(MARKS),
        .base = base_of(settings, settings->from),
        .can_count_from_zero = settings->from != FORM_GAP,
        .cycles = &draft->cycles,
    };
    parser.room = scanner_for(slice->context)->count_words(&parser.marks, slice->text);
    if (!require_item_limit(parser.room) || !cycles_new(parser.cycles, parser.room) ||
        !read_every_cycle(&parser))
        return false;
    warn_of_joined_digits(slice, draft, parser.least_size);
    draft->n = settings->has_size ? settings->size : parser.least_size;
    return parser.least_size <= draft->n ? refuse_repeat_early(slice, parser.cycles, draft->n)
                                         : fail_above_size(slice, parser.cycles, draft->n);
}

bool build_cycles(const struct slice *slice, const struct draft *draft, uint32_t *values) {
    const struct cycles *cycles = &draft->cycles;
    announce_stage(slice->settings, "converting");
    pk_status status = pk_from_cycles(slice->context, cycles->elements, cycles->ends, cycles->count,
                                      draft->n, values);
    if (status != PK_REPEATED)
        return succeeded(status);
    return fail_repeated(slice, cycles, pk_error_index(slice->context),
                         pk_error_first_index(slice->context));
}

bool cycles_new(struct cycles *cycles, size_t room) {
    cycles_free(cycles);
    *cycles = (struct cycles){.elements = pk_pages_new(room, sizeof *cycles->elements),
                              .ends = pk_pages_new(room, sizeof *cycles->ends)};
    return (cycles->elements && cycles->ends) || fail_no_memory();
}

void cycles_free(struct cycles *cycles) {
    pk_pages_free(cycles->elements);
    pk_pages_free(cycles->ends);
    *cycles = (struct cycles){0};
}
