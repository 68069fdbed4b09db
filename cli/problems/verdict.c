#include "problems/verdict.h"

#include "io/paths.h"
#include "io/progress.h"
#include "io/report.h"

#include <errno.h>
#include <stdio.h>

static const char FAIL[] = "FAIL ";

static const char *const openings[] = {
    [VERDICT_OK] = "ok ",
    [VERDICT_WRONG_ANSWER] = "wrong answer ",
    [VERDICT_WRONG_FORMAT] = "wrong output format ",
    [VERDICT_FAIL] = FAIL,
};

const struct failure_style checker_failure = {FAIL, VERDICT_FAIL};

static void add_line(void *user, const char *message) {
    struct reason *reason = user;
    size_t length = strlen(reason->text);
    snprintf(reason->text + length, sizeof reason->text - length, "%s%s", length > 0 ? "\n" : "",
             message);
}

void reason_collect(struct reason *reason) {
    reason->text[0] = '\0';
    report_redirect(add_line, reason);
}

/* Written in place, as testlib does: a judge may let us write to this file but not to its folder.
 */
static bool write_report(const char *path, const char *opening, const struct reason *reason) {
    FILE *report = is_standard_stream(path) ? stdout : fopen(path, "w");
    bool ok = report && fprintf(report, "%s%s\n", opening, reason->text) >= 0;
    ok = report && (report == stdout ? fflush(report) : fclose(report)) == 0 && ok;
    return ok || fail("%s: cannot write: %s", show_path(path).text, strerror(errno));
}

enum verdict announce(enum verdict verdict, const struct reason *reason, const char *path) {
    report_redirect(NULL, NULL);
    if (path)
        return write_report(path, openings[verdict], reason) ? verdict : VERDICT_FAIL;
    progress_pause();
    fprintf(stderr, "%s%s\n", openings[verdict], reason->text);
    return verdict;
}
