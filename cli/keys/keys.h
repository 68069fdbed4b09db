/* Turns fields into keys: strings whose bytes are equal exactly when the rules call the fields
 * equal. Most keys need no change, and point into the file. */
#ifndef KEYS_KEYS_H
#define KEYS_KEYS_H

#include "table/arena.h"
#include "table/fields.h"
#include "table/settings.h"

/* The rules, with their prefixes and suffixes in the form that keys have when they are stripped. */
struct key_recipe {
    struct key_rules rules;
    bool only_trims;
};

struct key_recipe key_recipe_for(const struct key_rules *rules, struct arena *arena);

/* For any text. */
pk_string key_of_text(const struct key_recipe *recipe, pk_string text, struct arena *arena);

/* A field's text with its doubled quotes made single. */
pk_string field_text(struct field field, struct arena *arena);

/* The key of several fields; empty if all of them are. */
pk_string key_of_fields(const struct key_recipe *recipe, const struct field *fields, size_t count,
                        struct arena *arena);

/* The first place of a key among some; `count` if it has none. */
static inline size_t find_key(pk_string key, const pk_string *keys, size_t count) {
    size_t place = 0;
    while (place < count && !strings_equal(keys[place], key))
        place++;
    return place;
}

/* How two lists of keys meet. */
struct score {
    size_t met; /* distinct keys that both have */
    size_t unmatched, repeats;
};

/* Returns false without memory. */
bool score_keys(pk_context *context, const pk_string *ref, size_t ref_count, const pk_string *data,
                size_t data_count, struct score *score);

/* Reads up to 7 bytes past the text. */
PK_INLINE bool is_ascii_in_input(pk_string text) {
    uint64_t bits = 0;
    size_t at = 0;
    for (; at + 8 <= text.size; at += 8)
        bits |= load64(text.data + at);
    bits |= load64(text.data + at) & low_ones(8 * (uint32_t)(text.size - at));
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

PK_INLINE pk_string key_of_field(const struct key_recipe *recipe, struct field field,
                                 struct arena *arena) {
    if (recipe->only_trims && !is_quoted(field) && is_ascii_in_input(field.content))
        return trimmed(field.content);
    return key_of_text(recipe, field_text(field, arena), arena);
}

#endif
