/* Judges an output, and announces the verdict. Faults are looked for in the order of a testlib
 * checker: first n integers must be there, then they must be right, and then nothing may follow
 * them. */
#include "problems/judge.h"

#include "io/progress.h"
#include "io/utf8.h"
#include "support/bits.h"
#include "support/pages.h"
#include "text/decimal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

size_t longest_output(size_t n) {
    enum { BYTES_PER_NUMBER = 32, LONGEST_STATED_ANSWER = 500000 };
    return BYTES_PER_NUMBER * max_size(n, LONGEST_STATED_ANSWER);
}

bool reject(struct fault *fault, const char *at, const char *format, ...) {
    fault->at = at;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->words.text, sizeof fault->words.text, format, arguments);
    va_end(arguments);
    return false;
}

static bool reject_as_too_long(struct fault *fault, size_t n) {
    return reject(fault, NULL, "more than %zu bytes, which is too long for %s", longest_output(n),
                  counted(n, "number").text);
}

static void report_fault(const struct input *input, const struct fault *fault) {
    fail_at(input, fault->at, "%s", fault->words.text);
}

/* Empty at the end of the text. */
static pk_string take_word(pk_string *rest) {
    const char *at = rest->data;
    while (at < end_of(*rest) && is_space(*at))
        at++;
    pk_string word = first_word(between(at, end_of(*rest)));
    *rest = between(end_of(word), end_of(*rest));
    return word;
}

/* Returns NULL, or what the word should have been. Each integer has one spelling, as in testlib. */
static const char *parse_integer(pk_string word, int64_t *value) {
    bool is_negative = starts_with(word, string_of("-"));
    pk_string digits = between(word.data + is_negative, end_of(word));
    uint64_t magnitude;
    if (parse_decimal(digits, &magnitude) == DECIMAL_NOT_A_NUMBER)
        return "an integer";
    if (*digits.data == '0' && word.size > 1)
        return digits.size > 1 ? "an integer without leading zeros" : "zero without a sign";
    if (magnitude > (uint64_t)INT64_MAX + is_negative)
        return "an integer that fits 64 bits";
    *value = is_negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return NULL;
}

/* Leaves in `*rest` what follows them. */
static bool require_integers(const struct input *input, size_t n, pk_string *rest,
                             struct fault *fault) {
    for (size_t count = 0; count < n; count++) {
        const char *last_end = count > 0 ? rest->data : NULL;
        pk_string word = take_word(rest);
        if (word.size == 0 && input->is_partial)
            return reject_as_too_long(fault, n);
        if (word.size == 0)
            return reject(fault, last_end, "expected %s, but found %zu", counted(n, "number").text,
                          count);
        const char *expected = parse_integer(word, &(int64_t){0});
        if (expected)
            return reject(fault, word.data, "expected %s, but found %s", expected,
                          quote(word).text);
    }
    return true;
}

static bool require_end(const struct input *input, size_t n, pk_string rest, struct fault *fault) {
    pk_string word = take_word(&rest);
    if (word.size == 0)
        return !input->is_partial || reject_as_too_long(fault, n);
    return reject(fault, word.data, "expected the end after %s, but found %s",
                  counted(n, "number").text, quote(word).text);
}

bool claim_item(const struct entry *entry, const char *noun, size_t n, size_t *item) {
    if (entry->value < 1 || (uint64_t)entry->value > n)
        return reject(entry->fault, entry->at,
                      "entry %zu is %" PRId64 ", but the %ss are numbered 1 to %zu",
                      entry->place + 1, entry->value, noun, n);
    *item = (size_t)entry->value - 1;
    if (entry->claimers[*item])
        return reject(entry->fault, entry->at,
                      "entry %zu names %s %zu, as entry %" PRIu32 " already did", entry->place + 1,
                      noun, *item + 1, entry->claimers[*item]);
    entry->claimers[*item] = (uint32_t)entry->place + 1;
    return true;
}

static bool are_entries_right(const struct test *test, pk_string text, uint32_t *claimers,
                              struct fault *fault) {
    for (size_t place = 0; place < test->n; place++) {
        pk_string word = take_word(&text);
        struct entry entry = {fault, word.data, .place = place, .claimers = claimers};
        parse_integer(word, &entry.value);
        if (!test->problem->judge(test, &entry))
            return false;
    }
    return true;
}

/* Sets `*fault` for a wrong answer or format. */
static enum verdict find_fault(const struct test *test, const struct input *input,
                               struct fault *fault) {
    size_t n = test->n;
    pk_string rest = input->text;
    if (!require_integers(input, n, &rest, fault))
        return VERDICT_WRONG_FORMAT;
    uint32_t *claimers = pk_pages_new(n, sizeof *claimers);
    if (!claimers) {
        fail_no_memory();
        return VERDICT_FAIL;
    }
    bool is_right = are_entries_right(test, input->text, claimers, fault);
    pk_pages_free(claimers);
    if (!is_right)
        return VERDICT_WRONG_ANSWER;
    return require_end(input, n, rest, fault) ? VERDICT_OK : VERDICT_WRONG_FORMAT;
}

/* ---- Known mistakes. Without memory none is named, since the verdict stands all the same. ---- */

/* Whether a permutation of 0 to n - 1 is a right answer. */
static bool is_right_order(const struct test *test, const uint32_t *order) {
    struct fault fault;
    struct entry entry = {&fault, .claimers = pk_pages_new(test->n, sizeof *entry.claimers)};
    bool is_right = entry.claimers != NULL;
    for (; is_right && entry.place < test->n; entry.place++) {
        entry.value = (int64_t)order[entry.place] + 1;
        is_right = test->problem->judge(test, &entry);
    }
    pk_pages_free(entry.claimers);
    return is_right;
}

const char *name_mistaken_order(const struct test *test, const uint32_t *numbers) {
    uint32_t *order = pk_pages_new(test->n, sizeof *order);
    if (!order)
        return NULL;
    uint32_t base = 1;
    for (size_t i = 0; i < test->n; i++)
        base = numbers[i] == 0 ? 0 : base;
    for (size_t i = 0; i < test->n; i++)
        order[i] = numbers[i] - base;
    const char *mistake = NULL;
    if (base == 0 && is_right_order(test, order))
        mistake = "the answer counted from 0";
    else if (pk_invert(NULL, order, test->n, order) == PK_OK && is_right_order(test, order))
        mistake =
            base == 0 ? "the inverse of the answer, counted from 0" : "the inverse of the answer";
    pk_pages_free(order);
    return mistake;
}

/* Reading may have stopped after a word too many, and then what was read must do. */
static bool is_input_again(const struct test *test, const struct input *input) {
    pk_string output = input->text, original = test->text;
    for (size_t count = 0;; count++) {
        pk_string word = take_word(&output), expected = take_word(&original);
        if (input->is_partial && output.size == 0)
            return count > test->n && starts_with(expected, word);
        if (word.size == 0 || !strings_equal(word, expected))
            return word.size == 0 && expected.size == 0;
    }
}

/* Fails unless the text is just n numbers, each 0 to n. */
static bool parse_small_numbers(pk_string text, size_t n, uint32_t *numbers) {
    for (size_t i = 0; i < n; i++) {
        int64_t value;
        if (parse_integer(take_word(&text), &value) || value < 0 || (uint64_t)value > n)
            return false;
        numbers[i] = (uint32_t)value;
    }
    return take_word(&text).size == 0;
}

static const char *name_mistake(const struct test *test, const struct input *input,
                                enum verdict verdict) {
    if (is_input_again(test, input))
        return "the input again";
    if (verdict != VERDICT_WRONG_ANSWER)
        return NULL;
    uint32_t *numbers = pk_pages_new(test->n, sizeof *numbers);
    const char *mistake = numbers && parse_small_numbers(input->text, test->n, numbers)
                              ? test->problem->name_mistake(test, numbers)
                              : NULL;
    pk_pages_free(numbers);
    return mistake;
}

/* ---- From a file to a verdict ---- */

static enum verdict judge_text(const struct test *test, const struct input *input) {
    progress_stage("judging");
    struct fault fault = {0};
    enum verdict verdict = find_fault(test, input, &fault);
    if (verdict == VERDICT_OK || verdict == VERDICT_FAIL)
        return verdict;
    const char *mistake = name_mistake(test, input, verdict);
    if (mistake)
        phrase_add(&fault.words, "; the output is %s", mistake);
    report_fault(input, &fault);
    return verdict;
}

/* The first bytes of every compression and byte order mark include one that is not. */
static bool is_plain_byte(char byte) {
    return is_space(byte) || (byte >= ' ' && byte <= '~');
}

static bool starts_plainly(pk_string bytes) {
    enum { LONGEST_MARK = 8 };
    for (size_t i = 0; i < min_size(bytes.size, LONGEST_MARK); i++)
        if (!is_plain_byte(bytes.data[i]))
            return false;
    return true;
}

/* Decoding is kept apart from reading, since damaged gzip is the output's fault while a failing
 * disk is not. */
static enum verdict judge_bytes(const struct test *test, const struct input *raw) {
    if (starts_plainly(raw->text))
        return judge_text(test, raw);
    if (raw->is_partial) {
        struct fault fault;
        reject_as_too_long(&fault, test->n);
        report_fault(raw, &fault);
        return VERDICT_WRONG_FORMAT;
    }
    struct input decoded;
    if (!input_open_decoded(&decoded, raw, longest_output(test->n)))
        return report_last_subject() == &decoded ? VERDICT_WRONG_FORMAT : VERDICT_FAIL;
    enum verdict verdict = judge_text(test, &decoded);
    return input_close(&decoded) ? verdict : VERDICT_FAIL;
}

struct word_count {
    size_t allowed, ended;
    bool is_within_word, is_encoded;
};

/* One word too many settles the verdict, so a solution that prints for ever is not waited for. */
static bool has_word_too_many(void *user, pk_string piece) {
    struct word_count *count = user;
    for (size_t i = 0; i < piece.size && !count->is_encoded; i++) {
        count->is_encoded = !is_plain_byte(piece.data[i]);
        count->ended += count->is_within_word && is_space(piece.data[i]);
        count->is_within_word = !is_space(piece.data[i]);
    }
    return count->ended > count->allowed;
}

static bool is_missing(const char *path) {
    return !is_standard_stream(path) && examine_path(path, &(struct file_state){0}) == ENOENT;
}

enum verdict judge_file(const struct test *test, const char *path) {
    struct input raw;
    struct word_count count = {.allowed = test->n};
    struct input_bounds bounds = {longest_output(test->n), has_word_too_many, &count};
    if (!input_open_start(&raw, path, bounds))
        return is_missing(path) ? VERDICT_WRONG_FORMAT : VERDICT_FAIL;
    enum verdict verdict = judge_bytes(test, &raw);
    return input_close(&raw) ? verdict : VERDICT_FAIL;
}

/* ---- Announcing the verdict ---- */

static const struct {
    const char *opening, *outcome; /* as text, and in XML */
} verdict_names[] = {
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
    fprintf(file, "%s%s\n", verdict_names[verdict].opening, reason->text);
}

/* Messages have no control characters, but a long one may have been cut within a character. */
static void print_xml_characters(FILE *file, const char *text) {
    while (*text) {
        uint32_t code = 0;
        size_t size = decode_utf8(string_of(text), &code);
        if (size == 0 || code == 0xfffe || code == 0xffff)
            code = '?';
        if (code > '~' || is_one_of((char)code, "&<>"))
            fprintf(file, "&#%" PRIu32 ";", code);
        else
            fputc((int)code, file);
        text += size == 0 ? 1 : size;
    }
}

/* The declaration is testlib's, and holds since all that follows it is ASCII. */
static void print_xml(FILE *file, enum verdict verdict, const struct reason *reason) {
    fprintf(file, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
            verdict_names[verdict].outcome);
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

enum verdict announce_verdict(enum verdict verdict, const struct reason *reason, const char *path,
                              enum report_form form) {
    report_redirect(NULL, NULL);
    progress_pause();
    if (!path)
        print_to_stderr("%s%s\n", verdict_names[verdict].opening, reason->text);
    if (!path || write_report(path, form, verdict, reason))
        return verdict;
    fail("%s: cannot write: %s", show_path(path).text, strerror(errno));
    return VERDICT_FAIL;
}
