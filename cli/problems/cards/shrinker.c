/* A book goes with its own card, and a title changes on both. */
#include "problems/shrinker.h"

#include "problems/cards/cards.h"
#include "support/pages.h"

static bool alters_book(const struct test *test, uint32_t edit, size_t book) {
    return alters_name(book_title(test, book), book, edit);
}

/* The card in a book that goes takes the place of that book's own card. */
static size_t holder_after(const struct test *test, size_t book, struct change change) {
    size_t holder = test->answer[book];
    while (is_removed(change, holder))
        holder = test->answer[holder];
    return holder;
}

static bool write_books(const struct test *test, struct change change, struct output *output) {
    uint32_t *owners = pk_pages_new(test->n, sizeof *owners);
    if (!owners)
        return fail_no_memory();
    for (uint32_t book = 0; book < test->n; book++)
        if (!is_removed(change, book))
            owners[holder_after(test, book, change)] = book;
    output_format(output, "%zu\n", count_left(test, change));
    for (size_t book = 0; book < test->n; book++) {
        if (is_removed(change, book))
            continue;
        write_edited_name(output, edit_name(book_title(test, book), book, change), " ");
        write_edited_name(output, edit_name(book_title(test, owners[book]), owners[book], change),
                          "\n");
    }
    pk_pages_free(owners);
    return true;
}

const struct shrinker cards_shrinker = {NAME_EDITS, alters_book, write_books};
