/* A checker's verdict and its reason, in the words of testlib. */
#ifndef PROBLEMS_VERDICT_H
#define PROBLEMS_VERDICT_H

/* Each is also testlib's exit status. */
enum verdict {
    VERDICT_OK = 0,
    VERDICT_WRONG_ANSWER = 1,
    VERDICT_WRONG_FORMAT = 2,
    VERDICT_FAIL = 3
};

#define FAIL_OPENING "FAIL "

/* The verdict comes first on its line but is known last, so messages are held back here. */
struct reason {
    char text[8192];
};

/* Empties the reason, and collects in it all that is reported from now on. */
void reason_collect(struct reason *reason);

enum report_form { REPORT_TEXT, REPORT_XML };

/* Stops collecting, and writes the verdict and reason to `path`, or for NULL to standard error.
 * Returns the verdict, or VERDICT_FAIL if it could not be written. */
enum verdict announce(enum verdict verdict, const struct reason *reason, const char *path,
                      enum report_form form);

#endif
