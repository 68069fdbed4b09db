#include "npy/array.h"

#include "io/codecs.h"
#include "io/strings.h"
#include "text/decimal.h"

#include <inttypes.h>
#include <stdio.h>

static const char MAGIC[] = "\x93NUMPY";

enum { VERSION_AT = sizeof MAGIC - 1, LENGTH_AT = VERSION_AT + 2, NEWEST_VERSION = 3 };

bool is_npy(pk_string bytes) {
    return starts_with(bytes, string_of(MAGIC));
}

bool is_npy_name(const char *path) {
    return path_has_extension(path, ".npy");
}

bool refuse_npy(const struct input *input) {
    if (!is_npy(input->text))
        return true;
    fail_at(input, NULL, "this is a NumPy .npy file, not text");
    return explain("Read a permutation through <(permkit convert --lines FILE).");
}

static bool find_dictionary(const struct input *input, pk_string *dictionary) {
    const uint8_t *bytes = (const uint8_t *)input->text.data;
    size_t size = input->text.size;
    if (!is_npy(input->text) || size < LENGTH_AT + sizeof(uint32_t))
        return fail_at(input, NULL, "the .npy header is cut short");
    uint8_t major = bytes[VERSION_AT], minor = bytes[VERSION_AT + 1];
    if (major < 1 || major > NEWEST_VERSION || minor != 0)
        return fail_at(input, NULL, "this is .npy version %d.%d; expected 1.0, 2.0 or 3.0", major,
                       minor);
    size_t start = LENGTH_AT + (major == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
    size_t length = load32(bytes + LENGTH_AT) & (major == 1 ? UINT16_MAX : UINT32_MAX);
    if (length > size - start)
        return fail_at(input, NULL, "the .npy header is cut short");
    *dictionary = (pk_string){input->text.data + start, length};
    return true;
}

/* Drops `token` from the start of a trimmed text, and trims what is left. */
static bool skip(pk_string *text, const char *token) {
    if (!starts_with(*text, string_of(token)))
        return false;
    *text = trimmed(between(text->data + strlen(token), end_of(*text)));
    return true;
}

/* Takes one Python literal: the text before the next mark that stands outside all brackets. No
 * string in the header of a plain array holds a mark, or a bracket without its partner. */
static pk_string take_literal(pk_string *text) {
    const char *at = text->data;
    for (size_t depth = 0; at < end_of(*text); at++) {
        if (depth == 0 && (*at == ':' || *at == ',' || *at == '}'))
            break;
        if (*at == '(' || *at == '[')
            depth++;
        else if (depth > 0 && (*at == ')' || *at == ']'))
            depth--;
    }
    pk_string literal = trimmed(between(text->data, at));
    *text = between(at, end_of(*text));
    return literal;
}

/* The text between a literal's quotes; empty if it has none. */
static pk_string unquoted(pk_string literal) {
    bool is_string = literal.size >= 2 && (*literal.data == '\'' || *literal.data == '"') &&
                     end_of(literal)[-1] == *literal.data;
    return is_string ? between(literal.data + 1, end_of(literal) - 1)
                     : (pk_string){literal.data, 0};
}

struct fields {
    pk_string descr, fortran_order, shape;
};

static pk_string *field_named(struct fields *fields, pk_string name) {
    if (strings_equal(name, string_of("descr")))
        return &fields->descr;
    if (strings_equal(name, string_of("fortran_order")))
        return &fields->fortran_order;
    return strings_equal(name, string_of("shape")) ? &fields->shape : NULL;
}

static bool split_dictionary(pk_string text, struct fields *fields) {
    if (!skip(&text, "{"))
        return false;
    while (!skip(&text, "}")) {
        pk_string *field = field_named(fields, unquoted(take_literal(&text)));
        if (!field || field->data || !skip(&text, ":"))
            return false;
        *field = take_literal(&text);
        skip(&text, ",");
    }
    return text.size == 0 && fields->descr.size > 0 && fields->fortran_order.size > 0 &&
           fields->shape.size > 0;
}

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

/* Takes the plain types, whose entries are a fixed number of bytes and refer to nothing. */
static bool parse_type(pk_string name, struct npy_type *type) {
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

static bool read_type(const struct input *input, pk_string literal, struct npy_type *type) {
    pk_string name = unquoted(literal);
    if (parse_type(name, type))
        return true;
    fail_at(input, NULL, "the array has the type %s; expected a plain one, such as '<i8'",
            quote(name.size > 0 ? name : literal).text);
    if (ends_with(name, string_of("O")))
        return explain("It holds pickled Python objects. Save a.astype(np.int64), a.astype(float) "
                       "or a.astype(str).");
    return starts_with(literal, string_of("[")) && explain("It holds records. Save one field.");
}

/* Python 2 wrote 5 as 5L. Python 3 reads no 05. */
static bool parse_length(pk_string digits, uint64_t *length) {
    digits.size -= ends_with(digits, string_of("L"));
    return parse_decimal(digits, length) != DECIMAL_NOT_A_NUMBER &&
           (*digits.data != '0' || *length == 0);
}

/* A tuple of one needs its comma. */
static bool parse_shape(pk_string text, struct npy_shape *shape) {
    if (!ends_with(text, string_of(")")) || !skip(&text, "("))
        return false;
    text = trimmed((pk_string){text.data, text.size - 1});
    for (shape->axes = 0; text.size > 0; shape->axes++)
        if (shape->axes == NPY_MOST_AXES ||
            !parse_length(take_literal(&text), &shape->lengths[shape->axes]) ||
            !(skip(&text, ",") || (text.size == 0 && shape->axes > 0)))
            return false;
    return true;
}

static uint64_t saturating_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static bool read_shape(const struct input *input, pk_string literal, struct npy_array *array) {
    const struct npy_shape *shape = &array->shape;
    if (!parse_shape(literal, &array->shape))
        return fail_at(input, NULL, "the array has the shape %s; expected a tuple, such as '(5,)'",
                       quote(literal).text);
    if (shape->axes > 0 && !require_item_limit(shape->lengths[0]))
        return false;
    uint64_t count = 1;
    for (size_t axis = 0; axis < shape->axes; axis++)
        count = saturating_product(count, shape->lengths[axis]);
    size_t size = between(array->data, end_of(input->text)).size;
    if (size != saturating_product(count, array->type.size))
        return fail_at(input, NULL, "the .npy header declares %s of %s, but is followed by %s",
                       counted(count, "number").text, counted(array->type.size, "byte").text,
                       counted(size, "byte").text);
    array->count = (size_t)count;
    return true;
}

static bool read_order(const struct input *input, pk_string literal, struct npy_array *array) {
    bool is_fortran = strings_equal(literal, string_of("True"));
    if (!is_fortran && !strings_equal(literal, string_of("False")))
        return fail_at(input, NULL, "the .npy header's fortran_order is %s; expected True or False",
                       quote(literal).text);
    size_t long_axes = 0;
    for (size_t axis = 0; axis < array->shape.axes; axis++)
        long_axes += array->shape.lengths[axis] > 1;
    array->is_fortran_order = is_fortran && long_axes > 1 && array->count > 0;
    return true;
}

bool read_npy_header(const struct input *input, struct npy_array *array) {
    pk_string dictionary = {0};
    if (!find_dictionary(input, &dictionary))
        return false;
    struct fields fields = {0};
    if (!split_dictionary(trimmed(dictionary), &fields))
        return fail_at(input, NULL,
                       "the .npy header is %s; expected a dictionary of descr, fortran_order and "
                       "shape",
                       quote(trimmed(dictionary)).text);
    *array = (struct npy_array){.data = end_of(dictionary)};
    return read_type(input, fields.descr, &array->type) && read_shape(input, fields.shape, array) &&
           read_order(input, fields.fortran_order, array);
}

bool require_c_order(const struct input *input, const struct npy_array *array) {
    if (!array->is_fortran_order)
        return true;
    fail_at(input, NULL, "the array is in Fortran order, column by column; expected C order");
    return explain("Save np.ascontiguousarray(a).");
}

struct phrase show_npy_shape(const struct npy_shape *shape) {
    struct phrase phrase = {"("};
    for (size_t axis = 0; axis < shape->axes; axis++)
        phrase_add(&phrase, "%s%" PRIu64, axis > 0 ? ", " : "", shape->lengths[axis]);
    phrase_add(&phrase, "%s", shape->axes == 1 ? ",)" : ")");
    return phrase;
}

/* Version 1.0. NumPy leaves room for the first length to grow, and starts the data on a cache
 * line. */
void write_npy_header(struct output *output, const char *type_name, const struct npy_shape *shape) {
    enum { DICTIONARY_AT = LENGTH_AT + sizeof(uint16_t), ALIGNMENT = 64, GROWN_DIGITS = 21 };
    char dictionary[2 * sizeof(struct phrase)];
    int used = snprintf(dictionary, sizeof dictionary,
                        "{'descr': '%s', 'fortran_order': False, 'shape': %s, }", type_name,
                        show_npy_shape(shape).text);
    if (shape->axes > 0)
        used += GROWN_DIGITS - snprintf(NULL, 0, "%" PRIu64, shape->lengths[0]);
    size_t size = round_up(DICTIONARY_AT + (size_t)used + strlen(" \n"), ALIGNMENT) - DICTIONARY_AT;
    const uint8_t version_and_length[] = {1, 0, (uint8_t)size, (uint8_t)(size >> 8)};
    output_text(output, MAGIC);
    output_bytes(output, version_and_length, sizeof version_and_length);
    output_format(output, "%-*s\n", (int)size - 1, dictionary);
}
