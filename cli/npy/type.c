#include "npy/type.h"

#include "io/report.h"
#include "npy/literal.h"
#include "support/bits.h"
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

static bool parse_plain_type(pk_string name, struct npy_type *type) {
    if (name.size == 0)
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
        .name = name,
        .kind = kind,
        .size = saturated_size(kind == 'U' ? size * sizeof(uint32_t) : size),
        .is_big_endian =
            *name.data == '>' || (*name.data != '<' && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__),
    };
    return true;
}

enum { DEEPEST_RECORD = 32 };

struct measuring {
    size_t depth;
    pk_string last; /* the innermost type under way, and so after a failure the one at fault */
};

static bool measure(struct measuring *state, pk_string literal, uint64_t *size);

/* Takes "TYPE" or "TYPE, SHAPE", without brackets. */
static bool measure_subarray(struct measuring *state, pk_string text, uint64_t *size) {
    struct npy_shape shape = {0};
    pk_string type = take_literal(&text);
    if (skip_token(&text, ",") && text.size > 0 && !parse_shape(take_literal(&text), &shape))
        return false;
    skip_token(&text, ",");
    if (text.size > 0 || !measure(state, type, size))
        return false;
    *size = saturating_product(*size, count_entries(&shape));
    return true;
}

/* A field is (NAME, TYPE) or (NAME, TYPE, SHAPE), and its name may be a pair with a title. Padding
 * is listed as a field without a name, so the sizes add up to the record's. */
static bool measure_fields(struct measuring *state, pk_string fields, uint64_t *size) {
    for (*size = 0; fields.size > 0; skip_token(&fields, ",")) {
        pk_string field = take_literal(&fields);
        uint64_t field_size;
        if (!strip_brackets(&field, "()") || take_literal(&field).size == 0 ||
            !skip_token(&field, ",") || !measure_subarray(state, field, &field_size) ||
            __builtin_add_overflow(*size, field_size, size))
            return false;
    }
    return true;
}

static bool measure(struct measuring *state, pk_string literal, uint64_t *size) {
    struct npy_type plain;
    if (parse_plain_type(unquoted(literal), &plain)) {
        *size = plain.size;
        return true;
    }
    const pk_string outer = state->last;
    state->last = literal;
    if (state->depth++ == DEEPEST_RECORD ||
        !(strip_brackets(&literal, "[]")
              ? measure_fields(state, literal, size)
              : strip_brackets(&literal, "()") && measure_subarray(state, literal, size)))
        return false;
    *state = (struct measuring){state->depth - 1, outer};
    return true;
}

static bool refuse_type(const struct input *input, pk_string literal, bool is_field) {
    pk_string name = unquoted(literal);
    fail_at(input, NULL, "%s has the type %s; expected a plain one, such as '<i8', or records",
            is_field ? "a field of the array" : "the array",
            quote(name.size > 0 ? name : literal).text);
    return ends_with(name, string_of("O")) &&
           explain("It holds pickled Python objects. Save %s.",
                   is_field ? "that field as numbers, or as strings of a fixed length"
                            : "a.astype(np.int64), a.astype(float) or a.astype(str)");
}

bool read_npy_type(const struct input *input, pk_string literal, struct npy_type *type) {
    if (!starts_with(literal, string_of("[")))
        return parse_plain_type(unquoted(literal), type) || refuse_type(input, literal, false);
    struct measuring state = {0};
    uint64_t size;
    if (measure(&state, literal, &size)) {
        *type = (struct npy_type){
            .name = literal, .kind = 'V', .size = saturated_size(size), .is_record = true};
        return true;
    }
    if (state.depth > DEEPEST_RECORD)
        return fail_at(input, NULL, "the array's records are nested more than %d deep",
                       DEEPEST_RECORD);
    return refuse_type(input, state.last, state.depth > 1);
}
