#include "call/options.h"
#include "perms/commands/form_options.h"

static enum form other_code(enum form code) {
    return code == FORM_LEHMER ? FORM_INVERSION_TABLE : FORM_LEHMER;
}

/* Either code of a permutation is the other code of its inverse. So if a code is read or written,
 * calling it by the other name is all the inverting there is to do. */
static bool invert(struct source *source, const void *unused) {
    (void)unused;
    enum form to = source->excerpt.settings->to;
    if (!source_convert(source,
                        is_code(to) && !is_code(source->form) ? other_code(to) : source->form))
        return false;
    if (is_code(source->form)) {
        source->form = other_code(source->form);
        return true;
    }
    announce_stage(source->excerpt.settings, "inverting");
    return source_prepare_result(source) &&
           source_replace(source, pk_invert(source->excerpt.context, source->values, source->n,
                                            source->result.values));
}

static int run_invert(const struct call *call) {
    const struct transform transform = {{call_text(call, &operand_file)}, 1, invert, NULL};
    return run_transform(call, call_from(call), transform);
}

const struct command command_invert = {
    .name = "invert",
    .summary = "Write the inverse of a permutation",
    .description = "Writes the inverse of the permutation in FILE: for each value, its position.",
    .example = "$ echo 2 5 1 3 4 | permkit invert\n"
               "3 1 4 5 2\n"
               "$ echo 2 0 1 1 0 | permkit invert --from inversion-table\n"
               "1 3 0 0 0\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&form_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_invert,
};
