/* A hint is never a guess: the files are read again with the options that it would name. */
#ifndef TABLES_EXPLAIN_TRIAL_H
#define TABLES_EXPLAIN_TRIAL_H

#include "tables/join.h"

struct remedy {
    struct phrase options; /* as the user would give them; empty if there is no remedy */
    struct match_counts score;
};

/* Settings for both files, to be copied and changed. */
struct trial {
    struct file_settings files[SIDES];
};

static inline struct trial trial_of(const struct join *join) {
    return (struct trial){{join->settings[REF], join->settings[DATA]}};
}

struct match_counts score_of(const struct join *join);

/* All zeros if the files cannot be read so, or the budget does not allow the trial. */
struct match_counts try_settings(const struct join *join, const struct trial *trial);

/* More keys meet, and not by merging keys that were distinct. */
static inline bool improves_on(struct match_counts score, struct match_counts base) {
    return score.met > base.met && score.repeats <= base.repeats;
}

/* Whether text, once quoted in a hint, comes back from the shell and from --key as it went out. */
bool is_easy_to_type(pk_string text);

/* The fewest options of equality under which the most keys meet. */
struct remedy remedy_by_rules(const struct join *join, struct match_counts base);

/* The key column under which the most keys meet, if that is most of them. */
struct remedy remedy_by_column(const struct join *join, struct match_counts base);

#endif
