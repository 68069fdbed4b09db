/* The index of two-word lines against a plain reading of its header. */
#include "common/harness.h"

#include "io/lines.h"
#include "io/store.h"
#include "problems/cards/word_pairs.h"

enum { MOST_LINES = 12000, LONGEST_LINE = 40 };

/* Returns the number of lines, or SIZE_MAX if one is untidy. */
static size_t read_plainly(pk_string text, pk_string (*words)[2]) {
    size_t count = 0;
    for (const char *at = text.data; at < end_of(text);) {
        pk_string line = first_line(between(at, end_of(text)));
        at = end_of(line) + 1;
        if (trimmed(line).size == 0)
            continue;
        pk_string first = first_word(line);
        if (first.size == 0 || first.size == line.size)
            return SIZE_MAX;
        pk_string second = first_word(between(end_of(first) + 1, end_of(line)));
        if (second.size == 0 || end_of(second) != end_of(trimmed(line)))
            return SIZE_MAX;
        words[count][0] = first;
        words[count++][1] = second;
    }
    return count;
}

static char *draw_word(uint64_t *seed, char *out, size_t longest) {
    static const char letters[] = {'a', 'z', '\0', '\x1f', '!', '\x0e', '\x89', '\xa0', '\xff'};
    for (size_t left = 1 + draw_below(seed, longest); left > 0; left--)
        *out++ = letters[draw_below(seed, sizeof letters)];
    return out;
}

static pk_string draw_text(uint64_t *seed, char *start, size_t lines, size_t damages) {
    static const char *const ends[] = {"\n", "\r\n", "\r", " \n", "\n\t\n"};
    size_t longest = 1 + draw_below(seed, 16);
    char *out = start;
    for (size_t line = 0; line < lines; line++) {
        out = draw_word(seed, out, longest);
        *out++ = " \t\v\f"[draw_below(seed, 4)];
        out = append_text(draw_word(seed, out, longest), ends[draw_below(seed, COUNT_OF(ends))]);
    }
    for (; damages > 0; damages--)
        start[draw_below(seed, (size_t)(out - start))] = "a \n"[draw_below(seed, 3)];
    return trimmed(between(start, out));
}

static void check_words(const struct word_pairs *pairs, pk_string (*expected)[2], size_t first) {
    static pk_string words[MOST_LINES];
    for (size_t column = 0; column < 2; column++) {
        word_pairs_get(pairs, column, first, pairs->count - first, words);
        for (size_t line = first; line < pairs->count; line++)
            assert_memory_equal(&words[line - first], &expected[line][column], sizeof *words);
    }
}

static void tidy_texts_are_taken_and_no_others(void **state) {
    (void)state;
    static char buffer[MOST_LINES * LONGEST_LINE + STORE_PADDING];
    static pk_string expected[2 * MOST_LINES][2];
    uint64_t seed = 1;
    for (size_t round = 0; round < 6000; round++) {
        size_t lines = 2 + draw_below(&seed, round % 200 ? 20 : MOST_LINES - 9);
        pk_string text = draw_text(&seed, buffer, lines, round % 3);
        size_t count = read_plainly(text, expected);
        for (pk_context *const *context = every_context(); *context; context++) {
            for (size_t claimed = lines - 1; claimed <= lines + 1; claimed++) {
                struct word_pairs pairs;
                assert_int_equal(word_pairs_index(&pairs, *context, text, claimed),
                                 claimed == count);
                if (claimed == count)
                    check_words(&pairs, expected, round % 2 * draw_below(&seed, count));
                word_pairs_free(&pairs);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tidy_texts_are_taken_and_no_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
