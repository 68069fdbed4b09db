#include "call/options.h"
#include "npy/numbers.h"
#include "tables/commands/two_files.h"
#include "text/decimal.h"

static const char ONE_LINE_EACH[] =
    "Line i of the result answers key i, so `match` cannot skip keys or add rows; `reorder` can.";

static const struct parameter option_missing = {
    .name = "missing",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "fill"),
    .why_no_others = ONE_LINE_EACH,
    .help = "For a key of REF that is not in DATA: fail (the default), or print NA.",
};

static const struct parameter option_extra = {
    .name = "extra",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "drop"),
    .why_no_others = ONE_LINE_EACH,
    .help = "For a row of DATA that is not in REF: fail (the default), or ignore it.",
};

static const struct parameter option_duplicates = {
    .name = "duplicates",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "pair", "first", "last"),
    .why_no_others = ONE_LINE_EACH,
    .help = "For a key that repeats: fail (the default), pair the k-th mention with the k-th row, "
            "or give every mention the first or the last row.",
};

static const struct policy_options policy_options = {&option_missing, &option_extra,
                                                     &option_duplicates};

static void write_with_fill(const struct call *call, const struct join *join) {
    for (size_t i = 0; i < join->tables[REF].count; i++) {
        uint32_t position = join->result.positions[i];
        char digits[LONGEST_DECIMAL];
        pk_string text = position == PK_NONE
                             ? join->policy.fill
                             : between(digits, format_decimal(digits, position + call_base(call)));
        output_bytes(call->output, text.data, text.size);
        output_text(call->output, "\n");
    }
}

static bool write_positions(const struct call *call, const struct join *join) {
    if (join->result.missing > 0 && wants_npy(call))
        return fail("a .npy file of integers cannot hold NA; write text instead");
    if (join->result.missing > 0 && call_has(call, &option_fill))
        write_with_fill(call, join);
    else
        write_vector(call->context, call->output, join->result.positions, join->tables[REF].count,
                     call_base(call), '\n');
    return true;
}

static int run_match(const struct call *call) {
    struct table_files files = {0};
    struct join join = {.context = call->context, .tables = files.tables};
    if (!read_policy(call, &policy_options, &join.policy) ||
        !read_both_settings(call, FOR_POSITIONS, FOR_POSITIONS, files.settings))
        return EXIT_WRONG_CALL;

    bool ok = open_both(call, &files) && read_or_explain(call->context, files.tables) &&
              join_or_explain(call, &policy_options, &join) && write_positions(call, &join);
    join_free(&join);
    return exit_status(close_tables(&files) && ok);
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_missing, &option_fill, &option_extra, &option_duplicates,
                          &option_base, &option_quiet),
};

const struct command command_match = {
    .name = "match",
    .summary = "Print the position in DATA of each key of REF",
    .description = "For each key of REF, prints its position in DATA, one on each line. Positions "
                   "count rows, not headers or blank lines; with --columns they count the columns "
                   "after those that are kept.\n"
                   "A missing, extra or repeated key is an error unless an option allows it. When "
                   "the keys pair off one to one, the result is a permutation for 'permkit apply'.",
    .example = "$ printf 'oak\\nelm\\nash\\n' > wanted.txt\n"
               "$ printf 'ash\\noak\\nelm\\n' | permkit match wanted.txt\n"
               "2\n3\n1\n",
    .operands = PARAMETERS(&operand_ref, &operand_data),
    .groups = GROUPS(&own_options, &paired_reading_options, &column_options, &equality_options),
    .writes_npy = true,
    .run = run_match,
};
