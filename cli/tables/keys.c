#include "tables/keys.h"

#include "tables/pattern.h"
#include "tables/unicode.h"

static pk_string canonical(const struct key_rules *rules, pk_string text, struct arena *arena) {
    return unicode_canonical(text, !rules->is_exact, rules->ignores_case, arena);
}

struct key_maker key_maker_for(const struct file_settings *settings, struct arena *arena) {
    const struct key_rules *rules = &settings->rules;
    struct key_maker maker = {
        .arena = arena,
        .rules = *rules,
        .has_group = settings->has_group,
        .only_trims = !settings->key_pattern && !rules->is_exact && !rules->ignores_case &&
                      !rules->ignores_zeros && rules->prefixes.count == 0 &&
                      rules->suffixes.count == 0,
    };
    for (size_t i = 0; i < rules->prefixes.count; i++)
        maker.rules.prefixes.texts[i] = canonical(rules, rules->prefixes.texts[i], arena);
    for (size_t i = 0; i < rules->suffixes.count; i++)
        maker.rules.suffixes.texts[i] = canonical(rules, rules->suffixes.texts[i], arena);
    if (settings->key_pattern &&
        !(maker.pattern = pattern_new(settings->key_pattern, &(struct phrase){""})))
        arena->has_failed = true;
    return maker;
}

const char *key_maker_end(struct key_maker *maker) {
    pattern_free(maker->pattern);
    return maker->runaway;
}

/* Takes off the longest affix that fits, again and again but each only once, so that the order of
 * the options does not matter. */
static pk_string stripped(pk_string text, const struct affixes *affixes, bool at_start) {
    _Static_assert(MOST_AFFIXES <= 64, "one bit for each affix");
    for (uint64_t used = 0;;) {
        size_t longest = 0;
        uint64_t chosen = 0;
        for (size_t i = 0; i < affixes->count; i++) {
            pk_string affix = affixes->texts[i];
            if (affix.size > longest && !(used >> i & 1) &&
                (at_start ? starts_with(text, affix) : ends_with(text, affix))) {
                longest = affix.size;
                chosen = UINT64_C(1) << i;
            }
        }
        if (longest == 0)
            return text;
        used |= chosen;
        text = (pk_string){text.data + (at_start ? longest : 0), text.size - longest};
    }
}

static pk_string without_leading_zeros(pk_string text) {
    for (size_t i = 0; i < text.size; i++)
        if (!is_digit(text.data[i]))
            return text;
    while (text.size > 1 && text.data[0] == '0')
        text = between(text.data + 1, end_of(text));
    return text;
}

/* The spaces that pad a field would defeat an anchored pattern. */
static pk_string narrowed(struct key_maker *maker, pk_string text, const char *place) {
    text = maker->rules.is_exact ? text : trimmed(text);
    enum pattern_status status = pattern_narrow(maker->pattern, &text);
    maker->arena->has_failed |= status == PATTERN_NO_MEMORY;
    maker->runaway = status == PATTERN_GAVE_UP ? place : NULL;
    return text;
}

static pk_string normalised(struct key_maker *maker, pk_string text) {
    const struct key_rules *rules = &maker->rules;
    text = canonical(rules, rules->is_exact ? text : unicode_trimmed(text), maker->arena);
    text = stripped(stripped(text, &rules->prefixes, true), &rules->suffixes, false);
    return rules->ignores_zeros ? without_leading_zeros(text) : text;
}

pk_string key_by_rules(struct key_maker *maker, struct field field) {
    pk_string text = field_text(field, maker->arena);
    if (maker->pattern && !maker->runaway)
        text = narrowed(maker, text, field.raw.data);
    return normalised(maker, text);
}

pk_string field_text(struct field field, struct arena *arena) {
    pk_string text = field.content;
    if (!is_quoted(field) || !has_byte(text, '"'))
        return text;
    char *copy = arena_take(arena, text.size);
    if (!copy)
        return text;
    size_t size = 0;
    char escape = field.quotes == QUOTES_BACKSLASH ? '\\' : '"';
    for (size_t i = 0; i < text.size; i++) {
        i += text.data[i] == escape && i + 1 < text.size && text.data[i + 1] == '"';
        copy[size++] = text.data[i];
    }
    return (pk_string){copy, size};
}

/* Seven bits to a byte, the last byte with its high bit clear. */
static size_t length_of_size(size_t size) {
    return divide_up(bit_width(size | 1), 7);
}

static char *write_size(char *out, size_t size) {
    for (; size >= 0x80; size >>= 7)
        *out++ = (char)(size | 0x80);
    *out++ = (char)size;
    return out;
}

/* Each part follows its size, since any byte that could separate parts could also be in one. */
pk_string composite_key(struct key_maker *maker, const struct field *fields, size_t count) {
    pk_string parts[MOST_COLUMNS];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_spared = i == 0 && maker->has_group && maker->pattern;
        parts[i] = is_spared ? normalised(maker, field_text(fields[i], maker->arena))
                             : key_of_field(maker, fields[i]);
        size += length_of_size(parts[i].size) + parts[i].size;
    }
    char *key = size > count ? arena_take(maker->arena, size) : NULL;
    if (!key)
        return (pk_string){"", 0};
    char *out = key;
    for (size_t i = 0; i < count; i++)
        out = mempcpy(write_size(out, parts[i].size), parts[i].data, parts[i].size);
    return (pk_string){key, size};
}

pk_string first_part_of(pk_string composite) {
    if (composite.size == 0)
        return (pk_string){"\0", 1};
    const uint8_t *byte = (const uint8_t *)composite.data;
    size_t size = *byte & 0x7F;
    for (uint32_t shift = 7; *byte++ & 0x80; shift += 7)
        size |= (size_t)(*byte & 0x7F) << shift;
    return between(composite.data, (const char *)byte + size);
}
