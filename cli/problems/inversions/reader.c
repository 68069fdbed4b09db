/* Reads an inversion table. That of the inverse is the permutation's Lehmer code. */
#include "problems/inversions/inversions.h"

#include "support/pages.h"
#include "text/number_list.h"

static bool fail_out_of_range(const struct input *input, const struct number_list *table,
                              size_t index) {
    pk_string entry = number_list_entry(table, index);
    fail_at(input, entry.data, "entry %zu of %zu is %s, but can be at most %zu", index + 1,
            table->count, quote(entry).text, table->count - 1 - index);
    return explain("Entry v counts the values above v that stand to its left, and there are only "
                   "N - v of those.");
}

static bool solve_inversions(pk_context *context, const struct input *input, struct test *test) {
    struct number_list table;
    if (!read_number_list(context, input, input->text, (struct number_style){0}, &table))
        return false;
    test->n = table.count;
    test->items = table.values;
    if (table.count == 0)
        return fail_at(input, NULL,
                       "the input is empty; expected the entries of an inversion table");
    if (!test->is_ours && has_lone_count(&table))
        warn_of_lone_count(input, &table);
    if (!begin_answer(test))
        return false;
    pk_status status = pk_inversion_table_to_lehmer(context, table.values, test->n, test->answer);
    return status == PK_OUT_OF_RANGE ? fail_out_of_range(input, &table, pk_error_index(context))
                                     : succeeded(status);
}

const struct problem problem_inversions = {
    .name = "inversions",
    .noun = "number",
    .largest_size = MOST_ENTRIES,
    .largest_file = MOST_ENTRIES * (sizeof "262143 " - 1),
    .answer_base = 0,
    .answer_separator = ' ',
    .solve = solve_inversions,
    .free_items = pk_pages_free,
    .validate = validate_inversions,
    .judge = judge_inversions,
    .name_mistake = name_mistaken_table,
    .shapes = inversions_shapes,
    .suite = inversions_suite,
    .shrinker = &inversions_shrinker,
    .teach = teach_inversions,
};
