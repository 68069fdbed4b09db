/* What the user has said about how to read REF and DATA. */
#ifndef TABLE_SETTINGS_H
#define TABLE_SETTINGS_H

#include "permkit.h"

enum role { REF, DATA, ROLES };

enum { MOST_KEY_COLUMNS = 32, MOST_AFFIXES = 32 };

/* By name, or by number from 1 if that is not 0. */
struct column_choice {
    pk_string name;
    size_t number;
};

enum header_choice { HEADER_UNSAID, HEADER_YES, HEADER_NO };

/* An option is `per_file` if it has --ref- or --data-. A shared one may be meant for the
 * other file. */
struct file_settings {
    const char *prefix; /* of the options for this file alone: "ref-" or "data-" */
    struct column_choice key[MOST_KEY_COLUMNS];
    size_t key_parts; /* 0 for a plain list */
    enum header_choice header;
    uint64_t skip;
    char delimiter; /* 0 to find it */
    bool key_is_per_file, header_is_per_file, skip_is_per_file;
    bool has_keys_in_header, has_keep;
    struct column_choice keep;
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

struct table_settings {
    struct file_settings files[ROLES];
    struct key_rules rules;
};

static inline enum role other_role(enum role role) {
    return role == REF ? DATA : REF;
}

static inline void take_keys_from_header(struct file_settings *settings) {
    settings->has_keys_in_header = true;
    settings->key_parts = 0;
    settings->header = HEADER_YES;
}

static inline bool has_named_key(const struct file_settings *settings) {
    for (size_t part = 0; part < settings->key_parts; part++)
        if (settings->key[part].number == 0)
            return true;
    return false;
}

#endif
