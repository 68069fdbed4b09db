/* A whole set of tests with their answers, as a judge needs it. */
#ifndef PROBLEMS_GENERATOR_H
#define PROBLEMS_GENERATOR_H

#include "problems/problem.h"

/* Fills `folder`, which must be new or empty, and says how many tests it wrote. A failure leaves
 * the folder as it was. */
bool write_suite(const struct problem *problem, pk_context *context, const char *folder,
                 uint64_t seed, size_t *count);

#endif
