/* For each book, find the book that holds its card. A test's items are a shelf, which only reader.c
 * looks into. */
#ifndef PROBLEMS_CARDS_CARDS_H
#define PROBLEMS_CARDS_CARDS_H

#include "problems/generator.h"

/* The statement's limits. */
enum { MOST_BOOKS = 500000, LONGEST_TITLE = 10 };

pk_string book_title(const struct test *test, size_t book);

/* All the books' titles, for the library. */
pk_keys titles_as_keys(const struct test *test);

/* The title on the card that lies in a book. */
pk_string card_in(const struct test *test, size_t book);

bool validate_cards(struct strict_reader *reader);
bool judge_cards(const struct test *test, const struct entry *entry);
bool find_repeated_title(pk_context *context, const struct test *test, size_t *book);
extern const struct shape cards_shapes[];
extern const struct planned_test cards_suite[];
extern const struct shrinker cards_shrinker;
void teach_cards(struct output *output, const struct test *test);

extern const struct problem problem_cards;

#endif
