/* What makes a test of `inversions` valid, and an answer right. */
#include "problems/inversions/inversions.h"

#include "problems/judge.h"
#include "problems/strict.h"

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
           fail_at(entry->input, entry->text.data,
                   "entry %zu of %zu is %" PRId64 ", but should be %" PRIu32, entry->place + 1,
                   test->n, entry->value, test->answer[entry->place]);
}
