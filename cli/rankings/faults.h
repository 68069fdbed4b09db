/* The messages for a column that could not be read as numbers. */
#ifndef RANKINGS_FAULTS_H
#define RANKINGS_FAULTS_H

#include "io/input_text.h"
#include "rankings/scores.h"

/* Reports a fault whose cells point into `input`, and returns false. `option` is the one that sets
 * this file's decimal mark, such as "--ref-decimal". */
bool fail_scores(const struct input *input, const struct score_fault *fault, const char *option);

#endif
