/* For an output validator, which Kattis calls as `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`.
 * The input validator has passed INPUT, so that is trusted. */
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RIGHT = 42, WRONG = 43, JUDGE_ERROR = 3 };

static FILE *input, *jury, *feedback;

static inline void require_of_jury(bool holds, const char *fault) {
    if (holds)
        return;
    fprintf(stderr, "%s\n", fault);
    exit(JUDGE_ERROR);
}

static inline void open_files(int argc, char **argv) {
    require_of_jury(argc >= 4, "usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT");
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/judgemessage.txt", argv[3]);
    input = fopen(argv[1], "r");
    jury = fopen(argv[2], "r");
    feedback = fopen(path, "w");
    require_of_jury(input && jury && feedback, "cannot open a file of the call");
}

__attribute__((format(printf, 1, 2), noreturn)) static inline void reject(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(feedback, format, arguments);
    va_end(arguments);
    fputc('\n', feedback);
    exit(WRONG);
}

static inline bool is_at_end(FILE *file) {
    int byte;
    while (isspace(byte = getc(file)))
        continue;
    return ungetc(byte, file) == EOF;
}

/* False unless the next word is a number of at most nine digits, without a sign or leading zeros.
 */
static inline bool read_number(FILE *file, uint32_t *number) {
    if (is_at_end(file))
        return false;
    *number = 0;
    for (int digits = 0, byte; (byte = getc(file)) != EOF && !isspace(byte); digits++) {
        if (!isdigit(byte) || digits == 9 || (digits > 0 && *number == 0))
            return false;
        *number = 10 * *number + (uint32_t)(byte - '0');
    }
    return true;
}

static inline uint32_t read_trusted_number(FILE *file) {
    uint32_t number = 0;
    require_of_jury(read_number(file, &number), "INPUT or ANSWER lacks a number");
    return number;
}

/* Entry `place` of the output, from 1. */
static inline uint32_t read_entry(uint32_t place) {
    uint32_t number;
    if (is_at_end(stdin))
        reject("the output ends before entry %" PRIu32, place);
    if (!read_number(stdin, &number))
        reject("entry %" PRIu32 " is not a plain number, or is far too large", place);
    return number;
}

/* The same, for an output that is a permutation of 1 to n. */
static inline uint32_t read_unused_entry(uint32_t place, uint32_t n, bool *is_used) {
    uint32_t number = read_entry(place);
    if (number < 1 || number > n)
        reject("entry %" PRIu32 " is %" PRIu32 ", not from 1 to %" PRIu32, place, number, n);
    if (is_used[number])
        reject("entry %" PRIu32 " is %" PRIu32 ", as an earlier one was", place, number);
    is_used[number] = true;
    return number;
}

/* The exit status, once every entry has been found right. */
static inline int conclude(void) {
    if (!is_at_end(stdin))
        reject("the output goes on after the last entry");
    return RIGHT;
}
