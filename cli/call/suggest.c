#include "call/suggest.h"

#include "support/bits.h"

#include <ctype.h>

static bool same_letter(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

/* Insertions, deletions, replacements and swaps of neighbours; both words are short. */
static size_t edit_distance(pk_string a, pk_string b) {
    uint8_t cost[LONGEST_SUGGESTION][LONGEST_SUGGESTION];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = min_size(min_size(cost[i - 1][j], cost[i][j - 1]) + 1,
                                cost[i - 1][j - 1] +
                                    (size_t)!same_letter(a.data[i - 1], b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = min_size(best, cost[i - 2][j - 2] + (size_t)1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

struct suggestion suggestion_for(pk_string typed) {
    return (struct suggestion){.typed = typed, .distance = typed.size / 3 + 2};
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate) {
    pk_string known = string_of(candidate);
    pk_string typed = suggestion->typed;
    if (typed.size == 0 || max_size(typed.size, known.size) >= LONGEST_SUGGESTION)
        return;
    size_t distance = starts_with(known, typed) ? 1 : edit_distance(typed, known);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        memcpy(suggestion->best, candidate, known.size + 1);
    }
}

struct phrase suggestion_phrase(const struct suggestion *suggestion, const char *prefix) {
    struct phrase phrase = {""};
    if (suggestion->best[0])
        phrase_add(&phrase, "; did you mean '%s%s'?", prefix, suggestion->best);
    return phrase;
}

struct phrase list_choices(const char *const *choices) {
    struct phrase list = {""};
    for (size_t i = 0; choices[i]; i++) {
        const char *joiner = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        phrase_add(&list, "%s%s", joiner, choices[i]);
    }
    return list;
}
