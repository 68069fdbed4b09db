#include "perms/forms/long_number.h"

#include "io/fatal.h"
#include "io/report.h"
#include "support/bits.h"
#include "support/pages.h"

#include <gmp.h>
#include <stdlib.h>

enum { LEAST_WORD_FIRST = -1, NATIVE_BYTE_ORDER = 0, DIGITS_IN_ANY_WORD = 19 };

/* GMP cannot go on after an allocation fails, and left to itself would abort. */
static void *reallocate_or_end(void *block, size_t old_size, size_t size) {
    (void)old_size;
    block = realloc(block, size);
    if (!block)
        fatal_error("out of memory");
    return block;
}

static void *allocate_or_end(size_t size) {
    return reallocate_or_end(NULL, 0, size);
}

bool long_number_new(struct long_number *number, size_t count) {
    mp_set_memory_functions(allocate_or_end, reallocate_or_end, NULL);
    *number = (struct long_number){pk_pages_new(count, sizeof *number->words), count};
    return number->words || fail_no_memory();
}

bool long_number_parse(struct long_number *number, pk_string digits) {
    if (!long_number_new(number, divide_up(digits.size, DIGITS_IN_ANY_WORD)))
        return false;
    char *text = allocate_or_end(digits.size + 1);
    memcpy(text, digits.data, digits.size);
    text[digits.size] = '\0';
    mpz_t value;
    if (mpz_init_set_str(value, text, 10) != 0)
        fatal_input_changed(digits.data);
    free(text);
    mpz_export(number->words, NULL, LEAST_WORD_FIRST, sizeof *number->words, NATIVE_BYTE_ORDER, 0,
               value);
    mpz_clear(value);
    return true;
}

static void init_from_words(mpz_t value, const struct long_number *number) {
    mpz_init(value);
    mpz_import(value, number->count, LEAST_WORD_FIRST, sizeof *number->words, NATIVE_BYTE_ORDER, 0,
               number->words);
}

char *long_number_text(const struct long_number *number) {
    mpz_t value;
    init_from_words(value, number);
    char *text = mpz_get_str(NULL, 10, value);
    mpz_clear(value);
    return text;
}

uint64_t count_ranks_from(const struct long_number *rank, size_t n) {
    mpz_t first, left;
    init_from_words(first, rank);
    mpz_init(left);
    mpz_fac_ui(left, (unsigned long)n);
    mpz_sub(left, left, first);
    uint64_t count = 0; /* GMP's own integers are longs, which may have only 32 bits */
    if (mpz_sgn(left) > 0 && mpz_sizeinbase(left, 2) > 64)
        count = UINT64_MAX;
    else if (mpz_sgn(left) > 0)
        mpz_export(&count, NULL, LEAST_WORD_FIRST, sizeof count, NATIVE_BYTE_ORDER, 0, left);
    mpz_clears(first, left, NULL);
    return count;
}
