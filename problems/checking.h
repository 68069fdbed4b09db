/* What every checker shares. It compiles as C99 or C++, and is called as testlib's checkers are:
 *
 *     checker INPUT OUTPUT ANSWER [REPORT [-appes]]
 *
 * The status is 0 for a right answer, 1 for a wrong one, 2 for a wrong format, and 3 if INPUT,
 * ANSWER or the call is at fault. With EJUDGE defined, the statuses are ejudge's. With KATTIS
 * defined, they are Kattis's, and the call is `checker INPUT ANSWER FEEDBACK_DIR < OUTPUT`. */
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each problem supplies these two. The first returns how many numbers an answer has. The second
 * stops with WRONG_ANSWER unless entries 1 to n are right. */
static int read_test(FILE *input);
static void judge(const long long *entries, int n);

#ifdef __GNUC__
#define STOPS_WITH_FORMAT __attribute__((format(printf, 2, 3), noreturn))
#else
#define STOPS_WITH_FORMAT
#endif

/* ---- Verdicts ---- */

enum verdict { RIGHT, WRONG_ANSWER, WRONG_FORMAT, FAILURE };

#if defined KATTIS
static const int statuses[] = {42, 43, 43, 3};
#elif defined EJUDGE
static const int statuses[] = {0, 5, 4, 6};
#else
static const int statuses[] = {0, 1, 2, 3};
#endif

static const char *report_path; /* NULL for standard error */
static bool wants_xml;
static const char *jury_file; /* "INPUT: " or "ANSWER: " while a fault is the jury's */

static void print_xml(FILE *report, enum verdict verdict, const char *reason) {
    static const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error",
                                           "fail"};
    fprintf(report, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
            outcomes[verdict]);
    for (; *reason; reason++)
        fputc(*reason >= ' ' && *reason <= '~' && !strchr("&<>", *reason) ? *reason : '?', report);
    fputs("</result>\n", report);
}

static bool announce(enum verdict verdict, const char *reason) {
    static const char *const openings[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    FILE *report = report_path ? fopen(report_path, "w") : stderr;
    if (!report)
        return false;
    if (wants_xml)
        print_xml(report, verdict, reason);
    else
        fprintf(report, "%s %s\n", openings[verdict], reason);
    return !report_path || fclose(report) == 0;
}

STOPS_WITH_FORMAT static void stop(enum verdict verdict, const char *format, ...) {
    char reason[256];
    int length = snprintf(reason, sizeof reason, "%s", jury_file ? jury_file : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason + length, sizeof reason - (size_t)length, format, arguments);
    va_end(arguments);
    if (jury_file)
        verdict = FAILURE;
    if (!announce(verdict, reason)) {
        fprintf(stderr, "FAIL cannot write %s\n", report_path);
        verdict = FAILURE;
    }
    exit(statuses[verdict]);
}

static void *new_array(int count, size_t size) {
    void *array = calloc((size_t)count, size);
    if (!array)
        stop(FAILURE, "out of memory");
    return array;
}

/* ---- Reading ---- */

/* Windows editors start a file with a byte order mark. */
static FILE *past_mark(FILE *file) {
    if (!file)
        stop(WRONG_FORMAT, "cannot open the file");
    int first = getc(file);
    if (first != 0xef)
        ungetc(first, file);
    else if (getc(file) != 0xbb || getc(file) != 0xbf)
        stop(WRONG_FORMAT, "the file does not start with a number");
    return file;
}

static bool is_at_end(FILE *file) {
    int byte;
    while (isspace(byte = getc(file)))
        continue;
    if (ferror(file))
        stop(FAILURE, "cannot read the file");
    return ungetc(byte, file) == EOF;
}

/* False if there is no next word, or it has a NUL, or it does not fit. */
static bool read_word(FILE *file, char *word, size_t room) {
    size_t length = 0;
    if (is_at_end(file))
        return false;
    for (int byte; (byte = getc(file)) != EOF && !isspace(byte);) {
        if (byte == '\0' || length + 1 == room)
            return false;
        word[length++] = (char)byte;
    }
    word[length] = '\0';
    return true;
}

/* As in testlib, an integer fits 64 bits and has one spelling, so +1, 01 and -0 are none. */
static bool read_integer(FILE *file, long long *integer) {
    char word[32];
    char spelling[sizeof word];
    if (!read_word(file, word, sizeof word))
        return false;
    *integer = strtoll(word, NULL, 10);
    snprintf(spelling, sizeof spelling, "%lld", *integer);
    return strcmp(word, spelling) == 0;
}

static int read_in_range(FILE *input, int least, int most) {
    long long number;
    if (!read_integer(input, &number) || number < least || number > most)
        stop(FAILURE, "expected a number from %d to %d", least, most);
    return (int)number;
}

/* ---- Judging ---- */

/* For an answer that is a permutation. Not static, so that a checker may leave it unused. */
void require_permutation(const long long *entries, int n) {
    bool *is_used = (bool *)new_array(n + 1, sizeof *is_used);
    for (int place = 1; place <= n; place++) {
        long long entry = entries[place];
        if (entry < 1 || entry > n)
            stop(WRONG_ANSWER, "entry %d is %lld, not from 1 to %d", place, entry, n);
        if (is_used[entry])
            stop(WRONG_ANSWER, "entry %d is %lld, as an earlier one was", place, entry);
        is_used[entry] = true;
    }
    free(is_used);
}

/* In testlib's order: n integers must be there, they must be right, and nothing may follow. */
static void judge_file(FILE *file, int n) {
    long long *entries = (long long *)new_array(n + 1, sizeof *entries);
    for (int place = 1; place <= n; place++) {
        if (is_at_end(file))
            stop(WRONG_FORMAT, "the file ends before entry %d of %d", place, n);
        if (!read_integer(file, &entries[place]))
            stop(WRONG_FORMAT, "entry %d is not a plain integer", place);
    }
    judge(entries, n);
    if (!is_at_end(file))
        stop(WRONG_FORMAT, "the file goes on after entry %d, which should be the last", n);
    free(entries);
}

/* ---- The call ---- */

/* NULL is standard input. */
struct paths {
    const char *input, *output, *answer;
};

#ifdef KATTIS
static struct paths read_call(int argc, char **argv) {
    static char path[FILENAME_MAX];
    if (argc < 4)
        stop(FAILURE, "usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT");
    snprintf(path, sizeof path, "%s/judgemessage.txt", argv[3]);
    report_path = path;
    struct paths paths = {argv[1], NULL, argv[2]};
    return paths;
}
#elif defined EJUDGE
static struct paths read_call(int argc, char **argv) {
    if (argc < 4) /* what ejudge adds after ANSWER is no REPORT */
        stop(FAILURE, "usage: checker INPUT OUTPUT ANSWER");
    struct paths paths = {argv[1], argv[2], argv[3]};
    return paths;
}
#else
static struct paths read_call(int argc, char **argv) {
    int count = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--testset") == 0 || strcmp(argv[i], "--group") == 0)
            i++; /* Polygon passes these, each with a value */
        else
            argv[count++] = argv[i];
    }
    bool ends_in_appes = count == 5 && (!strcmp(argv[4], "-appes") || !strcmp(argv[4], "-APPES"));
    if (count != 3 && count != 4 && !ends_in_appes)
        stop(FAILURE, "usage: checker INPUT OUTPUT ANSWER [REPORT [-appes]]");
    report_path = count > 3 ? argv[3] : NULL;
    wants_xml = ends_in_appes;
    struct paths paths = {argv[0], argv[1], argv[2]};
    return paths;
}
#endif

/* ANSWER goes first: a test with a faulty one must not count against anybody. */
int main(int argc, char **argv) {
    struct paths paths = read_call(argc, argv);
    jury_file = "INPUT: ";
    FILE *input = past_mark(fopen(paths.input, "rb"));
    int n = read_test(input);
    if (!is_at_end(input))
        stop(FAILURE, "the file goes on after the test");
    jury_file = "ANSWER: ";
    judge_file(past_mark(fopen(paths.answer, "rb")), n);
    jury_file = NULL;
    judge_file(past_mark(paths.output ? fopen(paths.output, "rb") : stdin), n);
    stop(RIGHT, "%d number%s", n, n == 1 ? "" : "s");
}
