/* Judges an output, which may hold any bytes at all, against a test, and gives the verdict and its
 * reason in the words of testlib. */
#ifndef PROBLEMS_JUDGE_H
#define PROBLEMS_JUDGE_H

#include "problems/problem.h"

/* Each is also testlib's exit status. */
enum verdict {
    VERDICT_OK = 0,
    VERDICT_WRONG_ANSWER = 1,
    VERDICT_WRONG_FORMAT = 2,
    VERDICT_FAIL = 3
};

#define FAIL_OPENING "FAIL "

/* In bytes: room for any answer with CRLF in UTF-32. Within the statements' limits it stays in
 * memory. */
size_t longest_output(size_t n);

/* For a test that has been solved. Reports the reason for any verdict but VERDICT_OK. */
enum verdict judge_file(const struct test *test, const char *path);

/* The verdict comes first on its line but is known last, so messages are held back here. */
struct reason {
    char text[8192];
};

/* Empties the reason, and collects in it all that is reported from now on. */
void reason_collect(struct reason *reason);

enum report_form { REPORT_TEXT, REPORT_XML };

/* Stops collecting, and writes the verdict and reason to `path`, or for NULL to standard error.
 * Returns the verdict, or VERDICT_FAIL if it could not be written. */
enum verdict announce_verdict(enum verdict verdict, const struct reason *reason, const char *path,
                              enum report_form form);

/* What is wrong with an output. It is kept, and not reported at once, since more may be added to
 * it, and since the judge also tries what the output may have meant. */
struct fault {
    const char *at; /* in the output; may be NULL */
    struct phrase words;
};

/* Sets the fault, and returns false. */
PRINTF_LIKE(3) bool reject(struct fault *fault, const char *at, const char *format, ...);

/* One number of an output, as a problem's `judge` sees it. */
struct entry {
    struct fault *fault;
    const char *at;
    int64_t value;
    size_t place;       /* from 0 */
    uint32_t *claimers; /* for each item, the entry that named it, from 1; or 0 */
};

/* For an answer that is a permutation: fails unless the entry names one of the n items that no
 * earlier entry did. `*item` counts from 0. */
bool claim_item(const struct entry *entry, const char *noun, size_t n, size_t *item);

/* The `name_mistake` of a problem whose answer is a permutation of 1 to n. */
const char *name_mistaken_order(const struct test *test, const uint32_t *numbers);

#endif
