/* How a problem makes a test smaller. Whether the result is worth keeping is for the caller to find
 * out. */
#ifndef PROBLEMS_SHRINKER_H
#define PROBLEMS_SHRINKER_H

#include "problems/generator.h"

/* Any other edit is the problem's own way to make items simpler. */
enum { EDIT_REMOVE };

struct change {
    uint32_t edit;
    size_t first, end; /* the items that it is about; a removal leaves at least one */
};

static inline bool is_changed(struct change change, size_t item) {
    return item >= change.first && item < change.end;
}

static inline bool is_removed(struct change change, size_t item) {
    return change.edit == EDIT_REMOVE && is_changed(change, item);
}

static inline size_t count_left(const struct test *test, struct change change) {
    return test->n - (change.edit == EDIT_REMOVE ? change.end - change.first : 0);
}

/* These take a valid test that has been solved. */
struct shrinker {
    uint32_t edits; /* with EDIT_REMOVE */
    /* For any other edit: whether it does anything to this item. */
    bool (*alters)(const struct test *test, uint32_t edit, size_t item);
    /* Writes a test that is valid too, except that its items may repeat. */
    bool (*write)(const struct test *test, struct change change, struct output *output);
};

/* ---- For the problems whose items are names of small letters ---- */

enum { LONGEST_NAME = 20 };

/* The edits of a name, from the boldest. Each of these is the first of its kind. */
enum {
    RENAME = EDIT_REMOVE + 1,
    KEEP_START,
    DROP_START = KEEP_START + LONGEST_NAME,
    DROP_LETTER = DROP_START + LONGEST_NAME,
    LOWER_LETTER = DROP_LETTER + LONGEST_NAME, /* each to a, and to b */
    NAME_EDITS = LOWER_LETTER + 2 * ALPHABET,
};

struct name {
    char letters[LONGEST_NAME];
    size_t size;
};

/* The name of an item after a change; never empty. */
struct name edit_name(pk_string text, size_t item, struct change change);

bool alters_name(pk_string name, size_t item, uint32_t edit);

void write_edited_name(struct output *output, struct name name, const char *then);

#endif
