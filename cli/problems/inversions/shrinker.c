/* Any entries can go or fall, if each that is left is cut down to what its new place allows. The
 * lines keep their length, since a solution may fail only on several. */
#include "problems/shrinker.h"

#include "problems/inversions/inversions.h"
#include "support/bits.h"

enum { EDIT_ZERO = EDIT_REMOVE + 1, EDIT_HALVE, EDIT_LESS_ONE, EDIT_SHORTER_LINES, EDITS };

static uint32_t entry_after(const struct test *test, size_t item, struct change change) {
    const uint32_t entry = ((const uint32_t *)test->items)[item];
    if (!is_changed(change, item) || change.edit == EDIT_SHORTER_LINES || entry == 0)
        return entry;
    return change.edit == EDIT_ZERO ? 0 : change.edit == EDIT_HALVE ? entry / 2 : entry - 1;
}

static bool alters_entry(const struct test *test, uint32_t edit, size_t item) {
    return edit == EDIT_SHORTER_LINES ? item == 0 : ((const uint32_t *)test->items)[item] > 0;
}

static size_t entries_on_a_line(const struct test *test, struct change change) {
    const pk_string line = first_line(test->text);
    size_t entries = 1;
    for (size_t i = 0; i < line.size; i++)
        entries += line.data[i] == ' ';
    return entries - (change.edit == EDIT_SHORTER_LINES && entries > 1 && entries < test->n);
}

static bool write_entries(const struct test *test, struct change change, struct output *output) {
    const size_t n = count_left(test, change);
    const size_t on_a_line = entries_on_a_line(test, change);
    for (size_t item = 0, written = 0; item < test->n; item++) {
        if (is_removed(change, item))
            continue;
        const size_t most = n - ++written;
        output_format(output, "%zu%c", min_size(entry_after(test, item, change), most),
                      most == 0 || written % on_a_line == 0 ? '\n' : ' ');
    }
    return true;
}

const struct shrinker inversions_shrinker = {EDITS, alters_entry, write_entries};
