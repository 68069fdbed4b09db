/* Long numbers, between GMP's form and the API's arrays of words. */
#ifndef PERM_WORDS_H
#define PERM_WORDS_H

#include "permkit.h"

#include <gmp.h>
#include <string.h>

enum { WORD_BITS = 64, LEAST_WORD_FIRST = -1, NATIVE_BYTE_ORDER = 0 };

static inline void pk_import_words(const uint64_t *array, size_t words, mpz_t number) {
    mpz_import(number, words, LEAST_WORD_FIRST, sizeof *array, NATIVE_BYTE_ORDER, 0, array);
}

static inline pk_status pk_export_words(const mpz_t number, size_t words, uint64_t *array) {
    if ((mpz_sizeinbase(number, 2) - 1) / WORD_BITS >= words)
        return PK_TOO_FEW_WORDS;
    memset(array, 0, words * sizeof *array);
    mpz_export(array, NULL, LEAST_WORD_FIRST, sizeof *array, NATIVE_BYTE_ORDER, 0, number);
    return PK_OK;
}

/* The same for a number that is `size` words already, the highest not 0 unless it is the only one.
 */
static inline pk_status pk_copy_words(const uint64_t *number, size_t size, size_t words,
                                      uint64_t *array) {
    if (size > words)
        return PK_TOO_FEW_WORDS;
    for (size_t k = 0; k < words; k++)
        array[k] = k < size ? number[k] : 0;
    return PK_OK;
}

#endif
