#include "rankings/elementary.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* log 2 in two parts. The first is short, so that its products with exponents are exact. */
#define LOG_2_HEAD 0x1.62e42fee00000p-1
#define LOG_2_TAIL 0x1.a39ef35793c76p-33

/* For an exponent of a normal double. */
static double power_of_two(int32_t exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double pk_exp(double x) {
    if (x < -746)
        return 0;
    int32_t twos = (int32_t)(x / M_LN2 - 0.5);
    double rest = x - twos * LOG_2_HEAD - twos * LOG_2_TAIL; /* within 0.35 of 0 */
    double sum = 1;
    for (int32_t k = 14; k > 0; k--)
        sum = 1 + sum * (rest / k);
    return sum * power_of_two(twos / 2) * power_of_two(twos - twos / 2);
}

/* log((1 + s) / (1 - s)), for an s within 0.18 of 0. */
static double log_of_quotient(double s) {
    double sum = 0;
    for (int32_t k = 23; k > 0; k -= 2)
        sum = 1.0 / k + sum * (s * s);
    return 2 * s * sum;
}

double pk_log(double x, double one_minus_x) {
    if (x >= M_SQRT1_2)
        return log_of_quotient(-one_minus_x / (1 + x));
    int32_t twos = 0;
    for (; x < M_SQRT1_2; twos--)
        x *= 2;
    return twos * LOG_2_HEAD + (log_of_quotient((x - 1) / (x + 1)) + twos * LOG_2_TAIL);
}
