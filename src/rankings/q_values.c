/* The q-value of the test in place k of m is the least p * m / k from that place on. */
#include "base/cancel.h"
#include "base/context.h"

#include <math.h>

static pk_status count_tests(pk_context *context, const double *p_values, size_t count,
                             size_t *tests) {
    for (size_t i = 0; i < count && !pk_is_cancelled_at(context, i); i++) {
        if (p_values[i] < 0 || p_values[i] > 1)
            return pk_fail_at(context, PK_OUT_OF_RANGE, i);
        *tests += isnan(p_values[i]) == 0;
    }
    return pk_cancel_status(context);
}

pk_status pk_q_values(pk_context *context, const double *p_values, size_t count, double *q_values) {
    size_t tests = 0;
    pk_status status = pk_begin(context, count, p_values, q_values);
    if (status == PK_OK)
        status = count_tests(context, p_values, count, &tests);
    if (status != PK_OK)
        return status;
    uint32_t *order = pk_allocate(context, count, sizeof *order);
    status =
        order ? pk_argsort(context, &(pk_column){.values = p_values}, count, order) : PK_NO_MEMORY;
    double least = 1;
    for (size_t place = count; status == PK_OK && place > 0; place--) {
        double scaled = p_values[order[place - 1]] * ((double)tests / (double)place);
        least = scaled < least ? scaled : least;
        q_values[order[place - 1]] = place > tests ? NAN : least;
        if (pk_is_cancelled_at(context, place))
            status = PK_CANCELLED;
    }
    pk_release(context, order);
    return status;
}
