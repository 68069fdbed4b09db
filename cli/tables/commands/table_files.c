#include "tables/commands/table_files.h"

#include "call/options.h"
#include "call/suggest.h"
#include "io/progress.h"
#include "tables/explain/mismatch.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

int run_on_one_file(const struct call *call, const struct parameter *operand,
                    const struct file_settings *settings,
                    int use(const struct call *call, struct table *table)) {
    struct input input;
    if (!input_open(&input, call_text(call, operand)))
        return EXIT_FAILED;
    struct budget budget = budget_for(input.text.size);
    struct table table = {.input = &input, .settings = settings, .budget = &budget};
    int status =
        read_alone(call->context, &table) ? use(call, &table) : exit_status(report_fault(&table));
    table_clear(&table);
    return input_close(&input) ? status : EXIT_FAILED;
}

/* The place of the option's value among `names`, which end in NULL; past them if there is no such
 * option. */
static uint32_t rule_chosen(const struct call *call, const struct parameter *option,
                            const char *const *names) {
    const char *text = option ? call_text(call, option) : NULL;
    uint32_t rule = 0;
    while (names[rule] && (!option || (text && strcmp(text, names[rule]) != 0)))
        rule++;
    return rule;
}

static int read_policy(const struct call *call, const struct pair_command *command,
                       struct policy *policy) {
    const char *fill = call_text(call, &option_fill);
    *policy = (struct policy){
        rule_chosen(call, command->missing, CHOICES("error", "skip", "fill")),
        rule_chosen(call, command->extra, CHOICES("error", "drop", "append")),
        rule_chosen(call, command->duplicates, CHOICES("error", "pair", "first", "last", "all")),
        string_of(fill ? fill : "NA"),
    };
    if (fill && policy->missing != MISSING_FILL)
        return wrong_call(call, "--fill goes with --missing fill");
    return is_one_line(policy->fill) ? EXIT_DONE
                                     : wrong_call(call, "--fill cannot hold a line end");
}

static int read_call(const struct call *call, const struct pair_command *command,
                     struct join *join) {
    int status = read_policy(call, command, &join->policy);
    if (status == EXIT_DONE)
        status = read_pair_settings(call, join->settings);
    for (enum side side = REF; side < SIDES; side++)
        join->settings[side].purpose = command->uses[side];
    return status == EXIT_DONE && command->settle ? command->settle(call, join->settings) : status;
}

static bool read_both(struct join *join) {
    struct table *tables = join->tables;
    if (!read_pair(join->context, tables))
        return report_pair_fault(tables);
    report_doubts(&tables[REF]);
    report_doubts(&tables[DATA]);
    return true;
}

int run_on_two_files(const struct call *call, const struct pair_command *command,
                     int use(const struct call *call, struct join *join)) {
    struct join join = {.context = call->context};
    struct input inputs[SIDES];
    int status = read_call(call, command, &join);
    if (status != EXIT_DONE)
        return status;
    if (!input_open(&inputs[REF], call_text(call, &operand_ref)))
        return EXIT_FAILED;
    status = EXIT_FAILED;
    if (input_open(&inputs[DATA], call_text(call, &operand_data))) {
        struct budget budget = budget_for(inputs[REF].text.size + inputs[DATA].text.size);
        for (enum side side = REF; side < SIDES; side++)
            join.tables[side] = (struct table){
                .input = &inputs[side], .settings = &join.settings[side], .budget = &budget};
        status = read_both(&join) ? use(call, &join) : EXIT_FAILED;
        join_free(&join);
        status = input_close(&inputs[DATA]) ? status : EXIT_FAILED;
    }
    return input_close(&inputs[REF]) ? status : EXIT_FAILED;
}

static void offer(const struct parameter *option, const char *what) {
    explain("To allow %s, give --%s %s.", what, option->name,
            list_choices(option->choices + 1).text);
}

static bool explain_fault(const struct pair_command *command, struct join *join) {
    for (enum side side = REF; side < SIDES; side++)
        if (!find_rows(join->context, &join->tables[side]))
            return report_fault(&join->tables[side]);
    report_mismatch(join);
    if (join->fault.has_missing)
        offer(command->missing, "missing keys");
    if (join->fault.has_extra)
        offer(command->extra, "extra ones");
    if (join->fault.has_repeats)
        offer(command->duplicates, "repeats");
    return false;
}

bool join_or_explain(const struct call *call, const struct pair_command *command,
                     struct join *join) {
    progress_stage("matching");
    if (!join_keys(join))
        return fail_no_memory();
    if (has_fault(join))
        return explain_fault(command, join);
    bool is_quiet = call_has(call, &option_quiet);
    if (!is_quiet)
        note_what_was_allowed(join);
    if (!is_quiet || call_has(call, &option_strict))
        warn_of_what_was_allowed(join);
    return true;
}
