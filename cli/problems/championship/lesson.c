#include "problems/championship/championship.h"

#include "io/utf8.h"
#include "problems/teaching.h"

#include <inttypes.h>

/* Byte `index` of a + b. */
static char joined_byte(pk_string a, pk_string b, size_t index) {
    return *(index < a.size ? a.data + index : b.data + (index - a.size));
}

/* Where a + b and b + a first differ, or their length if nowhere. */
static size_t first_difference(pk_string a, pk_string b) {
    size_t index = 0;
    while (index < a.size + b.size && joined_byte(a, b, index) == joined_byte(b, a, index))
        index++;
    return index;
}

/* The UTF-8 character of a + b that holds this byte, and its number from 1. */
static pk_string letter_at(pk_string a, pk_string b, size_t index, size_t *number) {
    *number = 0;
    for (size_t i = 0; i <= index; i++)
        *number += i == 0 || !is_continuation(joined_byte(a, b, i));
    pk_string name = index < a.size ? a : b;
    const char *start = name.data + (index < a.size ? index : index - a.size);
    const char *end = start + 1;
    while (start > name.data && is_continuation(*start))
        start--;
    while (end < end_of(name) && is_continuation(*end))
        end++;
    return between(start, end);
}

size_t deciding_letter(pk_string a, pk_string b) {
    size_t index = first_difference(a, b), number = 0;
    if (index < a.size + b.size)
        letter_at(a, b, index, &number);
    return number;
}

static void write_joined(struct output *output, pk_string a, pk_string b) {
    output_format(output, "    %s + %s = %s%s\n", show_name(a).text, show_name(b).text,
                  show_name(a).text, show_name(b).text);
}

static void justify(struct output *output, const struct test *test, size_t first, size_t second) {
    pk_string a = team_name(test, first);
    pk_string b = team_name(test, second);
    output_format(output, "\n  Why does team %zu come before team %zu?\n", first + 1, second + 1);
    write_joined(output, a, b);
    write_joined(output, b, a);
    size_t index = first_difference(a, b);
    if (index == a.size + b.size) {
        output_text(output,
                    "    These are equal, so either order is right. We keep the input's.\n");
        return;
    }
    size_t number;
    pk_string later = letter_at(b, a, index, &number);
    pk_string earlier = letter_at(a, b, index, &number);
    output_format(output, "    The first is smaller: at letter %zu, %s comes before %s.\n", number,
                  quote(earlier).text, quote(later).text);
    if (starts_with(a, b))
        output_format(output, "    A dictionary would put %s first, and be wrong here.\n",
                      show_name(b).text);
}

void teach_championship(struct output *output, const struct test *test) {
    const uint32_t *answer = test->answer;
    output_text(output,
                "We order the teams so that their names, joined into one string, are as small as\n"
                "possible: as early as possible in a dictionary.\n\n"
                "Step 1. Find the rule.\n\n"
                "Take two neighbours, x and y. Swapping them changes only their own part of the\n"
                "string, from x + y to y + x. So x belongs before y if x + y is smaller than\n"
                "y + x. Comparing x with y alone is not enough: b is smaller than ba, and yet\n"
                "ba + b = bab is smaller than b + ba = bba.\n\n"
                "The rule comes to the same as comparing xxx... with yyy..., each name repeated\n"
                "for ever. So it never contradicts itself, and any sorting method can use it.\n\n"
                "Step 2. Sort the teams by that rule.\n\n"
                "  place  team  name\n");
    for (size_t place = 0; place < test->n; place++)
        output_format(output, "  %5zu  %4" PRIu32 "  %s\n", place + 1, answer[place] + 1,
                      show_name(team_name(test, answer[place])).text);
    if (test->n > 1)
        output_text(output, "\nStep 3. Check that no two neighbours should swap.\n");
    for (size_t place = 1; place < test->n; place++)
        justify(output, test, answer[place - 1], answer[place]);
    output_text(output,
                "\nThe teams' numbers, from the first place to the last, are the answer:\n\n");
}
