/* The Python literals in a .npy header. Every text here is trimmed, before and after. */
#ifndef NPY_LITERAL_H
#define NPY_LITERAL_H

#include "io/strings.h"

enum { NPY_MOST_AXES = 64 };

struct npy_shape {
    size_t axes;
    uint64_t lengths[NPY_MOST_AXES];
};

/* Drops `token` from the start of the text, if it stands there. */
bool skip_token(pk_string *text, const char *token);

/* Drops a pair of brackets, such as "()", if the text stands in them. */
bool strip_brackets(pk_string *text, const char *pair);

/* Takes one literal: the text before the next : , or } outside all brackets and strings. */
pk_string take_literal(pk_string *text);

/* The text between a literal's quotes; empty if it has none. */
pk_string unquoted(pk_string literal);

bool parse_shape(pk_string literal, struct npy_shape *shape);

/* These give UINT64_MAX for anything larger. */
uint64_t saturating_product(uint64_t a, uint64_t b);
uint64_t count_entries(const struct npy_shape *shape);

/* On 32 bits, a header may declare more than a size can hold, and so more than any input has. */
static inline size_t saturated_size(uint64_t size) {
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

#endif
