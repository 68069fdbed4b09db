#include "npy/type.h"

#include "io/phrase.h"
#include "io/strings.h"
#include "text/decimal.h"

/* NumPy writes a kind and a size, but reads these too, and other writers use them. */
static const struct alias {
    const char *word, *letter, *meaning;
} ALIASES[] = {
    {"int8", "b", "i1"},    {"int16", "h", "i2"},   {"int32", "i", "i4"},   {"int64", "q", "i8"},
    {"uint8", "B", "u1"},   {"uint16", "H", "u2"},  {"uint32", "I", "u4"},  {"uint64", "Q", "u8"},
    {"float16", "e", "f2"}, {"float32", "f", "f4"}, {"float64", "d", "f8"}, {"bool", "?", "b1"},
};

/* A word cannot follow a mark of byte order. */
static pk_string kind_and_size(pk_string name) {
    pk_string rest = between(name.data + is_one_of(*name.data, "<>|="), end_of(name));
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        if (strings_equal(name, string_of(ALIASES[i].word)) ||
            strings_equal(rest, string_of(ALIASES[i].letter)))
            return string_of(ALIASES[i].meaning);
    return rest;
}

/* Dates and durations may end in a unit, such as [ns] or [10s]. */
static pk_string without_unit(pk_string text) {
    const char *open = memchr(text.data, '[', text.size);
    if (!open || !ends_with(text, string_of("]")))
        return text;
    for (const char *at = open + 1; at < end_of(text) - 1; at++)
        if (!is_digit(*at) && !is_one_of(*at, "YMWDhmsunpfa"))
            return text;
    return between(text.data, open);
}

static bool is_size_of_kind(uint64_t size, char kind) {
    switch (kind) {
    case 'b':
        return size == 1;
    case 'i':
    case 'u':
        return size == 1 || size == 2 || size == 4 || size == 8;
    case 'f':
        return size == 2 || size == 4 || size == 8 || size == 16;
    case 'c':
        return size == 8 || size == 16 || size == 32;
    case 'm':
    case 'M':
        return size == 8;
    default:
        return is_one_of(kind, "SUV") && size <= INT32_MAX;
    }
}

bool parse_npy_type(pk_string name, struct npy_type *type) {
    if (name.size == 0 || name.size >= sizeof type->name)
        return false;
    pk_string code = kind_and_size(name);
    if (code.size == 0)
        return false;
    char kind = *code.data;
    pk_string digits = between(code.data + 1, end_of(code));
    uint64_t size;
    if (parse_decimal(is_one_of(kind, "mM") ? without_unit(digits) : digits, &size) != DECIMAL_OK ||
        !is_size_of_kind(size, kind))
        return false;
    *type = (struct npy_type){
        .kind = kind,
        .size = kind == 'U' ? size * sizeof(uint32_t) : size,
        .is_big_endian =
            *name.data == '>' || (*name.data != '<' && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__),
    };
    memcpy(type->name, name.data, name.size);
    return true;
}
