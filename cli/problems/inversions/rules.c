/* What makes a test of `inversions` valid, and an answer right. */
#include "problems/problem.h"

#include "problems/judge.h"
#include "problems/strict.h"

#include <inttypes.h>

/* How large an entry may be depends on N, so that is left to the solver. */
static bool validate_table(struct strict_reader *reader) {
    const uint32_t most = MOST_ENTRIES;
    for (uint32_t count = 0, entry; count < most; count++) {
        if (!strict_number(reader, "an entry", 0, most - 1, &entry))
            return false;
        if (strict_skip(reader, ' '))
            continue;
        if (!strict_skip(reader, '\n'))
            return strict_fail(reader, "a space or a line end");
        if (reader->rest.size == 0)
            return true;
    }
    return strict_fail(reader, "at most %" PRIu32 " entries, a line end and the end of the file",
                       most);
}

static bool judge_table_entry(const struct test *test, const uint32_t *answer,
                              const struct entry *entry) {
    return entry->value == answer[entry->place] ||
           fail_at(entry->input, entry->text.data,
                   "entry %zu of %zu is %" PRId64 ", but should be %" PRIu32, entry->place + 1,
                   test->n, entry->value, answer[entry->place]);
}

const struct problem problem_inversions = {
    .name = "inversions",
    .noun = "number",
    .largest_size = MOST_ENTRIES,
    .largest_file = MOST_ENTRIES * (sizeof "262143 " - 1),
    .solver = &solver_inversions,
    .validate = validate_table,
    .judge = judge_table_entry,
    .shapes = inversions_shapes,
    .suite = inversions_suite,
    .teach = teach_inversions,
};
