#include "operations.h"

#include <string.h>

static pk_status compose(pk_context *context, const struct row *row) {
    return pk_compose(context, row->first, row->second, row->n, row->out);
}

static pk_status power(pk_context *context, const struct row *row) {
    return pk_power(context, row->first, row->n, row->setting, row->out);
}

static pk_status count_inversions(pk_context *context, const struct row *row) {
    if (row->out_size < sizeof(uint64_t))
        return PK_INVALID_ARGUMENT;
    return pk_count_inversions(context, row->first, row->n, row->out);
}

/* The setting has a bit for each pk_statistic that is wanted. The record has their values. */
static pk_status measure(pk_context *context, const struct row *row) {
    pk_statistic wanted[PK_STAT_EXCEDANCES + 1];
    size_t count = 0;
    for (pk_statistic statistic = 0; statistic <= PK_STAT_EXCEDANCES; statistic++)
        if (row->setting >> statistic & 1)
            wanted[count++] = statistic;
    if (row->out_size < count * sizeof(int64_t))
        return PK_INVALID_ARGUMENT;
    return pk_measure(context, row->first, row->n, wanted, count, row->out);
}

static pk_status to_rank(pk_context *context, const struct row *row) {
    return pk_to_rank(context, row->first, row->n, row->out_size / sizeof(uint64_t), row->out);
}

static pk_status order(pk_context *context, const struct row *row) {
    return pk_order(context, row->first, row->n, row->out_size / sizeof(uint64_t), row->out);
}

/* The record is the number of cycles, and room for n lengths. */
static pk_status cycle_type(pk_context *context, const struct row *row) {
    if (row->out_size < (1 + row->n) * sizeof(uint32_t))
        return PK_INVALID_ARGUMENT;
    uint32_t *record = row->out;
    size_t count = 0;
    pk_status status = pk_cycle_type(context, row->first, row->n, record + 1, &count);
    record[0] = (uint32_t)count;
    return status;
}

/* The record is the number of cycles, room for n ends, and the n elements. */
static pk_status to_cycles(pk_context *context, const struct row *row) {
    if (row->out_size < (1 + 2 * row->n) * sizeof(uint32_t))
        return PK_INVALID_ARGUMENT;
    uint32_t *record = row->out;
    size_t count = 0;
    pk_status status =
        pk_to_cycles(context, row->first, row->n, record + 1 + row->n, record + 1, &count);
    record[0] = (uint32_t)count;
    return status;
}

static const struct operation operations[] = {
    {"invert", .convert = pk_invert},
    {"to_lehmer", .convert = pk_to_lehmer},
    {"from_lehmer", .convert = pk_from_lehmer},
    {"to_inversion_table", .convert = pk_to_inversion_table},
    {"from_inversion_table", .convert = pk_from_inversion_table},
    {"inversion_table_to_lehmer", .convert = pk_inversion_table_to_lehmer},
    {"compose", .run = compose, .takes_second = true},
    {"power", .run = power},
    {"count_inversions", .run = count_inversions, .gives_record = true},
    {"measure", .run = measure, .gives_record = true},
    {"to_rank", .run = to_rank, .gives_record = true},
    {"order", .run = order, .gives_record = true},
    {"cycle_type", .run = cycle_type, .gives_record = true},
    {"to_cycles", .run = to_cycles, .gives_record = true},
};

const struct operation *find_operation(const char *name) {
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if (strcmp(operations[i].name, name) == 0)
            return &operations[i];
    return NULL;
}
