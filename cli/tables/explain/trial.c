#include "tables/explain/trial.h"

#include "io/fatal.h"
#include "tables/guess/guess.h"

static struct match_counts score_tables(const struct join *join, struct table tables[SIDES],
                                        bool are_read) {
    struct match_counts score = are_read ? count_matches(join->context, &tables[REF], &tables[DATA])
                                         : (struct match_counts){0};
    if (lacks_memory(&tables[REF]) || lacks_memory(&tables[DATA]))
        fatal_error(pk_status_text(PK_NO_MEMORY)); /* a score of 0 would make a false hint */
    return score;
}

struct match_counts score_of(const struct join *join) {
    struct table tables[SIDES] = {join->tables[REF], join->tables[DATA]};
    return score_tables(join, tables, true);
}

struct match_counts try_settings(const struct join *join, const struct trial *trial) {
    struct table tables[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        tables[side] = table_under(&join->tables[side], &trial->files[side]);
    struct budget *budget = tables[REF].budget;
    /* A scan on all threads costs less for each byte than a guess. A search that ran out of budget
     * may have found another reading than the user would get. */
    bool are_read =
        spend(budget, (tables[REF].input->text.size + tables[DATA].input->text.size) / 2) &&
        read_pair(join->context, tables) && budget->left > 0;
    struct match_counts score = score_tables(join, tables, are_read);
    table_clear(&tables[REF]);
    table_clear(&tables[DATA]);
    return score;
}

bool is_easy_to_type(pk_string text) {
    struct phrase quoted = quote(text);
    return text.size > 0 && strlen(quoted.text) == text.size + 2 && !strpbrk(quoted.text, ",\"") &&
           !has_byte(text, '\'');
}
