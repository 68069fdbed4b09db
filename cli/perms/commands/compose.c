#include "perms/commands/form_options.h"
#include "support/bits.h"

static const struct parameter operand_a = {.name = "A", .kind = VALUE_INPUT};
static const struct parameter operand_b = {
    .name = "B",
    .kind = VALUE_INPUT,
    .is_optional = true,
    .is_stdin_by_default = true,
};

static const struct parameter option_left_first = {
    .name = "left-first",
    .help = "Apply A first, for i -> B(A(i)). This is A*B in GAP, Sage and SymPy.",
};

static bool equalise_sizes(struct source *a, struct source *b) {
    if (a->n != b->n && !is_cycles(a->excerpt.settings->from))
        return fail("%s has %s, but %s has %zu; the sizes must agree", source_place(a).text,
                    counted(a->n, "item").text, source_place(b).text, b->n);
    a->n = b->n = max_size(a->n, b->n);
    return true;
}

static bool multiply(struct source *sources, const void *shared) {
    const bool *is_left_first = shared;
    struct source *a = &sources[0], *b = &sources[1];
    if (!equalise_sizes(a, b) || !source_convert(a, FORM_ONE_LINE) ||
        !source_convert(b, FORM_ONE_LINE) || !source_prepare_result(a))
        return false;
    announce_stage(a->excerpt.settings, "composing");
    pk_context *context = a->excerpt.context;
    struct source *outer = *is_left_first ? b : a, *inner = *is_left_first ? a : b;
    pk_status status = pk_compose(context, outer->values, inner->values, a->n, a->result.values);
    if (status == PK_OK)
        return source_replace(a, status);
    return source_accept(pk_error_array(context) == 0 ? outer : inner, status);
}

static int run_compose(const struct call *call) {
    bool is_left_first = call_has(call, &option_left_first);
    const struct transform transform = {
        {call_text(call, &operand_a), call_text(call, &operand_b)}, 2, multiply, &is_left_first};
    return run_transform(call, call_from(call), transform);
}

static const struct option_group product_options = {
    .title = "Order",
    .options = PARAMETERS(&option_left_first),
};

const struct command command_compose = {
    .name = "compose",
    .summary = "Write the product of two permutations",
    .description =
        "Writes the permutation i -> A(B(i)), which applies B first. Both files have the "
        "same form and size; cycles are padded to the larger size. Under --each, the lines are "
        "paired in order, or a file's only line is used for all.",
    .example = "$ permkit compose <(echo 2 1 3) <(echo 1 3 2)\n"
               "2 3 1\n"
               "$ permkit compose --from cycles --left-first <(echo '(1 2)') <(echo '(2 3)')\n"
               "(1 3 2)\n",
    .operands = PARAMETERS(&operand_a, &operand_b),
    .groups = GROUPS(&form_options, &product_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_compose,
};
