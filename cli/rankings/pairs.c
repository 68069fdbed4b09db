#include "rankings/pairs.h"

#include "support/pages.h"
#include "tables/keys.h"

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

bool pair_rows(const struct join *join, bool has_groups, struct row_pairs *pairs) {
    *pairs = (struct row_pairs){0};
    return list_pairs(join, has_groups, pairs) &&
           (has_groups ? split_into_groups(join, pairs) : keep_as_one_group(pairs));
}

void row_pairs_free(struct row_pairs *pairs) {
    pk_pages_free(pairs->pairs);
    pk_pages_free(pairs->starts);
}
