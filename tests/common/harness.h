/* What every unit test needs: cmocka, seeded input, and a context for each way of running. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "permkit.h"
#include "support/bits.h"

/* The program has a fail() of its own. */
#undef fail
#undef fail_msg
#define fail_msg(format, ...) (fprintf(stderr, format "\n", __VA_ARGS__), _fail(__FILE__, __LINE__))

#define assert_ok(status) assert_int_equal(status, PK_OK)

/* For a long case that has no use of threads which another lacks. */
#ifdef PK_THREAD_SANITIZED
#define skip_under_thread_sanitizer() skip()
#else
#define skip_under_thread_sanitizer() ((void)0)
#endif

void assert_numbers_equal(const uint32_t *actual, const uint32_t *expected, size_t n);

/* Zeroed, of exactly this size so that the sanitizers see an overrun, and never NULL. */
void *new_array(size_t count, size_t element_size);
uint32_t *new_numbers(size_t n);

/* A generator that shares nothing with the library's. Any value is a good seed. */
uint32_t draw_below(uint64_t *seed, size_t bound);
void fill_identity(uint32_t *perm, size_t n);
void fill_shuffled(uint64_t *seed, uint32_t *perm, size_t n);

/* Steps to the next permutation in lexicographic order; false after the last. */
bool next_permutation(uint32_t *perm, size_t n);

/* Each instruction set that this machine has, on one thread and on three; ends in NULL. */
pk_context *const *every_context(void);

#endif
