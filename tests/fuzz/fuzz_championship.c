#include "io/lines.h"
#include "judging.h"
#include "properties.h"

enum { MOST_NAMES = 8 << 10 }; /* each takes at least two of an input's bytes */

/* Names are the words after the count if the test is one line, and otherwise its lines. */
static size_t read_names(pk_string test, pk_string *names) {
    test = trimmed(test);
    const bool are_words = is_one_line(test);
    size_t count = 0;
    for (pk_string name = first_word(test); end_of(name) < end_of(test);) {
        pk_string rest = trimmed(between(end_of(name), end_of(test)));
        name = are_words ? first_word(rest) : trimmed(first_line(rest));
        require(count < MOST_NAMES);
        names[count++] = name;
    }
    return count;
}

static uint8_t joined_byte(pk_string a, pk_string b, size_t index) {
    return (uint8_t)(index < a.size ? a.data[index] : b.data[index - a.size]);
}

static bool may_precede(pk_string a, pk_string b) {
    for (size_t i = 0; i < a.size + b.size; i++)
        if (joined_byte(a, b, i) != joined_byte(b, a, i))
            return joined_byte(a, b, i) < joined_byte(b, a, i);
    return true;
}

/* An order is best exactly when no two neighbours would do better to swap. */
static void check_answer(pk_string test, pk_string answer) {
    static pk_string names[MOST_NAMES];
    const size_t n = read_names(test, names);
    require(is_permutation(answer, 1) && count_numbers(answer) == n);
    require(value_of(take_digits(&test)) == n);
    pk_string previous = {"", 0};
    for (size_t place = 0; place < n; place++) {
        pk_string name = names[value_of(take_digits(&answer)) - 1];
        require(may_precede(previous, name));
        previous = name;
    }
}

void try_input(pk_string bytes) {
    try_problem("championship", bytes, check_answer);
}
