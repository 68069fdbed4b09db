#include "npy/array.h"

#include "io/codecs.h"
#include "io/strings.h"
#include "io/utf8.h"
#include "npy/literal.h"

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

static size_t dictionary_at(uint8_t version) {
    return LENGTH_AT + (version == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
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
    size_t start = dictionary_at(major);
    size_t length = load32(bytes + LENGTH_AT) & (major == 1 ? UINT16_MAX : UINT32_MAX);
    if (length > size - start)
        return fail_at(input, NULL, "the .npy header is cut short");
    *dictionary = (pk_string){input->text.data + start, length};
    return true;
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
    if (!skip_token(&text, "{"))
        return false;
    while (!skip_token(&text, "}")) {
        pk_string *field = field_named(fields, unquoted(take_literal(&text)));
        if (!field || field->data || !skip_token(&text, ":"))
            return false;
        *field = take_literal(&text);
        skip_token(&text, ",");
    }
    return text.size == 0 && fields->descr.size > 0 && fields->fortran_order.size > 0 &&
           fields->shape.size > 0;
}

static bool read_shape(const struct input *input, pk_string literal, struct npy_array *array) {
    const struct npy_shape *shape = &array->shape;
    if (!parse_shape(literal, &array->shape))
        return fail_at(input, NULL, "the array has the shape %s; expected a tuple, such as '(5,)'",
                       quote(literal).text);
    if (shape->axes > 0 && !require_item_limit(shape->lengths[0]))
        return false;
    const uint64_t count = count_entries(shape);
    size_t size = between(array->data, end_of(input->text)).size;
    if (size != saturating_product(count, array->type.size))
        return fail_at(input, NULL, "the .npy header declares %s of %s, but is followed by %s",
                       counted(count, array->type.is_record ? "record" : "number").text,
                       counted(array->type.size, "byte").text, counted(size, "byte").text);
    array->count = (size_t)count;
    return true;
}

static bool does_order_matter(const struct npy_shape *shape) {
    size_t long_axes = 0;
    for (size_t axis = 0; axis < shape->axes; axis++) {
        if (shape->lengths[axis] == 0)
            return false;
        long_axes += shape->lengths[axis] > 1;
    }
    return long_axes > 1;
}

static bool read_order(const struct input *input, pk_string literal, struct npy_array *array) {
    bool is_fortran = strings_equal(literal, string_of("True"));
    if (!is_fortran && !strings_equal(literal, string_of("False")))
        return fail_at(input, NULL, "the .npy header's fortran_order is %s; expected True or False",
                       quote(literal).text);
    array->is_fortran_order = is_fortran && does_order_matter(&array->shape);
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
    *array = (struct npy_array){.version = (uint8_t)input->text.data[VERSION_AT],
                                .data = end_of(dictionary)};
    return read_npy_type(input, fields.descr, &array->type) &&
           read_shape(input, fields.shape, array) && read_order(input, fields.fortran_order, array);
}

struct phrase show_npy_shape(const struct npy_shape *shape) {
    struct phrase phrase = {"("};
    for (size_t axis = 0; axis < shape->axes; axis++)
        phrase_add(&phrase, "%s%" PRIu64, axis > 0 ? ", " : "", shape->lengths[axis]);
    phrase_add(&phrase, "%s", shape->axes == 1 ? ",)" : ")");
    return phrase;
}

/* With its padding, which starts the data on a cache line. */
static size_t dictionary_size(size_t used, uint8_t version) {
    enum { ALIGNMENT = 64 };
    return round_up(dictionary_at(version) + used + strlen(" \n"), ALIGNMENT) -
           dictionary_at(version);
}

/* The oldest that will do. Only version 3 is in UTF-8, and so only it can have brought names that
 * need it. */
static uint8_t version_for(const struct npy_array *array, size_t used) {
    if (array->version == 3 && !is_ascii(array->type.name))
        return 3;
    return dictionary_size(used, 1) <= UINT16_MAX ? 1 : 2;
}

/* NumPy leaves room for the slowest axis to grow. */
static size_t room_to_grow(const struct npy_shape *shape, bool is_fortran_order) {
    enum { GROWN_DIGITS = 21 };
    if (shape->axes == 0)
        return 0;
    uint64_t length = shape->lengths[is_fortran_order ? shape->axes - 1 : 0];
    return (size_t)(GROWN_DIGITS - snprintf(NULL, 0, "%" PRIu64, length));
}

void write_npy_header_of(struct output *output, const struct npy_array *array) {
    const bool is_fortran_order = array->is_fortran_order && does_order_matter(&array->shape);
    const char *mark = array->type.is_record ? "" : "'";
    char before[sizeof "{'descr': '"], after[2 * sizeof(struct phrase)];
    snprintf(before, sizeof before, "{'descr': %s", mark);
    snprintf(after, sizeof after, "%s, 'fortran_order': %s, 'shape': %s, }", mark,
             is_fortran_order ? "True" : "False", show_npy_shape(&array->shape).text);
    const size_t written = strlen(before) + array->type.name.size + strlen(after);
    const size_t used = written + room_to_grow(&array->shape, is_fortran_order);
    const uint8_t version = version_for(array, used);
    const size_t size = dictionary_size(used, version);
    output_format(output, "%s%c%c", MAGIC, version, 0);
    for (size_t i = 0; i < dictionary_at(version) - LENGTH_AT; i++)
        output_format(output, "%c", (uint8_t)(size >> 8 * i));
    output_text(output, before);
    output_bytes(output, array->type.name.data, array->type.name.size);
    output_format(output, "%s%*s", after, (int)(size - written), "\n");
}

void write_npy_header(struct output *output, const char *type_name, const struct npy_shape *shape) {
    write_npy_header_of(output,
                        &(struct npy_array){.type.name = string_of(type_name), .shape = *shape});
}
