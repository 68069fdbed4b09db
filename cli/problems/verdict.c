#include "problems/verdict.h"

#include "io/destination.h"
#include "io/progress.h"
#include "io/report.h"
#include "io/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *opening, *outcome; /* as text, and in XML */
} words[] = {
    [VERDICT_OK] = {"ok ", "accepted"},
    [VERDICT_WRONG_ANSWER] = {"wrong answer ", "wrong-answer"},
    [VERDICT_WRONG_FORMAT] = {"wrong output format ", "presentation-error"},
    [VERDICT_FAIL] = {FAIL_OPENING, "fail"},
};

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

static void print_text(FILE *file, enum verdict verdict, const struct reason *reason) {
    fprintf(file, "%s%s\n", words[verdict].opening, reason->text);
}

/* Messages have no control characters, but a long one may have been cut within a character. */
static void print_xml_characters(FILE *file, const char *text) {
    while (*text) {
        uint32_t code = 0;
        size_t size = decode_utf8(string_of(text), &code);
        if (size == 0 || code == 0xfffe || code == 0xffff)
            code = '?';
        if (code > '~' || strchr("&<>", (int)code))
            fprintf(file, "&#%" PRIu32 ";", code);
        else
            fputc((int)code, file);
        text += size == 0 ? 1 : size;
    }
}

/* The declaration is testlib's, and holds since all that follows it is ASCII. */
static void print_xml(FILE *file, enum verdict verdict, const struct reason *reason) {
    fprintf(file, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
            words[verdict].outcome);
    print_xml_characters(file, reason->text);
    fputs("</result>\n", file);
}

static FILE *open_report(const char *path) {
    int file = open_in_place(path);
    return file < 0 ? NULL : fdopen(file, "w");
}

/* Written in place, as testlib does: a judge may let us write to this file but not to its folder.
 */
static bool write_report(const char *path, enum report_form form, enum verdict verdict,
                         const struct reason *reason) {
    FILE *file = open_report(path);
    if (!file)
        return false;
    (form == REPORT_XML ? print_xml : print_text)(file, verdict, reason);
    bool ok = fflush(file) == 0 && !ferror(file);
    return fclose(file) == 0 && ok;
}

enum verdict announce(enum verdict verdict, const struct reason *reason, const char *path,
                      enum report_form form) {
    report_redirect(NULL, NULL);
    progress_pause();
    if (!path)
        print_text(stderr, verdict, reason);
    if (!path || write_report(path, form, verdict, reason))
        return verdict;
    fail("%s: cannot write: %s", show_path(path).text, strerror(errno));
    return VERDICT_FAIL;
}
