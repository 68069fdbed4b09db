/* Cycle notation. An input is options, "%%\n" and the text. Among the options, `z` counts from zero
 * and `s` gives a size. */
#include "driver.h"
#include "plain_numbers.h"
#include "properties.h"

enum { LARGEST_SIZE = 2000 };

/* One large element is a fair request for gigabytes, unless it is past the limit. */
static bool may_imply_large_size(pk_string text) {
    if (!has_only_plain_numbers(text))
        return true;
    for (pk_string digits; (digits = take_digits(&text)).size > 0;)
        if (value_of(digits) >= LARGEST_SIZE && value_of(digits) <= PK_MAX_ITEMS)
            return true;
    return false;
}

static pk_string take_cycle(pk_string *rest) {
    pk_string cycle = {rest->data, 0};
    while (cycle.size < rest->size && *end_of(cycle) != ')' && *end_of(cycle) != ']')
        cycle.size++;
    *rest = between(end_of(cycle) + (cycle.size < rest->size), end_of(*rest));
    return cycle;
}

static void require_images(pk_string cycles, pk_string one_line, uint32_t base) {
    uint64_t images[LARGEST_SIZE + 1];
    for (size_t item = 0; item <= LARGEST_SIZE; item++)
        images[item] = item;
    while (cycles.size > 0) {
        pk_string cycle = take_cycle(&cycles);
        pk_string first = take_digits(&cycle);
        for (pk_string element = first, next; element.size > 0; element = next) {
            next = take_digits(&cycle);
            require(value_of(element) <= LARGEST_SIZE);
            images[value_of(element)] = value_of(next.size > 0 ? next : first);
        }
    }
    for (size_t item = base; item <= LARGEST_SIZE; item++) {
        pk_string image = take_digits(&one_line);
        require(images[item] == (image.size > 0 ? value_of(image) : item));
    }
}

void try_input(pk_string bytes) {
    pk_string options = take_part(&bytes);
    uint32_t base = !has_byte(options, 'z');
    const char *size = has_byte(options, 's') || may_imply_large_size(bytes) ? "--size 70" : "";
    struct outcome read = run_on(bytes, "convert A --from cycles --base %u %s", base, size);
    if (read.status != EXIT_DONE)
        return;
    require(is_permutation(read.output, base));
    if (has_only_plain_numbers(bytes))
        require_images(bytes, read.output, base);
    size_t n = count_numbers(read.output);
    pk_string cycles =
        result_of(run_on(read.output, "convert A --to cycles --base %u --size %zu", base, n));
    require_images(cycles, read.output, base);
    if (base == 1)
        require_images(result_of(run_on(read.output, "convert A --to gap --size %zu", n)),
                       read.output, base);
}
