#include "tables/pattern.h"

#include "io/utf8.h"
#include "support/bits.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* PCRE2's own limit on steps starts afresh at each place in the text, and misses the loops that do
 * not backtrack. So we count for ourselves. That is slow, and is left out where the text is short
 * and PCRE2 finds few steps enough. */
enum {
    LEAST_STEPS = 1000000,
    STEPS_FOR_A_BYTE = 100,
    BYTES_IN_A_STEP = 16,
    SHORT_TEXT = 256,
    FEW_STEPS = 1000,
    MOST_KIBIBYTES = 64 << 10,
};

enum reading { AS_UTF8, AS_BYTES, READINGS };
enum counting { UNCOUNTED, COUNTED, COUNTINGS };

struct pattern {
    const char *expression;
    bool is_ascii;
    pcre2_code *codes[READINGS][COUNTINGS]; /* each is compiled when it is first needed */
    pcre2_match_data *groups;
    pcre2_match_context *limits;
    /* PCRE2 trusts UTF-8 to stay valid, but the file may change. So it gets a copy of the text. */
    char *copy;
    size_t capacity;
    size_t steps_left, place;
};

struct compile_error {
    int code;
    PCRE2_SIZE offset;
};

static pcre2_code *compile(const char *expression, uint32_t options, struct compile_error *error) {
    return pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options | PCRE2_UCP,
                         &error->code, &error->offset, NULL);
}

/* An expression such as \x{100} has no meaning for bytes, and skips those that are not UTF-8. One
 * near PCRE2's greatest size has no room for counting. NULL without memory. */
static pcre2_code *compile_for(const char *expression, enum reading reading,
                               enum counting counting) {
    const uint32_t own = reading == AS_UTF8 ? PCRE2_UTF : PCRE2_NEVER_UTF;
    const uint32_t lenient = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    const uint32_t callouts = counting == COUNTED ? PCRE2_AUTO_CALLOUT : 0;
    const uint32_t choices[] = {own | callouts, own, lenient | callouts, lenient};
    struct compile_error error = {0};
    pcre2_code *code = NULL;
    for (size_t i = 0; i < COUNT_OF(choices) && !code && error.code != PCRE2_ERROR_HEAP_FAILED; i++)
        code = compile(expression, choices[i], &error);
    return code;
}

/* Each item of the expression that is tried is a step, and so are a few bytes that it passes. */
static int count_steps(pcre2_callout_block *block, void *user) {
    struct pattern *pattern = user;
    size_t passed = block->current_position - min_size(pattern->place, block->current_position);
    size_t steps = 1 + passed / BYTES_IN_A_STEP;
    pattern->place = block->current_position;
    if (steps > pattern->steps_left)
        return PCRE2_ERROR_CALLOUT;
    pattern->steps_left -= steps;
    return 0;
}

struct pattern *pattern_new(const char *expression, struct phrase *problem) {
    struct compile_error error = {.code = PCRE2_ERROR_NOMEMORY};
    struct pattern *pattern = calloc(1, sizeof *pattern);
    if (pattern) {
        pattern->expression = expression;
        pattern->is_ascii = is_ascii(string_of(expression));
        pattern->groups = pcre2_match_data_create(2, NULL);
        pattern->limits = pcre2_match_context_create(NULL);
    }
    if (pattern && pattern->groups && pattern->limits &&
        (pattern->codes[AS_UTF8][UNCOUNTED] = compile(expression, PCRE2_UTF, &error))) {
        pcre2_set_heap_limit(pattern->limits, MOST_KIBIBYTES);
        pcre2_set_callout(pattern->limits, count_steps, pattern);
        return pattern;
    }
    pcre2_get_error_message(error.code, (PCRE2_UCHAR *)problem->text, sizeof problem->text);
    phrase_add(problem, " at byte %zu", error.offset);
    pattern_free(pattern);
    return NULL;
}

void pattern_free(struct pattern *pattern) {
    if (!pattern)
        return;
    for (enum reading reading = AS_UTF8; reading < READINGS; reading++)
        for (enum counting counting = UNCOUNTED; counting < COUNTINGS; counting++)
            pcre2_code_free(pattern->codes[reading][counting]);
    pcre2_match_data_free(pattern->groups);
    pcre2_match_context_free(pattern->limits);
    free(pattern->copy);
    free(pattern);
}

/* Returns as pcre2_match() does. */
static int match_once(struct pattern *pattern, pk_string text, enum reading reading,
                      enum counting counting) {
    pcre2_code **code = &pattern->codes[reading][counting];
    if (!*code && !(*code = compile_for(pattern->expression, reading, counting)))
        return PCRE2_ERROR_NOMEMORY;
    pattern->steps_left = LEAST_STEPS + STEPS_FOR_A_BYTE * text.size;
    pattern->place = 0;
    size_t limit = counting == COUNTED ? min_size(pattern->steps_left, UINT32_MAX) : FEW_STEPS;
    pcre2_set_match_limit(pattern->limits, (uint32_t)limit);
    return pcre2_match(*code, (PCRE2_SPTR)text.data, text.size, 0,
                       reading == AS_UTF8 ? PCRE2_NO_UTF_CHECK : 0, pattern->groups,
                       pattern->limits);
}

/* Where all is ASCII the two readings agree, and that as bytes is faster. */
static enum reading reading_of(const struct pattern *pattern, pk_string text) {
    return (pattern->is_ascii && is_ascii(text)) || !is_utf8(text) ? AS_BYTES : AS_UTF8;
}

static int match(struct pattern *pattern, pk_string text) {
    if (text.size >= pattern->capacity) {
        free(pattern->copy);
        pattern->copy = malloc(text.size + 1);
        pattern->capacity = pattern->copy ? text.size + 1 : 0;
        if (!pattern->copy)
            return PCRE2_ERROR_NOMEMORY;
    }
    text.data = memcpy(pattern->copy, text.data, text.size);
    enum reading reading = reading_of(pattern, text);
    int result = text.size <= SHORT_TEXT ? match_once(pattern, text, reading, UNCOUNTED)
                                         : PCRE2_ERROR_MATCHLIMIT;
    return result == PCRE2_ERROR_MATCHLIMIT ? match_once(pattern, text, reading, COUNTED) : result;
}

enum pattern_status pattern_narrow(struct pattern *pattern, pk_string *text) {
    int groups = match(pattern, *text);
    if (groups < 0)
        return groups == PCRE2_ERROR_NOMATCH    ? PATTERN_DONE
               : groups == PCRE2_ERROR_NOMEMORY ? PATTERN_NO_MEMORY
                                                : PATTERN_GAVE_UP;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(pattern->groups);
    if (groups != 1 && ends[2] != PCRE2_UNSET) /* 0 means more groups than there is room for */
        ends += 2;
    *text = (pk_string){text->data + ends[0], ends[1] - ends[0]};
    return PATTERN_DONE;
}
