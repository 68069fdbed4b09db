#include "hints/trial.h"

#include "io/fatal.h"
#include "reading/reading.h"

struct score score_of(pk_context *context, const struct table tables[ROLES]) {
    struct score score;
    if (!score_keys(context, tables[REF].keys, tables[REF].count, tables[DATA].keys,
                    tables[DATA].count, &score))
        fatal_error(pk_status_text(PK_NO_MEMORY)); /* a score of 0 would make a false hint */
    return score;
}

struct score try_settings(const struct join *join, const struct table_settings *settings) {
    struct table tables[ROLES];
    for (enum role role = REF; role < ROLES; role++)
        tables[role] =
            (struct table){.input = join->tables[role].input, .settings = &settings->files[role]};
    bool is_readable = read_pair(join->context, tables, &settings->rules);
    if (tables[REF].arena.has_failed || tables[DATA].arena.has_failed)
        fatal_error(pk_status_text(PK_NO_MEMORY)); /* lest it pass for a wrong reading */
    struct score score = is_readable ? score_of(join->context, tables) : (struct score){0};
    table_clear(&tables[REF]);
    table_clear(&tables[DATA]);
    return score;
}

bool is_easy_to_type(pk_string text) {
    struct shown quoted = quote(text);
    return text.size > 0 && strlen(quoted.text) == text.size + 2 && !strpbrk(quoted.text, ",\"") &&
           !memchr(text.data, '\'', text.size);
}
