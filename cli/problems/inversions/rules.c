/* What makes a test of `inversions` valid, and an answer right. */
#include "problems/inversions/inversions.h"

#include "problems/judge.h"
#include "problems/strict.h"
#include "support/pages.h"

#include <inttypes.h>

/* How large an entry may be depends on N, so that is left to the reader. */
bool validate_inversions(struct strict_reader *reader) {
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

bool judge_inversions(const struct test *test, const struct entry *entry) {
    return entry->value == test->answer[entry->place] ||
           reject(entry->fault, entry->at,
                  "entry %zu of %zu is %" PRId64 ", but should be %" PRIu32, entry->place + 1,
                  test->n, entry->value, test->answer[entry->place]);
}

static bool are_greater_by(const uint32_t *numbers, const uint32_t *others, size_t n,
                           uint32_t gap) {
    for (size_t i = 0; i < n; i++)
        if (numbers[i] != others[i] + gap)
            return false;
    return true;
}

/* Whether the numbers, counted from 0 or from 1, are the permutation with this inversion table. */
static bool have_table(const uint32_t *numbers, const uint32_t *table, size_t n) {
    uint32_t *perm = pk_pages_new(n, sizeof *perm);
    bool is_same = perm && pk_from_inversion_table(NULL, table, n, perm) == PK_OK &&
                   (are_greater_by(numbers, perm, n, 0) || are_greater_by(numbers, perm, n, 1));
    pk_pages_free(perm);
    return is_same;
}

const char *name_mistaken_table(const struct test *test, const uint32_t *numbers) {
    if (have_table(numbers, test->answer, test->n))
        return "the inverse permutation, not its table";
    if (have_table(numbers, test->items, test->n))
        return "the permutation itself, not the table of its inverse";
    return are_greater_by(numbers, test->answer, test->n, 1) ? "the answer counted from 1" : NULL;
}
