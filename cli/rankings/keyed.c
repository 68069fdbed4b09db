#include "rankings/keyed.h"

#include "rankings/number_columns.h"
#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "tables/keys.h"

/* ---- Pairing the rows, group by group ---- */

/* The first file that has the key. */
static enum side owner_of(struct row_pair pair) {
    return pair.rows[REF] != PK_NONE ? REF : DATA;
}

/* An empty key matches nothing, though its group has hidden that from the join. Each empty part is
 * one byte, its size. */
static bool has_only_group(const struct table *table, size_t row) {
    pk_string key = key_at(table, row);
    return key.size == first_part_of(key).size + table->layout.key_parts - 1;
}

static bool list_pairs(const struct join *join, bool has_groups, struct row_pairs *list) {
    const struct table *ref = &join->tables[REF];
    const size_t data_count = join->tables[DATA].count;
    bool *is_taken = pk_pages_new(data_count, sizeof *is_taken);
    list->pairs = pk_pages_new(ref->count + data_count, sizeof *list->pairs);
    bool ok = (is_taken && list->pairs) || fail_no_memory();
    for (uint32_t row = 0; ok && row < ref->count; row++) {
        uint32_t partner =
            has_groups && has_only_group(ref, row) ? PK_NONE : join->result.positions[row];
        list->pairs[list->count++] = (struct row_pair){{row, partner}};
        if (partner != PK_NONE)
            is_taken[partner] = true;
    }
    for (uint32_t row = 0; ok && row < data_count; row++)
        if (!is_taken[row])
            list->pairs[list->count++] = (struct row_pair){{PK_NONE, row}};
    pk_pages_free(is_taken);
    return ok && require_item_limit(list->count);
}

/* A group's rows mostly stand together, so only the first of each run is looked up. Gives each pair
 * its run and each run its name, and returns the number of runs. */
static size_t find_runs(const struct join *join, const struct row_pairs *list, uint32_t *runs,
                        pk_string *names) {
    uint32_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        enum side side = owner_of(list->pairs[i]);
        pk_string name = first_part_of(key_at(&join->tables[side], list->pairs[i].rows[side]));
        if (count == 0 || !strings_equal(name, names[count - 1]))
            names[count++] = name;
        runs[i] = count - 1;
    }
    return count;
}

/* Numbers names in the order in which they first appear. */
static bool number_names(pk_context *context, const pk_string *names, size_t count,
                         uint32_t *numbers, size_t *distinct) {
    static const pk_match_policy first_mention = {PK_DUPLICATES_FIRST, true, true, true};
    const pk_keys keys = {.layout = PK_KEYS_STRINGS, .count = count, .entries = names};
    pk_match_result result = {.positions = numbers};
    if (!succeeded(pk_match_keys(context, &keys, &keys, &first_mention, &result)))
        return false;
    uint32_t next = 0;
    for (size_t i = 0; i < count; i++)
        numbers[i] = numbers[i] == i ? next++ : numbers[numbers[i]];
    *distinct = next;
    return true;
}

static bool number_groups(const struct join *join, struct row_pairs *list, uint32_t *groups) {
    pk_string *names = pk_pages_new(list->count, sizeof *names);
    uint32_t *group_of_run = pk_pages_new(list->count, sizeof *group_of_run);
    bool ok = ((names && group_of_run) || fail_no_memory()) &&
              number_names(join->context, names, find_runs(join, list, groups, names), group_of_run,
                           &list->group_count);
    for (size_t i = 0; ok && i < list->count; i++)
        groups[i] = group_of_run[groups[i]];
    pk_pages_free(names);
    pk_pages_free(group_of_run);
    return ok;
}

/* A counting sort. It fills each group from its end, which leaves `starts` at the starts. */
static bool sort_by_group(struct row_pairs *list, const uint32_t *groups) {
    list->starts = pk_pages_new(list->group_count + 1, sizeof *list->starts);
    struct row_pair *sorted = list->starts ? pk_pages_new(list->count, sizeof *sorted) : NULL;
    if (!sorted)
        return fail_no_memory();
    for (size_t i = 0; i < list->count; i++)
        list->starts[groups[i]]++;
    for (size_t group = 0; group < list->group_count; group++)
        list->starts[group + 1] += list->starts[group];
    for (size_t i = list->count; i-- > 0;)
        sorted[--list->starts[groups[i]]] = list->pairs[i];
    pk_pages_free(list->pairs);
    list->pairs = sorted;
    return true;
}

static bool split_into_groups(const struct join *join, struct row_pairs *list) {
    uint32_t *groups = pk_pages_new(list->count, sizeof *groups);
    bool ok = (groups || fail_no_memory()) && number_groups(join, list, groups) &&
              sort_by_group(list, groups);
    pk_pages_free(groups);
    return ok;
}

static bool keep_as_one_group(struct row_pairs *list) {
    list->group_count = 1;
    list->starts = pk_pages_new(2, sizeof *list->starts);
    if (!list->starts)
        return fail_no_memory();
    list->starts[1] = list->count;
    return true;
}

/* ---- Scoring the pairs, and ranking a group ---- */

static bool read_file_scores(const pk_context *context, struct table *table,
                             struct scores *scores) {
    const struct file_settings *settings = table->settings;
    if (!has_score(settings))
        return true;
    doubt_split_decimals(table);
    report_doubts(table);
    if (!read_score_column(context, table, scores))
        return false;
    scores->column.descending = settings->lowest_first != SAID_YES;
    return true;
}

bool score_and_pair(const struct join *join, struct keyed_files *files) {
    const bool has_groups = join->tables[REF].settings->has_group;
    *files = (struct keyed_files){.join = join};
    return read_file_scores(join->context, &join->tables[REF], &files->scores[REF]) &&
           read_file_scores(join->context, &join->tables[DATA], &files->scores[DATA]) &&
           list_pairs(join, has_groups, &files->pairs) &&
           (has_groups ? split_into_groups(join, &files->pairs) : keep_as_one_group(&files->pairs));
}

void keyed_files_free(struct keyed_files *files) {
    free_scores(&files->scores[REF]);
    free_scores(&files->scores[DATA]);
    pk_pages_free(files->pairs.pairs);
    pk_pages_free(files->pairs.starts);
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

bool name_group(const struct keyed_files *files, size_t group, pk_string *name) {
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
