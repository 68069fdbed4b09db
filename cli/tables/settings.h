/* What the user has said about how to read a file, and what the command wants it for. */
#ifndef TABLES_SETTINGS_H
#define TABLES_SETTINGS_H

#include "call/side.h"
#include "tables/fields.h"
#include "tables/missing.h"

enum { MOST_KEY_COLUMNS = 32, MOST_COLUMNS = MOST_KEY_COLUMNS + 2, MOST_AFFIXES = 32 };

/* By name, or by number from 1 if that is not 0. */
struct column_choice {
    pk_string name;
    size_t number;
};

enum yes_or_no { UNSAID, SAID_YES, SAID_NO };

/* A shared option, unlike one with --ref- or --data-, may be meant for the other file. */
enum scope { NOT_GIVEN, SHARED, PER_FILE };

enum empty_rows {
    DROP_EMPTY_ROWS,
    KEEP_EMPTY_ROWS, /* but not a table's blank lines, which have no delimiter */
    KEEP_BLANK_LINES,
};

struct affixes {
    pk_string texts[MOST_AFFIXES];
    size_t count;
};

/* When two keys are equal. */
struct key_rules {
    bool is_exact, ignores_case, ignores_zeros;
    struct affixes prefixes, suffixes;
};

/* A doubt is worth a warning only if it would change the result, which depends on the purpose. */
enum purpose {
    FOR_KEYS,        /* only its keys and their order matter: the REF of `reorder` */
    FOR_COPYING,     /* its items are found by key, and written out */
    FOR_RANKING,     /* every item counts, whether the other file has it or not */
    FOR_POSITIONS,   /* its items are found by key, and their positions are the result */
    FOR_MOVING,      /* its items are found by position */
    FOR_SHUFFLING,   /* the same, and their number decides every position */
    FOR_CORRELATING, /* every column is read, by its place below the header */
};

enum decimal_mark { DECIMAL_MARK_UNSTATED = 0, DECIMAL_MARK_POINT = '.', DECIMAL_MARK_COMMA = ',' };

struct file_settings {
    const char *prefix; /* of the options for this file alone: "ref-", "data-" or "" */
    enum purpose purpose;
    bool must_fit_count;         /* a permutation will say how many items it has */
    bool is_alone;               /* neither that nor another file's keys will test the reading */
    bool has_companions;         /* but other files are to move alike */
    bool is_being_restored;      /* from a shuffle, perhaps by a release that read it otherwise */
    bool is_quiet;               /* no notes are wanted */
    const struct format *format; /* NULL to find out */
    /* The columns to read: the parts of the key (none for a plain list), and then any others. */
    struct column_choice columns[MOST_COLUMNS];
    size_t key_parts, column_count;
    enum yes_or_no header, row_names;
    uint64_t header_rows; /* 0 to find out */
    uint64_t skip, footer;
    enum empty_rows empty_rows;
    enum scope key_scope, header_scope, skip_scope, footer_scope, empty_rows_scope;
    bool rules_are_rows;    /* rules and a sep= line are rows like any other */
    struct dialect dialect; /* each part is 0 if it was not given */
    bool has_column_items;  /* its items are its columns, not its rows */
    bool is_symmetric;      /* and its rows move as they do */
    bool has_group;         /* as the first part of its key, which the pattern spares */
    bool has_keep;
    struct column_choice keep; /* without a name or a number, no column is kept */
    const char *key_pattern;   /* a valid regular expression, or NULL */
    struct key_rules rules;

    enum decimal_mark decimal_mark; /* of its scores */
    const struct missing_marks *marks;
    enum yes_or_no lowest_first;
};

static inline bool is_for_this_file(const struct file_settings *settings, enum scope scope) {
    return scope == PER_FILE || (scope == SHARED && !*settings->prefix);
}

static inline void take_keys_from_header(struct file_settings *settings) {
    settings->has_column_items = true;
    settings->key_parts = settings->column_count = 0;
    settings->header = SAID_YES;
}

/* The group is the first part of each key, so that one join serves all groups. */
static inline void add_group_column(struct file_settings *settings, struct column_choice group) {
    memmove(settings->columns + 1, settings->columns, settings->column_count * sizeof group);
    settings->columns[0] = group;
    settings->key_parts++;
    settings->column_count++;
    settings->key_scope = PER_FILE; /* so that no file passes for a plain list */
    settings->has_group = true;
}

static inline bool has_score(const struct file_settings *settings) {
    return settings->column_count > settings->key_parts;
}

static inline bool has_named_column(const struct file_settings *settings) {
    for (size_t i = 0; i < settings->column_count; i++)
        if (settings->columns[i].number == 0)
            return true;
    return false;
}

#endif
