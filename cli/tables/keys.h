/* Turns fields into keys: strings whose bytes are equal exactly when the rules call the fields
 * equal. Most keys need no change, and point into the file. */
#ifndef TABLES_KEYS_H
#define TABLES_KEYS_H

#include "tables/arena.h"
#include "tables/settings.h"

/* A column's name without its case, its outer space and any leading '#'. */
pk_string loose_name(pk_string text, struct arena *arena);

/* What one thread needs to make keys. */
struct key_maker {
    struct key_rules rules; /* with affixes in the form that keys have when they are stripped */
    bool only_trims, has_group;
    struct pattern *pattern;
    const char *runaway; /* the field on which the pattern gave up, after which it is not tried */
    struct arena *arena; /* keeps the keys that are not in the file as they are */
};

struct key_maker key_maker_for(const struct file_settings *settings, struct arena *arena);

/* Returns `runaway`. */
const char *key_maker_end(struct key_maker *maker);

/* The slow half of key_of_fields(). */
pk_string key_by_rules(struct key_maker *maker, struct field field);

/* The key of several fields; empty if all of them are. */
pk_string composite_key(struct key_maker *maker, const struct field *fields, size_t count);

/* With the size that stands before it, so that the result is never empty. */
pk_string first_part_of(pk_string composite);

/* Reads up to 7 bytes past the text. */
PK_INLINE bool is_ascii_in_input(pk_string text) {
    uint64_t bits = 0;
    size_t at = 0;
    for (; at + 8 <= text.size; at += 8)
        bits |= load64(text.data + at);
    bits |= load64(text.data + at) & low_ones(8 * (uint32_t)(text.size - at));
    return (bits & UINT64_C(0x8080808080808080)) == 0;
}

/* The content is read member by member, since a copy of the whole field would wait for the stores
 * that just made it. */
PK_INLINE pk_string key_of_fields(struct key_maker *maker, const struct field *fields,
                                  size_t count) {
    if (count != 1)
        return composite_key(maker, fields, count);
    pk_string content = {fields->content.data, fields->content.size};
    bool has_no_escapes = !is_quoted(*fields) || (content.size > 0 && !has_byte(content, '"'));
    if (has_no_escapes && maker->only_trims && is_ascii_in_input(content))
        return trimmed(content);
    return key_by_rules(maker, *fields);
}

PK_INLINE pk_string key_of_field(struct key_maker *maker, struct field field) {
    return key_of_fields(maker, &field, 1);
}

#endif
