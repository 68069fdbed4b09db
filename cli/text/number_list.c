#include "text/number_list.h"

#include "io/lines.h"
#include "support/pages.h"
#include "text/number_runs.h"
#include "text/pieces.h"
#include "text/words.h"

#include <inttypes.h>
#include <stdatomic.h>

static const char SEPARATORS[] = WHITE_SPACE COMMAS;

/* The bracket that would close a text; 0 if it opens with none. */
static char closing_bracket(pk_string text) {
    switch (text.size > 0 ? *text.data : 0) {
    case '(':
        return ')';
    case '[':
        return ']';
    case '{':
        return '}';
    default:
        return 0;
    }
}

pk_string without_brackets(pk_string text) {
    char closer = closing_bracket(text);
    return closer && end_of(text)[-1] == closer ? between(text.data + 1, end_of(text) - 1) : text;
}

static bool is_separator(char byte) {
    return is_space(byte) || is_comma(byte);
}

pk_string entries_of(pk_string list) {
    const char *first = list.data;
    while (first < end_of(list) && is_separator(*first))
        first++;
    return between(first, end_of(list));
}

pk_string take_entry(pk_string *entries) {
    const char *end = end_of(*entries);
    const char *at = entries->data;
    while (at < end && !is_separator(*at))
        at++;
    const pk_string entry = between(entries->data, at);

    const char *last_comma = NULL;
    size_t commas = 0;
    bool is_padding = false;
    for (; at < end && is_separator(*at); at++) {
        last_comma = is_comma(*at) ? at : last_comma;
        commas += is_comma(*at);
        is_padding |= is_line_end(*at);
    }
    bool has_lost_value = commas > 1 && !is_padding && at < end;
    *entries = between(has_lost_value ? last_comma : at, end);
    return entry;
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

static bool refuse_empty_entries(const struct input *input, pk_string list) {
    pk_string previous = {0};
    for (pk_string rest = entries_of(list); rest.size > 0;) {
        pk_string entry = take_entry(&rest);
        if (entry.size == 0)
            return fail_at(input, rest.data, "expected a number between the separators in %s",
                           quote(between(end_of(previous) - 1, rest.data + 1)).text);
        previous = entry;
    }
    return true;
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
        uint32_t value = entry_value(words[i], style.is_lenient);
        if (value == PK_NONE)
            return i;
        job->values[first + i] = value - style.base;
    }
    return count;
}

bool fail_bad_number(const struct input *input, pk_string word, bool is_lenient) {
    uint64_t value;
    if (parse_entry(word, is_lenient, &value) != DECIMAL_NOT_A_NUMBER)
        return fail_at(input, word.data, "%s is too large: no entry can be above %" PRIu32,
                       quote(word).text, PK_MAX_ITEMS);
    fail_at(input, word.data, "expected a whole number, 0 or more, but found %s", quote(word).text);
    /* A lenient list takes 3.0 already, and saving 2.5 as plain digits would only hide a fault. */
    if (!is_lenient && is_digit(*word.data) && (has_byte(word, '.') || has_byte(word, 'e')))
        explain("Save the numbers as plain digits (in NumPy, fmt=\"%%d\"; in R, as.integer).");
    return false;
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
    pk_string rejected;
    bool are_numbers = word_scan_run(scan, parse_batch, &job, &rejected);
    if ((job.may_have_empty_entry && !refuse_empty_entries(input, list->text)) ||
        (!are_numbers && !fail_bad_number(input, rejected, style.is_lenient))) {
        pk_pages_free(job.values);
        return false;
    }
    list->values = job.values;
    list->count = scan->count;
    return true;
}

bool read_number_list(const pk_context *context, const struct input *input, pk_string text,
                      struct number_style style, struct number_list *list) {
    text = trimmed(text);
    *list = (struct number_list){.text = without_brackets(text)};
    if (closing_bracket(text) && list->text.size == text.size)
        return fail_at(input, end_of(text) - 1,
                       "the list opens with '%c' but does not end with '%c'", *text.data,
                       closing_bracket(text));
    struct word_scan scan;
    bool ok = word_scan_begin(&scan, context, list->text, SEPARATORS) &&
              parse_words(&scan, input, style, list);
    word_scan_free(&scan);
    return ok;
}

/* The usual line: digits and spaces, with at most one other separator straight after a number. How
 * long a number is cannot be predicted, so with only spaces the loop does not branch on it. */
PK_INLINE bool read_plain_list(pk_string line, uint32_t base, uint32_t *values, size_t *n) {
    uint64_t value = 0, all_bits = 0;
    size_t count = 0, in_number = 0;
    for (const char *at = line.data; at < end_of(line); at++) {
        uint64_t digit = (uint8_t)*at - (uint64_t)'0';
        size_t is_in_number = digit <= 9;
        size_t is_plain = is_in_number + (*at == ' ');
        if (__builtin_expect(!is_plain, 0) && !(in_number && is_separator(*at)))
            return false;
        count += in_number > is_in_number;
        in_number = is_in_number;
        value = (10 * value + digit) & -(uint64_t)in_number;
        values[count] = (uint32_t)value - base;
        all_bits |= value;
    }
    *n = count + in_number;
    return all_bits <= INT32_MAX;
}

static bool read_entries(pk_string line, uint32_t base, uint32_t *values, size_t *n) {
    *n = 0;
    for (pk_string rest = entries_of(line); rest.size > 0;) {
        pk_string entry = take_entry(&rest);
        uint32_t value = entry.size > 0 ? entry_value(entry, true) : PK_NONE;
        if (value == PK_NONE)
            return false;
        values[(*n)++] = value - base;
    }
    return true;
}

bool read_short_list(pk_string *line, uint32_t base, uint32_t *values, size_t *n) {
    if (read_plain_list(*line, base, values, n))
        return true;
    pk_string inside = without_brackets(*line);
    if (!read_plain_list(inside, base, values, n) && !read_entries(inside, base, values, n))
        return false;
    *line = inside;
    return true;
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
    output_chunks(context, output, chunks, format_chunk, &list);
}
