#include "tables/keys.h"

#include "io/strings.h"
#include "io/utf8.h"
#include "tables/pattern.h"

#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

/* ---- Beyond ASCII ---- */

enum { NEXT_LINE = 0x85, ZERO_WIDTH_NO_BREAK_SPACE = 0xfeff };

/* The length of the first character if it is white space, and otherwise 0. */
static size_t leading_space(pk_string text) {
    uint32_t code_point;
    size_t length = decode_utf8(text, &code_point);
    if (length <= 1)
        return length == 1 && is_space(*text.data);
    bool is_white = uc_is_general_category_withtable(code_point, UC_CATEGORY_MASK_Z) ||
                    code_point == NEXT_LINE || code_point == ZERO_WIDTH_NO_BREAK_SPACE;
    return is_white ? length : 0;
}

static size_t trailing_space(pk_string text) {
    for (size_t length = 1; length <= 3 && length <= text.size; length++)
        if (leading_space((pk_string){end_of(text) - length, length}) == length)
            return length;
    return 0;
}

/* Without outer white space of any kind, no-break spaces and stray byte order marks included. */
static pk_string unicode_trimmed(pk_string text) {
    pk_string inner = text = trimmed(text);
    for (size_t length; (length = leading_space(inner)) > 0;)
        inner = between(inner.data + length, end_of(inner));
    for (size_t length; (length = trailing_space(inner)) > 0;)
        inner.size -= length;
    /* In another encoding, the same bytes are letters. */
    return inner.size == text.size || is_utf8(text) ? inner : text;
}

/* Folding under NFC is Unicode's canonical caseless match: the library decomposes first. */
static pk_string mapped(pk_string text, bool composes, bool folds, struct arena *arena) {
    uint8_t nearby[256];
    size_t size = sizeof nearby;
    const uint8_t *bytes = (const uint8_t *)text.data;
    uint8_t *result =
        folds ? u8_casefold(bytes, text.size, NULL, composes ? UNINORM_NFC : NULL, nearby, &size)
              : u8_normalize(UNINORM_NFC, bytes, text.size, nearby, &size);
    arena->has_failed |= !result;
    bool has_changed = result && !strings_equal((pk_string){(const char *)result, size}, text);
    char *copy = has_changed ? arena_take(arena, size) : NULL;
    if (copy)
        text = (pk_string){memcpy(copy, result, size), size};
    if (result != nearby)
        free(result);
    return text;
}

/* NFC changes nothing in text that has only U+0000..02FF (Latin), U+0400..047F (Cyrillic) and
 * U+4000..9FFF (Chinese), which the first byte of each character tells. */
static bool is_surely_composed(pk_string text) {
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte >= 0xcc && byte != 0xd0 && byte != 0xd1 && (byte < 0xe4 || byte > 0xe9))
            return false;
    }
    return true;
}

static bool is_capital(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static pk_string ascii_folded(pk_string text, struct arena *arena) {
    size_t first = 0;
    while (first < text.size && !is_capital(text.data[first]))
        first++;
    char *copy = first < text.size ? arena_take(arena, text.size) : NULL;
    if (!copy)
        return text;
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(text.data[i] + (is_capital(text.data[i]) ? 'a' - 'A' : 0));
    return (pk_string){copy, text.size};
}

/* In NFC, with its case folded, or both. Text that is not UTF-8 is treated as bytes. The result is
 * the text itself if nothing changes or the arena fails, and otherwise a copy. */
static pk_string unicode_canonical(pk_string text, bool composes, bool folds, struct arena *arena) {
    if (!folds && (!composes || is_surely_composed(text)))
        return text;
    if (!is_ascii(text) && is_utf8(text))
        return mapped(text, composes, folds, arena);
    return folds ? ascii_folded(text, arena) : text;
}

pk_string loose_name(pk_string text, struct arena *arena) {
    text = trimmed(text);
    while (text.size > 0 && *text.data == '#')
        text = between(text.data + 1, end_of(text));
    return unicode_canonical(unicode_trimmed(text), true, true, arena);
}

/* ---- The rules of a key ---- */

static pk_string canonical(const struct key_rules *rules, pk_string text, struct arena *arena) {
    return unicode_canonical(text, !rules->is_exact, rules->ignores_case, arena);
}

static pk_string composed(const struct key_rules *rules, pk_string text, struct arena *arena) {
    return unicode_canonical(text, !rules->is_exact, false, arena);
}

/* Composing can turn a range of characters around, and such an expression stays as it is. */
static struct pattern *pattern_for(const struct file_settings *settings, struct arena *arena) {
    const char *given = settings->key_pattern;
    const pk_string with_end = {given, strlen(given) + 1};
    struct phrase problem;
    struct pattern *pattern =
        pattern_new(composed(&settings->rules, with_end, arena).data, &problem);
    return pattern ? pattern : pattern_new(given, &problem);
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
    if (settings->key_pattern && !(maker.pattern = pattern_for(settings, arena)))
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
    text = composed(&maker->rules, maker->rules.is_exact ? text : trimmed(text), maker->arena);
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

/* ---- Keys of several fields ---- */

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
        out = append_bytes(write_size(out, parts[i].size), parts[i].data, parts[i].size);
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
