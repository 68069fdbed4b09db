/* The exponential and the logarithm, each good to a few units in the last place.
 *
 * libm would serve, but its last digit depends on the processor, which our results must not, and
 * loading it slows the start of every command. */
#ifndef RANKINGS_ELEMENTARY_H
#define RANKINGS_ELEMENTARY_H

/* e^x, for x <= 0. */
double pk_exp(double x);

/* The natural logarithm of a ratio between 0 and 1, given both it and what it lacks of 1. The
 * second keeps the digits that the first loses near 1. */
double pk_log(double x, double one_minus_x);

#endif
