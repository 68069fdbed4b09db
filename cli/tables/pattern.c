#include "tables/pattern.h"

#include "support/bits.h"

#include <stdlib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct pattern {
    pcre2_code *code;
    pcre2_match_data *groups;
    pcre2_match_context *limits;
};

struct pattern *pattern_new(const char *expression, struct phrase *problem) {
    int error = PCRE2_ERROR_NOMEMORY;
    PCRE2_SIZE offset = 0;
    struct pattern *pattern = calloc(1, sizeof *pattern);
    if (pattern) {
        pattern->groups = pcre2_match_data_create(2, NULL);
        pattern->limits = pcre2_match_context_create(NULL);
    }
    if (pattern && pattern->groups && pattern->limits)
        pattern->code =
            pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                          PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF, &error, &offset, NULL);
    if (pattern && pattern->code)
        return pattern;
    pcre2_get_error_message(error, (PCRE2_UCHAR *)problem->text, sizeof problem->text);
    phrase_add(problem, " at byte %zu", offset);
    pattern_free(pattern);
    return NULL;
}

void pattern_free(struct pattern *pattern) {
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    pcre2_match_data_free(pattern->groups);
    pcre2_match_context_free(pattern->limits);
    free(pattern);
}

enum pattern_status pattern_narrow(struct pattern *pattern, pk_string *text) {
    enum { LEAST_STEPS = 100000, STEPS_FOR_A_BYTE = 100 };
    pcre2_set_match_limit(
        pattern->limits,
        (uint32_t)min_size(LEAST_STEPS + STEPS_FOR_A_BYTE * text->size, UINT32_MAX));
    int groups = pcre2_match(pattern->code, (PCRE2_SPTR)text->data, text->size, 0, 0,
                             pattern->groups, pattern->limits);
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
