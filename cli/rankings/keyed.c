#include "rankings/keyed.h"

#include "rankings/columns.h"
#include "rankings/commas.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "tables/keys.h"

static bool read_file_scores(pk_context *context, struct table *table,
                             struct score_settings settings, struct scores *scores) {
    const struct file_settings *file = table->settings;
    if (file->column_count == file->key_parts)
        return true;
    warn_of_split_decimals(table, settings.mark);
    if (!read_table_column(context, table, file->key_parts, settings.mark, scores))
        return false;
    scores->column.descending = !settings.is_lowest_first;
    return true;
}

bool read_keyed_files(struct join *join, const struct score_settings settings[SIDES],
                      bool has_groups, struct keyed_files *files) {
    *files = (struct keyed_files){.join = join};
    for (enum side side = REF; side < SIDES; side++)
        if (!read_file_scores(join->context, &join->tables[side], settings[side],
                              &files->scores[side]))
            return false;
    return pair_rows(join, has_groups, &files->pairs);
}

void keyed_files_free(struct keyed_files *files) {
    free_scores(&files->scores[REF]);
    free_scores(&files->scores[DATA]);
    row_pairs_free(&files->pairs);
}

static bool lacks_score(const struct keyed_files *files, struct row_pair pair) {
    for (enum side side = REF; side < SIDES; side++) {
        const uint8_t *missing = files->scores[side].column.missing;
        if (missing && pair.rows[side] != PK_NONE && missing[pair.rows[side]])
            return true;
    }
    return false;
}

static size_t count_unscored_in(const struct keyed_files *files, const struct row_pair *pairs,
                                size_t count) {
    size_t unscored = 0;
    for (size_t i = 0; i < count; i++)
        unscored += lacks_score(files, pairs[i]);
    return unscored;
}

size_t count_unscored(const struct keyed_files *files) {
    return count_unscored_in(files, files->pairs.pairs, files->pairs.count);
}

/* A row's number stands in for the score that its file does not have. */
static bool rank_by_sorting(const struct keyed_files *files, enum side side,
                            const struct row_pair *pairs, struct rankings *rankings) {
    const size_t n = rankings->count;
    uint64_t *values = pk_pages_new(n, sizeof *values + sizeof(uint8_t));
    if (!values)
        return fail_no_memory();
    uint8_t *missing = (uint8_t *)(values + n);
    pk_column column = files->scores[side].column;
    const char *scores = column.values;
    for (size_t i = 0; i < n; i++) {
        uint32_t row = pairs[i].rows[side];
        missing[i] = row == PK_NONE || (rankings->no_score > 0 && lacks_score(files, pairs[i]));
        if (!missing[i])
            values[i] = scores ? load64(scores + row * sizeof *values) : row;
    }
    column.values = values;
    column.missing = missing;
    column.type = scores ? column.type : PK_NUMBER_UINT64;
    pk_status status =
        pk_rank_column(files->join->context, &column, n, PK_TIES_LEAST, rankings->ranks[side]);
    pk_pages_free(values);
    return succeeded(status);
}

static void rank_by_row(enum side side, const struct row_pair *pairs, struct rankings *rankings) {
    for (size_t i = 0; i < rankings->count; i++)
        rankings->ranks[side][i] =
            pairs[i].rows[side] == PK_NONE ? (double)NAN : pairs[i].rows[side] + 1.0;
}

bool rank_group(const struct keyed_files *files, size_t group, struct rankings *rankings) {
    const size_t *start = &files->pairs.starts[group];
    const struct row_pair *pairs = files->pairs.pairs + *start;
    if (!rankings_new(rankings, start[1] - *start))
        return false;
    rankings->no_score = count_unscored_in(files, pairs, rankings->count);
    bool has_every_row = files->pairs.group_count == 1 && rankings->no_score == 0;
    for (enum side side = REF; side < SIDES; side++) {
        if (has_every_row && !files->scores[side].column.values)
            rank_by_row(side, pairs, rankings);
        else if (!rank_by_sorting(files, side, pairs, rankings))
            return false;
    }
    return true;
}

bool name_group(struct keyed_files *files, size_t group, pk_string *name) {
    struct row_pair first = files->pairs.pairs[files->pairs.starts[group]];
    enum side side = owner_of(first);
    struct table *table = &files->join->tables[side];
    if (!find_rows(files->join->context, table))
        return report_fault(table);
    struct field field = fields_of(table, first.rows[side], &table->arena).fields[0];
    *name = field_text(field, &table->arena);
    if (!table->settings->rules.is_exact)
        *name = trimmed(*name);
    return !lacks_memory(table) || fail_no_memory();
}
