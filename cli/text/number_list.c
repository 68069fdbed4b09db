#include "text/number_list.h"

#include "io/chunks.h"
#include "io/report.h"
#include "support/pages.h"
#include "text/decimal.h"
#include "text/number_runs.h"
#include "text/pieces.h"
#include "io/strings.h"
#include "text/whole_number.h"
#include "text/words.h"

#include <inttypes.h>
#include <stdatomic.h>

static const char SEPARATORS[] = WHITE_SPACE ",;";

static bool strip_brackets(const struct input *input, pk_string *text) {
    static const char openers[] = "([{";
    static const char closers[] = ")]}";
    const char *opener = text->size > 0 ? memchr(openers, text->data[0], sizeof openers - 1) : NULL;
    if (!opener)
        return true;
    char closer = closers[opener - openers];
    if (text->size < 2 || text->data[text->size - 1] != closer)
        return fail_at(input, end_of(*text) - 1,
                       "the list opens with '%c' but does not end with '%c'", *opener, closer);
    *text = (pk_string){text->data + 1, text->size - 2};
    return true;
}

/* A quick test that is true wherever "1,,2" or "1, ,2" starts in `text`, and seldom elsewhere.
 * Reads two bytes past the text. */
static bool may_have_empty_entry(pk_string text) {
    uint8_t doubts = 0;
    for (const char *at = text.data; at < end_of(text); at++) {
        bool starts = is_comma(at[0]);
        bool repeats = is_comma(at[1]);
        bool has_gap = !is_digit(at[1]);
        bool has_long_gap = !is_digit(at[2]);
        doubts |=
            (uint8_t)(starts & (repeats | (has_gap & has_long_gap))); /* no branch, to vectorise */
    }
    return doubts;
}

/* "1,,2" has lost a value. Commas before a line's first number or after its last are only a
 * spreadsheet's padding. */
static bool refuse_empty_entries(const struct input *input, pk_string text) {
    const char *previous = NULL; /* the last byte of a number on this line */
    size_t commas = 0;
    for (const char *at = text.data; at < end_of(text); at++) {
        if (is_comma(*at)) {
            commas++;
        } else if (is_line_end(*at)) {
            previous = NULL;
        } else if (!is_space(*at)) {
            if (previous && commas > 1)
                return fail_at(input, at, "expected a number between the separators in %s",
                               quote(between(previous, at + 1)).text);
            previous = at;
            commas = 0;
        }
    }
    return true;
}

static enum decimal_status parse_entry(pk_string word, struct number_style style, uint64_t *value) {
    return style.is_lenient ? parse_whole_number(word, value) : parse_decimal(word, value);
}

/* PK_NONE if the word is no number within the limit. */
static uint32_t parse_slowly(pk_string word, struct number_style style) {
    uint64_t value;
    return parse_entry(word, style, &value) == DECIMAL_OK && value < PK_NONE ? (uint32_t)value
                                                                             : PK_NONE;
}

struct parsing {
    uint32_t *values;
    struct number_style style;
    const struct run_kernel *kernel;
    struct byte_set spaces, separators;
    atomic_bool may_have_empty_entry;
};

/* What the kernel can read with only spaces for separators has no comma to look at. */
static size_t parse_run(void *shared, size_t first, size_t most, pk_string *text) {
    struct parsing *job = shared;
    uint32_t *values = job->values + first;
    size_t count = job->kernel->parse(&job->spaces, text, job->style.base, values, most);
    if (may_have_empty_entry(*text))
        job->may_have_empty_entry = true;
    return count + job->kernel->parse(&job->separators, text, job->style.base, values + count,
                                      most - count);
}

static size_t parse_batch(void *shared, size_t first, const pk_string *words, size_t count) {
    const struct parsing *job = shared;
    const struct number_style style = job->style;
    for (size_t i = 0; i < count; i++) {
        pk_string word = words[i];
        uint32_t value = word.size <= 8 ? parse_up_to_eight(word.data, word.size) : PK_NONE;
        if (value == PK_NONE && (value = parse_slowly(word, style)) == PK_NONE)
            return i;
        job->values[first + i] = value - style.base;
    }
    return count;
}

static bool fail_bad_entry(const struct input *input, pk_string word, struct number_style style) {
    uint64_t value;
    if (parse_entry(word, style, &value) != DECIMAL_NOT_A_NUMBER)
        return fail_at(input, word.data, "%s is too large: no entry can be above %" PRIu32,
                       quote(word).text, PK_MAX_ITEMS);
    fail_at(input, word.data, "expected a whole number, 0 or more, but found %s", quote(word).text);
    /* A lenient list takes 3.0 already, and saving 2.5 as plain digits would only hide a fault. */
    if (!style.is_lenient && is_digit(*word.data) && (has_byte(word, '.') || has_byte(word, 'e')))
        explain("Save the numbers as plain digits (in NumPy, fmt=\"%%d\"; in R, as.integer).");
    return false;
}

bool fail_bad_number(const struct input *input, pk_string word) {
    return fail_bad_entry(input, word, (struct number_style){0});
}

static bool parse_words(struct word_scan *scan, const struct input *input,
                        struct number_style style, struct number_list *list) {
    struct parsing job = {
        .values = pk_pages_new(scan->count, sizeof *list->values),
        .style = style,
        .kernel = run_kernel_for(scan->context),
        .spaces = byte_set_of(WHITE_SPACE),
        .separators = scan->separators,
    };
    if (!job.values)
        return fail_no_memory();
    scan->take_run = parse_run;
    struct word rejected;
    bool are_numbers = word_scan_run(scan, parse_batch, &job, &rejected);
    if ((job.may_have_empty_entry && !refuse_empty_entries(input, list->text)) ||
        (!are_numbers && !fail_bad_entry(input, rejected.text, style))) {
        pk_pages_free(job.values);
        return false;
    }
    list->values = job.values;
    list->count = scan->count;
    return true;
}

bool read_number_list(const pk_context *context, const struct input *input, pk_string text,
                      struct number_style style, struct number_list *list) {
    *list = (struct number_list){.text = trimmed(text)};
    if (!strip_brackets(input, &list->text))
        return false;
    struct word_scan scan;
    bool ok = word_scan_begin(&scan, context, list->text, SEPARATORS) &&
              parse_words(&scan, input, style, list);
    word_scan_free(&scan);
    return ok;
}

pk_string number_list_entry(const struct number_list *list, size_t index) {
    return nth_word(list->text, SEPARATORS, index);
}

bool shares_line(const struct number_list *list, size_t index) {
    return index + 1 < list->count && is_one_line(between(number_list_entry(list, index).data,
                                                          number_list_entry(list, index + 1).data));
}

bool has_lone_count(const struct number_list *list) {
    return list->count >= 2 && list->values[0] == list->count - 1 && !shares_line(list, 0);
}

void warn_of_lone_count(const struct input *input, const struct number_list *list) {
    pk_string first = number_list_entry(list, 0);
    warn_at(input, first.data,
            "%s equals the count of the numbers after it, but is read as an entry",
            quote(first).text);
    explain("This input takes no count. If that line is one, remove it.");
}

struct formatting {
    const struct run_kernel *kernel;
    const uint32_t *values;
    size_t count;
    uint32_t base;
    char separator;
};

enum { NUMBERS_PER_CHUNK = CHUNK_BUFFER / (LONGEST_DECIMAL + 1) };

static void format_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct formatting list = *(const struct formatting *)shared;
    size_t end = min_size((index + 1) * NUMBERS_PER_CHUNK, list.count);
    size_t begin = index * NUMBERS_PER_CHUNK;
    char *out = list.kernel->format(chunk->next, list.values + begin, end - begin, list.base,
                                    list.separator);
    if (end == list.count)
        out[-1] = '\n';
    chunk->next = out;
}

void write_number_list(const pk_context *context, struct output *output, const uint32_t *values,
                       size_t count, uint32_t base, char separator) {
    struct formatting list = {run_kernel_for(context), values, count, base, separator};
    size_t chunks = divide_up(count, NUMBERS_PER_CHUNK);
    output_chunks(output, threads_for(context, chunks), chunks, format_chunk, &list);
}
