#include "npy/numbers.h"

#include "io/output.h"
#include "io/progress.h"
#include "support/bits.h"
#include "support/parallel.h"
#include "text/number_list.h"
#include "text/pieces.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

bool read_npy_numbers(const struct input *input, size_t most_axes, struct npy_array *array) {
    if (!read_npy_header(input, array))
        return false;
    if (!strchr("iuf", array->type.kind) || array->type.size > sizeof(uint64_t)) {
        fail_at(input, NULL, "the array has the type %s; expected numbers, such as '<i8' or '<f8'",
                quote(array->type.name).text);
        return explain(array->type.is_record ? "It holds records. Save one field."
                                             : "Save a.astype(np.int64) or a.astype(np.float64).");
    }
    if (array->shape.axes >= 1 && array->shape.axes <= most_axes)
        return true;
    return fail_at(input, NULL, "the array has the shape '%s'; expected a vector%s",
                   show_npy_shape(&array->shape).text,
                   most_axes == 1 ? ", such as '(5,)'" : " or a matrix");
}

/* Reads 8 bytes, which the input's padding allows. */
uint64_t npy_integer(const struct npy_array *array, size_t index) {
    const struct npy_type *type = &array->type;
    uint64_t word = load64(array->data + index * type->size);
    uint32_t spare_bits = 64 - 8 * (uint32_t)type->size;
    uint64_t at_top = type->is_big_endian ? __builtin_bswap64(word) : word << spare_bits;
    return type->kind == 'i' ? (uint64_t)((int64_t)at_top >> spare_bits) : at_top >> spare_bits;
}

/* IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. */
static double half_to_double(uint64_t bits) {
    uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    uint64_t units = exponent == 0 ? fraction : (uint64_t)(1024 + fraction) << (exponent - 1);
    double magnitude = exponent < 31 ? (double)units * 0x1p-24 : fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

union double_bits {
    uint64_t bits;
    double real;
};

union float_bits {
    uint32_t bits;
    float real;
};

double npy_real(const struct npy_array *array, size_t index) {
    uint64_t bits = npy_integer(array, index);
    if (array->type.kind != 'f')
        return array->type.kind == 'i' ? (double)(int64_t)bits : (double)bits;
    if (array->type.size == sizeof(double))
        return (union double_bits){.bits = bits}.real;
    if (array->type.size == sizeof(float))
        return (union float_bits){.bits = (uint32_t)bits}.real;
    return half_to_double(bits);
}

double npy_rounded(const struct npy_array *array, double value) {
    if (array->type.size == sizeof(double) || !(fabs(value) <= FLT_MAX))
        return value;
    if (array->type.size == sizeof(float))
        return (float)value;
    /* A sum keeps no bits below the last place of its larger term: here, that of a float16. */
    const double least_normal = 0x1p-14;
    const double size = fabs(value) < least_normal ? least_normal : fabs(value);
    const uint64_t exponent_bits =
        (union double_bits){.real = size}.bits & ~low_ones(DBL_MANT_DIG - 1);
    const double larger = (union double_bits){.bits = exponent_bits}.real * 0x1.8p42;
    return value + larger - larger;
}

struct phrase show_npy_entry(const struct npy_array *array, size_t index) {
    struct phrase phrase = {""};
    if (array->type.kind == 'f')
        phrase_add(&phrase, "%.*g", DBL_DECIMAL_DIG, npy_real(array, index));
    else if (array->type.kind == 'i')
        phrase_add(&phrase, "%" PRId64, (int64_t)npy_integer(array, index));
    else
        phrase_add(&phrase, "%" PRIu64, npy_integer(array, index));
    return phrase;
}

struct npy_run npy_row(const struct npy_array *array, size_t row) {
    if (array->shape.axes == 1)
        return (struct npy_run){array, 0, 1, array->count};
    return (struct npy_run){array, npy_index(array, row, 0), npy_index(array, 0, 1),
                            npy_columns(array)};
}

/* A huge page of results, so that two threads never wait for the kernel to clear the same one. */
enum { NUMBERS_PER_TASK = 1 << 19 };

struct reading {
    struct npy_run run;
    uint32_t base;
    uint32_t *values;
};

/* All ones if any bit of `excess` is set, and otherwise the value; a form that vectorises. */
static inline uint32_t saturated(uint32_t value, uint32_t excess) {
    return value | -(uint32_t)(excess != 0);
}

static uint32_t value_at(const struct npy_array *array, size_t index) {
    if (array->type.kind == 'f') {
        double real = npy_real(array, index);
        return real >= 0 && real < PK_NONE && real == (uint32_t)real ? (uint32_t)real : PK_NONE;
    }
    uint64_t entry = npy_integer(array, index);
    return saturated((uint32_t)entry, (uint32_t)(entry >> 32));
}

/* The types that NumPy's own results and ours have get loops of their own. */
static void convert_range(struct reading job, size_t begin, size_t end) {
    const struct npy_type *type = &job.run.array->type;
    const char *data = job.run.array->data + job.run.first * type->size;
    bool is_usual = type->kind != 'f' && !type->is_big_endian && job.run.step == 1;
    if (is_usual && type->size == sizeof(uint32_t)) {
        uint32_t sign_bit = (uint32_t)(type->kind == 'i') << 31;
        for (size_t i = begin; i < end; i++)
            job.values[i] =
                saturated(load32(data + 4 * i), load32(data + 4 * i) & sign_bit) - job.base;
    } else if (is_usual && type->size == sizeof(uint64_t)) {
        for (size_t i = begin; i < end; i++)
            job.values[i] = saturated(load32(data + 8 * i), load32(data + 8 * i + 4)) - job.base;
    } else {
        for (size_t i = begin; i < end; i++)
            job.values[i] = value_at(job.run.array, job.run.first + i * job.run.step) - job.base;
    }
}

static void convert_task(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct reading *job = shared;
    size_t begin = index * NUMBERS_PER_TASK;
    convert_range(*job, begin, min_size(begin + NUMBERS_PER_TASK, job->run.count));
    progress_update(NULL, begin, job->run.count);
}

void read_npy_values(const pk_context *context, struct npy_run run, uint32_t base,
                     uint32_t *values) {
    const size_t tasks = divide_up(run.count, NUMBERS_PER_TASK);
    pk_run_tasks(threads_for(context, tasks), tasks, convert_task,
                 &(struct reading){run, base, values});
}

enum { NUMBERS_PER_CHUNK = CHUNK_BUFFER / sizeof(uint32_t), SHORT_LIST = 1024 };

struct writing {
    const uint32_t *values;
    size_t count;
    uint32_t base;
};

static char *store_range(struct writing list, size_t begin, size_t end, char *out) {
    for (size_t i = begin; i < end; i++, out += sizeof(uint32_t)) {
        uint32_t value = list.values[i] + list.base;
        uint32_t little_endian = load32(&value);
        memcpy(out, &little_endian, sizeof little_endian);
    }
    return out;
}

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct writing *list = shared;
    size_t end = min_size((index + 1) * NUMBERS_PER_CHUNK, list->count);
    chunk->next = store_range(*list, index * NUMBERS_PER_CHUNK, end, chunk->next);
}

void write_npy_values(const pk_context *context, struct output *output, const uint32_t *values,
                      size_t count, uint32_t base) {
    struct writing list = {values, count, base};
    if (count > SHORT_LIST) {
        output_chunks(context, output, divide_up(count, NUMBERS_PER_CHUNK), fill_chunk, &list);
        return;
    }
    char bytes[SHORT_LIST * sizeof(uint32_t)];
    store_range(list, 0, count, bytes);
    output_bytes(output, bytes, count * sizeof(uint32_t));
}

void write_vector(const pk_context *context, struct output *output, const uint32_t *values,
                  size_t count, uint32_t base, char separator) {
    if (is_npy_name(output->path)) {
        write_npy_header(output, NPY_VALUE_TYPE, &(struct npy_shape){1, {count}});
        write_npy_values(context, output, values, count, base);
    } else if (count > 0) {
        write_number_list(context, output, values, count, base, separator);
    } else if (separator != '\n') {
        output_text(output, "\n");
    }
}
