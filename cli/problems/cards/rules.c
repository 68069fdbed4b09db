/* What makes a test of `cards` valid, and an answer right. */
#include "problems/cards/cards.h"

#include "problems/judge.h"
#include "problems/strict.h"
#include "support/pages.h"

static bool validate_book(struct strict_reader *reader) {
    return strict_name(reader, "a book's title", LONGEST_TITLE) &&
           (strict_skip(reader, ' ') || strict_fail(reader, "a space and a card's title")) &&
           strict_name(reader, "a card's title", LONGEST_TITLE);
}

bool validate_cards(struct strict_reader *reader) {
    return strict_counted_lines(reader, "book", MOST_BOOKS, validate_book);
}

bool judge_cards(const struct test *test, const struct entry *entry) {
    size_t holder;
    if (!claim_item(entry, "book", test->n, &holder))
        return false;
    pk_string title = book_title(test, entry->place);
    return strings_equal(card_in(test, holder), title) ||
           reject(entry->fault, entry->at, "book %zu is %s, but the card in book %zu is %s",
                  entry->place + 1, quote(title).text, holder + 1,
                  quote(card_in(test, holder)).text);
}

bool find_repeated_title(pk_context *context, const struct test *test, size_t *book) {
    static const pk_match_policy first_mention = {PK_DUPLICATES_FIRST, true, true, true};
    const pk_keys titles = titles_as_keys(test);
    pk_match_result result = {.positions = pk_pages_new(test->n, sizeof *result.positions)};
    if (!result.positions)
        return fail_no_memory();
    bool ok = succeeded(pk_match_keys(context, &titles, &titles, &first_mention, &result));
    for (*book = 0; ok && *book < test->n && result.positions[*book] == *book;)
        ++*book;
    pk_pages_free(result.positions);
    return ok;
}
