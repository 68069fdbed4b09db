/* Given the inversion table of a permutation, find that of its inverse. */
#include "problems/solver.h"

#include "io/report.h"
#include "text/number_list.h"

#include <inttypes.h>

static bool read_table(const pk_context *context, const struct input *input, struct test *test) {
    struct number_list list;
    if (!read_number_list(context, input, input->text, (struct number_style){0}, &list))
        return false;
    *test = (struct test){.n = list.count, .text = list.text, .table = list.values};
    if (has_lone_count(&list))
        warn_of_lone_count(input, &list);
    return list.count > 0 ||
           fail_at(input, NULL, "the input is empty; expected the entries of an inversion table");
}

static bool invert_table(pk_context *context, const struct input *input, const struct test *test,
                         uint32_t *answer) {
    pk_status status = pk_inversion_table_to_lehmer(context, test->table, test->n, answer);
    if (status != PK_OUT_OF_RANGE)
        return succeeded(status);
    size_t index = pk_error_index(context);
    pk_string entry = number_list_entry(&(struct number_list){.text = test->text}, index);
    fail_at(input, entry.data, "entry %zu of %zu is %s, but can be at most %zu", index + 1, test->n,
            quote(entry).text, test->n - 1 - index);
    return explain("Entry v counts the values above v that stand to its left, and there are only "
                   "N - v of those.");
}

const struct solver solver_inversions = {
    .read = read_table,
    .solve = invert_table,
    .answer_base = 0,
    .answer_separator = ' ',
};
