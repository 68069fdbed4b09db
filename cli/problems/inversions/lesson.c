/* Values and places count from 0 here, and from 1 in what is printed. */
#include "problems/inversions/inversions.h"

#include "problems/teaching.h"
#include "support/bits.h"

#include <inttypes.h>

/* A longer row of numbers is shown in part, to fit the screen. */
enum { LONGEST_ROW = 9, NEIGHBOURS = 3 };

struct board {
    size_t n;
    uint32_t value_at[LARGEST_LESSON]; /* PK_NONE while the place is free */
    uint32_t place_of[LARGEST_LESSON];
};

static size_t list_free_places(const struct board *board, uint32_t *places) {
    size_t count = 0;
    for (uint32_t place = 0; place < board->n; place++)
        if (board->value_at[place] == PK_NONE)
            places[count++] = place;
    return count;
}

static struct phrase show_free_places(const uint32_t *places, size_t count, size_t taken) {
    size_t reach = count > LONGEST_ROW ? NEIGHBOURS : count;
    size_t first = taken - min_size(taken, reach);
    size_t end = min_size(taken + reach + 1, count);
    struct phrase row = {""};
    if (first > 0)
        phrase_add(&row, "(%zu more) ", first);
    for (size_t i = first; i < end; i++)
        phrase_add(&row, "%s%s%" PRIu32 "%s", i > first ? " " : "", i == taken ? "[" : "",
                   places[i] + 1, i == taken ? "]" : "");
    if (end < count)
        phrase_add(&row, " ...");
    return row;
}

/* Ends the line. */
static void write_row(struct output *output, const uint32_t *numbers, size_t count) {
    enum { PER_LINE = 20 };
    for (size_t i = 0; i < count; i++) {
        output_text(output, i > 0 && i % PER_LINE == 0 ? "\n  " : "");
        if (numbers[i] == PK_NONE)
            output_text(output, " .");
        else
            output_format(output, " %" PRIu32, numbers[i] + 1);
    }
    output_text(output, "\n");
}

static void rebuild(struct output *output, const uint32_t *table, struct board *board) {
    const bool shows_board = board->n <= LONGEST_ROW;
    const size_t width = shows_board ? 2 * LONGEST_ROW + 2 : 0;
    output_text(output,
                "Step 1. Rebuild A.\n\n"
                "Start with a row of free places, and put the values in from the smallest up.\n"
                "Every place that is still free will go to a greater value. So a value whose\n"
                "entry is k must leave k free places to its left, and takes the next free one,\n"
                "shown here in [brackets].\n\n"
                "  value  entry  ");
    write_padded_to(output, "free places", width);
    output_text(output, shows_board ? " A so far\n" : "\n");
    for (uint32_t value = 0; value < board->n; value++) {
        uint32_t places[LARGEST_LESSON] = {0};
        size_t count = list_free_places(board, places);
        board->place_of[value] = places[table[value]];
        board->value_at[places[table[value]]] = value;
        output_format(output, "  %5" PRIu32 "  %5" PRIu32 "  ", value + 1, table[value]);
        write_padded_to(output, show_free_places(places, count, table[value]).text, width);
        write_row(output, board->value_at, shows_board ? board->n : 0);
    }
    output_text(output, "\nSo A is:\n\n  ");
    write_row(output, board->value_at, board->n);
}

static void invert(struct output *output, const struct board *board) {
    output_format(output,
                  "\nStep 2. Invert A.\n\n"
                  "The inverse lists the place that each value took, from value 1 on. Value 1\n"
                  "took place %" PRIu32 ", so the inverse starts with %" PRIu32 ":\n\n  ",
                  board->place_of[0] + 1, board->place_of[0] + 1);
    write_row(output, board->place_of, board->n);
}

/* In the inverse, `value` stands at the place that A holds at place `value`. */
static struct phrase show_greater_on_left(const struct board *board, uint32_t value) {
    struct phrase list = {""};
    size_t count = 0;
    for (size_t place = 0; place < board->value_at[value]; place++)
        if (board->place_of[place] > value && count++ < LONGEST_ROW)
            phrase_add(&list, " %" PRIu32, board->place_of[place] + 1);
    phrase_add(&list, "%s", count == 0 ? " none" : count > LONGEST_ROW ? " ..." : "");
    return list;
}

static void count_greater(struct output *output, const struct board *board,
                          const uint32_t *answer) {
    output_text(output,
                "\nStep 3. Make the inversion table of the inverse.\n\n"
                "Find each value in the inverse, and count the greater values to its left.\n\n"
                "  value  count  greater values to its left\n");
    for (uint32_t value = 0; value < board->n; value++)
        output_format(output, "  %5" PRIu32 "  %5" PRIu32 " %s\n", value + 1, answer[value],
                      show_greater_on_left(board, value).text);
}

/* The greatest count makes the best example. */
static void show_shortcut(struct output *output, const struct board *board, const uint32_t *table,
                          const uint32_t *answer) {
    size_t place = 0;
    for (size_t other = 1; other < board->n; other++)
        place = answer[other] > answer[place] ? other : place;
    const uint32_t value = board->value_at[place];
    output_text(output,
                "\nA fast solution finds each free place with a tree of counts, such as a Fenwick\n"
                "tree, and skips steps 2 and 3: when value v with entry k takes place p, count\n"
                "number p is v + k - p.\n");
    output_format(output,
                  "Here value %" PRIu32 " took place %zu, so count number %zu is %" PRIu32
                  " + %" PRIu32 " - %zu = %" PRIu32 ".\n",
                  value + 1, place + 1, place + 1, value + 1, table[value], place + 1,
                  answer[place]);
}

void teach_inversions(struct output *output, const struct test *test) {
    const uint32_t *answer = test->answer;
    struct board board = {.n = test->n};
    for (size_t place = 0; place < board.n; place++)
        board.value_at[place] = PK_NONE;
    output_format(output,
                  "The input is the inversion table of a permutation A of the values 1 to %zu.\n"
                  "Its entry number v says how many values greater than v stand to the left of v\n"
                  "in A. We want the same kind of table for the inverse of A.\n\n",
                  board.n);
    rebuild(output, test->items, &board);
    invert(output, &board);
    count_greater(output, &board, answer);
    show_shortcut(output, &board, test->items, answer);
    output_text(output, "\nThe counts, in order, are the answer:\n\n");
}
