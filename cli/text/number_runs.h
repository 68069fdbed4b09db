/* Reads and writes runs of numbers, many at a time. Short, plain ones are the quickest. */
#ifndef TEXT_NUMBER_RUNS_H
#define TEXT_NUMBER_RUNS_H

#include "text/scan.h"

/* Writes each value plus `base`, which is 0 or 1, or NA for PK_NONE, and a separator after
 * each. Returns the end. May write to LONGEST_DECIMAL + 1 bytes for each value. */
char *format_decimals(char *out, const uint32_t *values, size_t count, uint32_t base,
                      char separator);

/* One implementation for each instruction set. */
struct run_kernel {
    /* Reads words of one to eight digits, less `base`, from the front of `*text`, and moves it past
     * them. Returns their number. It may stop before any word, and write junk up to `room`. */
    size_t (*parse)(const struct byte_set *separators, pk_string *text, uint32_t base,
                    uint32_t *values, size_t room);
    /* As format_decimals(), which is the portable one. */
    char *(*format)(char *out, const uint32_t *values, size_t count, uint32_t base, char separator);
};

extern const struct run_kernel run_kernel_avx2, run_kernel_vbmi2;

const struct run_kernel *run_kernel_for(const pk_context *context);

/* A number below this fits a word together with its separator. */
enum { SHORT_NUMBER_BOUND = 10000000 };

#endif
