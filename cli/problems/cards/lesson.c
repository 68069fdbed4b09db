#include "problems/cards/cards.h"

#include "problems/teaching.h"
#include "support/bits.h"

#include <inttypes.h>

static size_t title_width(const struct test *test) {
    size_t width = strlen("title");
    for (size_t book = 0; book < test->n; book++)
        width =
            max_size(width, count_characters(string_of(show_name(book_title(test, book)).text)));
    return width;
}

/* The last column has the book that holds each card, or without `holders` the card inside. */
static void write_books(struct output *output, const struct test *test, const uint32_t *holders) {
    const size_t width = title_width(test);
    output_text(output, "\n  book  ");
    write_padded_to(output, "title", width);
    output_text(output, holders ? "  its card is in\n" : "  card inside\n");
    for (size_t book = 0; book < test->n; book++) {
        output_format(output, "  %4zu  ", book + 1);
        write_padded_to(output, show_name(book_title(test, book)).text, width);
        if (holders)
            output_format(output, "  book %" PRIu32 "\n", holders[book] + 1);
        else
            output_format(output, "  %s\n", show_name(card_in(test, book)).text);
    }
}

static bool has_repeated_title(const struct test *test) {
    for (size_t book = 0; book < test->n; book++)
        for (size_t other = 0; other < book; other++)
            if (strings_equal(book_title(test, book), book_title(test, other)))
                return true;
    return false;
}

static void find_cards(struct output *output, const struct test *test, const uint32_t *holders) {
    output_text(
        output,
        "\nStep 2. Find each book's card.\n\n"
        "Look for the book's title in the column \"card inside\". A fast solution does not\n"
        "search that column each time, but first puts it into a hash table, or sorts it.\n");
    if (has_repeated_title(test))
        output_text(
            output,
            "Some books share a title. The first of them gets the first such card, the second\n"
            "gets the second, and so on, since no card can serve two books.\n");
    write_books(output, test, holders);
}

static void write_cycle(struct output *output, const uint32_t *holders, uint32_t first,
                        bool *is_done) {
    enum { PER_LINE = 10 };
    output_text(output, "\n  Cycle ");
    for (uint32_t book = first, count = 1; !is_done[book]; book = holders[book], count++) {
        is_done[book] = true;
        output_format(output, "%" PRIu32 " ->%s", book + 1, count % PER_LINE ? " " : "\n        ");
    }
    output_format(output, "%" PRIu32 "\n", first + 1);
    if (holders[first] == first) {
        output_format(output, "    Book %" PRIu32 " has its own card already.\n", first + 1);
        return;
    }
    output_format(output, "    Take the card out of book %" PRIu32 ", and keep it in your hand.\n",
                  first + 1);
    uint32_t book = first;
    for (; holders[book] != first; book = holders[book])
        output_format(output, "    Book %" PRIu32 " gets its card from book %" PRIu32 ".\n",
                      book + 1, holders[book] + 1);
    output_format(output, "    Book %" PRIu32 " gets the card in your hand.\n", book + 1);
}

static void put_back(struct output *output, const uint32_t *holders, size_t n) {
    output_text(output,
                "\nStep 3. Put the cards back, to check the result.\n\n"
                "Go from a book to the book that holds its card, and on in the same way. You must\n"
                "come back to where you began. Each such round is a cycle, and can be put right\n"
                "by itself.\n");
    bool is_done[LARGEST_LESSON] = {0};
    for (uint32_t book = 0; book < n; book++)
        if (!is_done[book])
            write_cycle(output, holders, book, is_done);
}

void teach_cards(struct output *output, const struct test *test) {
    output_text(output,
                "Each book holds one card, but the cards are mixed up. For each book, we want the\n"
                "number of the book that holds its card.\n\n"
                "Step 1. Look inside the books.\n");
    write_books(output, test, NULL);
    find_cards(output, test, test->answer);
    put_back(output, test->answer, test->n);
    output_text(output,
                "\nThe question is where each book's card is, and not whose card each book holds.\n"
                "So the last column of step 2 is the answer:\n\n");
}
