#include "tables/explain/trial.h"

#include "io/fatal.h"
#include "tables/guess/guess.h"

static struct score score_tables(const struct join *join, struct table tables[ROLES],
                                 bool are_read) {
    struct score score =
        are_read ? score_keys(join->context, &tables[REF], &tables[DATA]) : (struct score){0};
    if (tables[REF].arena.has_failed || tables[DATA].arena.has_failed)
        fatal_error(pk_status_text(PK_NO_MEMORY)); /* a score of 0 would make a false hint */
    return score;
}

struct score score_of(const struct join *join) {
    struct table tables[ROLES] = {join->tables[REF], join->tables[DATA]};
    return score_tables(join, tables, true);
}

struct score try_settings(const struct join *join, const struct trial *trial) {
    struct table tables[ROLES];
    for (enum role role = REF; role < ROLES; role++)
        tables[role] = table_under(&join->tables[role], &trial->files[role]);
    struct budget *budget = tables[REF].budget;
    /* A scan on all threads costs less for each byte than a guess. A search that ran out of budget
     * may have found another reading than the user would get. */
    bool are_read =
        spend(budget, (tables[REF].input->text.size + tables[DATA].input->text.size) / 2) &&
        read_pair(join->context, tables) && budget->left > 0;
    struct score score = score_tables(join, tables, are_read);
    table_clear(&tables[REF]);
    table_clear(&tables[DATA]);
    return score;
}

bool is_easy_to_type(pk_string text) {
    struct shown quoted = quote(text);
    return text.size > 0 && strlen(quoted.text) == text.size + 2 && !strpbrk(quoted.text, ",\"") &&
           !has_byte(text, '\'');
}
