#include "call/options.h"
#include "perms/commands/form_options.h"

static int run_convert(const struct call *call) {
    const struct transform transform = {{call_text(call, &operand_file)}, 1, NULL, NULL};
    return run_transform(call, FORM_ONE_LINE, transform);
}

const struct command command_convert = {
    .name = "convert",
    .summary = "Write a permutation in another form",
    .description =
        "Writes the permutation in FILE in another form.\n"
        "A list may be separated by white space, commas or semicolons, and stand in one pair of "
        "brackets. A NumPy .npy vector of whole numbers is read too, and is written when the name "
        "after -o ends in .npy. Codes and ranks count from 0, whatever --base says.",
    .example = "$ echo 5 9 1 8 2 6 4 7 3 | permkit convert --to cycles\n"
               "(1 5 2 9 3)(4 8 7)(6)\n"
               "$ echo 197175 | permkit convert --from rank --size 9\n"
               "5 9 1 8 2 6 4 7 3\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&form_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_convert,
};
