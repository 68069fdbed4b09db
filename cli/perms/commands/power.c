#include "call/options.h"
#include "perms/commands/form_options.h"
#include "text/decimal.h"

#include <inttypes.h>

static const struct parameter operand_exponent = {.name = "K", .kind = VALUE_TEXT};

/* No one type holds every K, from INT64_MIN to UINT64_MAX. */
struct exponent {
    int64_t if_negative; /* otherwise 0 */
    uint64_t magnitude;
};

static bool read_exponent(const struct call *call, struct exponent *k) {
    const char *text = call_text(call, &operand_exponent);
    pk_string digits = string_of(text + is_one_of(*text, "+-"));
    const uint64_t most = *text == '-' ? (uint64_t)INT64_MAX + 1 : UINT64_MAX;
    if (parse_decimal(digits, &k->magnitude) != DECIMAL_OK || k->magnitude > most)
        return refuse_call(call, "K is a whole number from %" PRId64 " to %" PRIu64 ", not %s",
                           INT64_MIN, UINT64_MAX, quote_text(text).text);
    k->if_negative = *text == '-' && k->magnitude > 0 ? -(int64_t)(k->magnitude - 1) - 1 : 0;
    return true;
}

static bool raise_to_power(struct source *source, const void *shared) {
    const struct exponent *k = shared;
    if (!source_convert(source, FORM_ONE_LINE) || !source_prepare_result(source))
        return false;
    announce_stage(source->excerpt.settings, "following cycles");
    pk_context *context = source->excerpt.context;
    pk_status status = k->if_negative < 0 ? pk_power(context, source->values, source->n,
                                                     k->if_negative, source->result.values)
                                          : pk_power_unsigned(context, source->values, source->n,
                                                              k->magnitude, source->result.values);
    return source_replace(source, status);
}

static int run_power(const struct call *call) {
    struct exponent k = {0};
    if (!read_exponent(call, &k))
        return EXIT_WRONG_CALL;
    const struct transform transform = {{call_text(call, &operand_file)}, 1, raise_to_power, &k};
    return run_transform(call, call_from(call), transform);
}

const struct command command_power = {
    .name = "power",
    .summary = "Compose a permutation with itself K times",
    .description = "Writes the K-th power of the permutation in FILE. K is any 64-bit integer: 0 "
                   "gives the identity, and -1 the inverse. The time does not depend on K.",
    .example = "$ echo 2 3 1 5 4 | permkit power 1000000000000000000\n"
               "2 3 1 4 5\n"
               "$ echo '(1 2 3 4)' | permkit power -2 --from cycles\n"
               "(1 3)(2 4)\n",
    .operands = PARAMETERS(&operand_exponent, &operand_file),
    .groups = GROUPS(&form_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_power,
};
