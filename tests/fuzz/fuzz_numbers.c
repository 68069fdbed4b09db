/* Lists of numbers, codes and ranks. An input is options, "%%\n" and the text. Among the options,
 * `l`, `t` and `r` choose a Lehmer code, an inversion table or a rank, `z` counts from zero, `e`
 * reads each line by itself, and a number is the size. */
#include "driver.h"
#include "io/lines.h"
#include "plain_numbers.h"
#include "properties.h"

#include <inttypes.h>

enum { LARGEST_SIZE = 2000 };

static const char *form_among(pk_string options) {
    return has_byte(options, 'l')   ? "lehmer"
           : has_byte(options, 't') ? "inversion-table"
           : has_byte(options, 'r') ? "rank"
                                    : NULL;
}

/* Lines have a reader of their own, which must agree with that of whole files. */
static void try_each(pk_string bytes, uint32_t base, const char *reading) {
    struct outcome each = run_on(bytes, "convert A --each --base %u %s", base, reading);
    if (is_plain(bytes) && is_one_line(bytes) && count_numbers(bytes) > 0) {
        struct outcome whole = run_on(bytes, "convert A --base %u %s", base, reading);
        require(each.status == whole.status && strings_equal(each.output, whole.output));
    }
    for (pk_string rest = each.output; rest.size > 0;) {
        pk_string line = first_line(rest);
        require(is_permutation(line, base));
        rest = between(end_of(line) + 1, end_of(rest));
    }
}

void try_input(pk_string bytes) {
    pk_string options = take_part(&bytes);
    const char *form = form_among(options);
    uint32_t base = !has_byte(options, 'z');
    bool is_each = has_byte(options, 'e');
    pk_string size = take_digits(&options);
    struct phrase reading = {""};
    if (form)
        phrase_add(&reading, "--from %s", form);
    if (size.size > 0)
        phrase_add(&reading, " --size %" PRIu64, value_of(size) % LARGEST_SIZE);
    if (is_each) {
        try_each(bytes, base, reading.text);
        return;
    }
    struct outcome read = run_on(bytes, "convert A --base %u %s", base, reading.text);
    if (read.status != EXIT_DONE)
        return;
    require(is_permutation(read.output, base));
    pk_string written =
        result_of(run_on(read.output, "convert A --base %u --size %zu --to %s", base,
                         count_numbers(read.output), form ? form : "one-line"));
    require(!has_only_plain_numbers(bytes) || have_same_numbers(written, bytes));
}
