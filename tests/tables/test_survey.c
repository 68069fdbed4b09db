/* best_delimiter() passes over some delimiters, and must pick as if it had tried them all. */
#include "common/harness.h"

#include "tables/guess/survey.h"

#include <stdlib.h>

enum { RUNS = 4, MOST_LINES = 600, LONG_FIELD = 270000, ROOM = 4 << 20 };

static char by_trying_all(struct dialect dialect, pk_string text, bool has_header) {
    char best = NO_DELIMITER;
    enum fit best_fit = FIT_NONE;
    for (const char *delimiter = USUAL_DELIMITERS; *delimiter; delimiter++) {
        enum fit fit = fit_of(&(struct budget){0}, split_at(dialect, *delimiter), text, has_header);
        if (fits_better(*delimiter, fit, best_fit)) {
            best = *delimiter;
            best_fit = fit;
        }
    }
    return best;
}

/* Equal lines: a few, or more than a sample holds. The first may be longer than a sample. */
static char *add_run(uint64_t *seed, char *out) {
    static const char *const lines[] = {"a",    "a",   "",    "\"a", "a\",b", "---",  "a,b",
                                        "a\tb", "a;b", "a|b", "a b", ",",     "a,b c"};
    const char *line = lines[draw_below(seed, COUNT_OF(lines))];
    if (draw_below(seed, 16) == 0)
        out = (char *)memset(out, 'x', LONG_FIELD) + LONG_FIELD;
    for (size_t left = draw_below(seed, 4) ? 1 + draw_below(seed, 3) : MOST_LINES; left > 0; left--)
        out = stpcpy(stpcpy(out, line), "\n");
    return out;
}

static void no_delimiter_that_could_win_is_passed_over(void **state) {
    (void)state;
    const struct dialect dialect = {.quotes = QUOTES_DOUBLE};
    char *buffer = calloc(ROOM, 1);
    for (uint64_t number = 0; number < 2000; number++) {
        uint64_t seed = number;
        char *end = buffer;
        for (size_t run = 0; run < RUNS; run++)
            end = add_run(&seed, end);
        const pk_string text = between(buffer, end);
        assert_int_equal(best_delimiter(&(struct budget){0}, dialect, text, number % 2),
                         by_trying_all(dialect, text, number % 2));
    }
    free(buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_delimiter_that_could_win_is_passed_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
