/* What must be true of texts, found in slow and simple ways that share nothing with the readers. */
#ifndef FUZZ_PROPERTIES_H
#define FUZZ_PROPERTIES_H

#include "io/strings.h"

/* False if the program may see other text than these bytes: after gzip, UTF-16 or in a .npy. */
bool is_plain(pk_string bytes);

/* Cuts off the next run of digits, and returns it without leading zeros; empty at the end. */
pk_string take_digits(pk_string *rest);

/* UINT64_MAX for one too long. */
uint64_t value_of(pk_string digits);

bool have_same_numbers(pk_string a, pk_string b);
size_t count_numbers(pk_string text);

/* Whether the numbers in the text are base, base + 1 and so on, in any order. */
bool is_permutation(pk_string text, uint32_t base);

#endif
