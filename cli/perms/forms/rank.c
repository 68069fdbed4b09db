/* Ranks as decimal text, for at most PK_MAX_RANK_ITEMS items. */
#include "io/lines.h"
#include "perms/forms/form.h"
#include "perms/forms/long_number.h"
#include "support/pages.h"

#include <inttypes.h>
#include <stdlib.h>

static bool require_digits(const struct excerpt *excerpt) {
    const struct input *input = excerpt->input;
    pk_string text = excerpt->text;
    const char *at = text.data;
    while (at < end_of(text) && is_digit(*at))
        at++;
    if (at == end_of(text) && text.size > 0)
        return true;
    pk_string rest = trimmed(between(at, end_of(text)));
    if (at == text.data)
        return fail_at(input, at, "expected a rank, a whole number of 0 or more, but found %s",
                       quote(first_line(rest)).text);
    fail_at(input, rest.data, "a rank is one whole number, but %s follows its digits",
            quote(first_line(rest)).text);
    return excerpt->settings->offers_each && rest.size > 0 && is_digit(*rest.data) &&
           !is_one_line(between(at, rest.data)) && explain("If each line is a rank, add --each.");
}

bool fail_rank_too_large(const struct input *input, pk_string digits, size_t n) {
    enum { LARGEST_SHORT_FACTORIAL = 20 };
    fail_at(input, digits.data, "the rank %s is too large for %s", quote(digits).text,
            counted(n, "item").text);
    if (n > LARGEST_SHORT_FACTORIAL)
        return explain("Ranks count from 0, and the last is %zu! - 1.", n);
    uint64_t factorial = 1;
    for (size_t factor = 2; factor <= n; factor++)
        factorial *= factor;
    return explain("Ranks count from 0, and the last is %zu! - 1 = %" PRIu64 ".", n, factorial - 1);
}

static pk_string without_leading_zeros(pk_string digits) {
    while (digits.size > 1 && *digits.data == '0')
        digits = between(digits.data + 1, end_of(digits));
    return digits;
}

bool parse_rank(struct excerpt *excerpt, struct parsed *parsed) {
    enum { MOST_DIGITS_IN_A_WORD = 20 };
    if (!require_digits(excerpt))
        return false;
    excerpt->text = without_leading_zeros(excerpt->text);
    parsed->n = excerpt->settings->size;
    return excerpt->text.size <= MOST_DIGITS_IN_A_WORD * pk_rank_words(parsed->n) ||
           fail_rank_too_large(excerpt->input, excerpt->text, parsed->n);
}

bool build_rank(const struct excerpt *excerpt, const struct parsed *parsed, uint32_t *values) {
    struct long_number rank;
    if (!long_number_parse(&rank, excerpt->text))
        return false;
    announce_stage(excerpt->settings, "unranking");
    pk_status status = pk_from_rank(excerpt->context, rank.words, rank.count, parsed->n, values);
    pk_pages_free(rank.words);
    return status == PK_OUT_OF_RANGE ? fail_rank_too_large(excerpt->input, excerpt->text, parsed->n)
                                     : succeeded(status);
}

bool write_rank(const struct form_writer *writer, const uint32_t *values, size_t n) {
    struct long_number rank;
    if (!long_number_new(&rank, pk_rank_words(n)))
        return false;
    announce_stage(writer->settings, "ranking");
    bool ok = succeeded(pk_to_rank(writer->context, values, n, rank.count, rank.words));
    if (ok) {
        announce_stage(writer->settings, "writing");
        char *digits = long_number_text(&rank);
        output_text(writer->output, digits);
        output_text(writer->output, "\n");
        free(digits);
    }
    pk_pages_free(rank.words);
    return ok;
}
