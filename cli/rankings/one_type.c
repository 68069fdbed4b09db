#include "rankings/one_type.h"

#include "support/pages.h"
#include "tables/cell.h"

#include <math.h>
#include <stdlib.h>

__extension__ typedef __int128 int128;

/* Any number, exactly: the nearest double, and what an integer has beyond that. */
struct exact_number {
    double nearest;
    int32_t excess;
    uint32_t cell;
};

static int32_t excess_of(enum number_kind kind, union number_value value) {
    const int128 always_exact = (int128)1 << 53;
    int128 whole = kind == NUMBER_NATURAL    ? (int128)value.natural
                   : kind == NUMBER_NEGATIVE ? (int128)value.negative
                                             : 0;
    if (whole >= -always_exact && whole <= always_exact)
        return 0;
    return (int32_t)(whole - (int128)nearest_double(kind, value));
}

static int compare_exactly(const void *first, const void *second) {
    const struct exact_number *a = first;
    const struct exact_number *b = second;
    return a->nearest < b->nearest ? -1 : a->nearest > b->nearest ? 1 : a->excess - b->excess;
}

static bool replace_by_ranks(struct parsed_cells parsed, size_t n) {
    struct exact_number *numbers = pk_pages_new(n, sizeof *numbers);
    if (!numbers)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (parsed.kinds[i] != NUMBER_MISSING)
            numbers[count++] =
                (struct exact_number){nearest_double(parsed.kinds[i], parsed.values[i]),
                                      excess_of(parsed.kinds[i], parsed.values[i]), (uint32_t)i};
    qsort(numbers, count, sizeof *numbers, compare_exactly);
    uint64_t rank = 0;
    for (size_t k = 0; k < count; k++) {
        rank += k == 0 || compare_exactly(&numbers[k - 1], &numbers[k]) != 0;
        parsed.values[numbers[k].cell].natural = rank;
    }
    pk_pages_free(numbers);
    return true;
}

static bool doubles_are_exact(struct parsed_cells parsed, size_t n) {
    for (size_t i = 0; i < n; i++)
        if (parsed.kinds[i] != NUMBER_REAL && excess_of(parsed.kinds[i], parsed.values[i]) != 0)
            return false;
    return true;
}

/* The integer type that holds every number, or else the double. */
static pk_number_type choose_type(struct parsed_cells parsed, size_t n) {
    bool has_negative = false;
    bool has_huge = false;
    for (size_t i = 0; i < n; i++) {
        if (parsed.kinds[i] == NUMBER_REAL)
            return PK_NUMBER_DOUBLE;
        has_negative |= parsed.kinds[i] == NUMBER_NEGATIVE;
        has_huge |= (parsed.kinds[i] == NUMBER_NATURAL) & (parsed.values[i].natural > INT64_MAX);
    }
    return !has_huge ? PK_NUMBER_INT64 : has_negative ? PK_NUMBER_DOUBLE : PK_NUMBER_UINT64;
}

bool make_column(struct parsed_cells parsed, size_t n, pk_column *column) {
    pk_number_type type = choose_type(parsed, n);
    if (type == PK_NUMBER_DOUBLE && !doubles_are_exact(parsed, n)) {
        if (!replace_by_ranks(parsed, n))
            return false;
        type = PK_NUMBER_INT64;
    }
    for (size_t i = 0; i < n; i++) {
        if (type == PK_NUMBER_DOUBLE && parsed.kinds[i] != NUMBER_REAL)
            parsed.values[i].real = nearest_double(parsed.kinds[i], parsed.values[i]);
        parsed.kinds[i] = parsed.kinds[i] == NUMBER_MISSING;
    }
    *column = (pk_column){.values = parsed.values, .type = type, .missing = parsed.kinds};
    return true;
}
