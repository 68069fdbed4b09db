#include "commands/two_files.h"

#include "call/suggest.h"
#include "commands/table_options.h"
#include "forms/npy_header.h"
#include "hints/mismatch.h"
#include "hints/remarks.h"
#include "io/progress.h"
#include "reading/items.h"
#include "reading/reading.h"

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

static struct policy read_policy(const struct call *call, const struct policy_options *options) {
    return (struct policy){
        rule_chosen(call, options->missing, CHOICES("error", "skip", "fill")),
        rule_chosen(call, options->extra, CHOICES("error", "drop", "append")),
        rule_chosen(call, options->duplicates, CHOICES("error", "pair", "first", "last", "all")),
    };
}

static bool read_both(struct join *join) {
    struct table *tables = join->tables;
    if (!refuse_npy(tables[REF].input) || !refuse_npy(tables[DATA].input))
        return false;
    if (!read_pair(join->context, tables, &join->settings.rules))
        return report_fault(
            &tables[*tables[REF].fault.text || tables[REF].arena.has_failed ? REF : DATA]);
    report_doubts(&tables[REF]);
    report_doubts(&tables[DATA]);
    return true;
}

int run_on_two_files(const struct call *call, const struct policy_options *options,
                     int use(const struct call *call, struct join *join)) {
    struct join join = {.context = call->context, .policy = read_policy(call, options)};
    struct input inputs[ROLES];
    int status = read_table_settings(call, &join.settings);
    if (status != EXIT_DONE)
        return status;
    if (!input_open(&inputs[REF], call_text(call, &operand_ref)))
        return EXIT_FAILED;
    status = EXIT_FAILED;
    if (input_open(&inputs[DATA], call_text(call, &operand_data))) {
        for (enum role role = REF; role < ROLES; role++)
            join.tables[role] =
                (struct table){.input = &inputs[role], .settings = &join.settings.files[role]};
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

bool join_or_explain(const struct call *call, const struct policy_options *options,
                     struct join *join) {
    progress_stage("matching");
    if (!join_keys(join))
        return fail_no_memory();
    if (!has_fault(join)) {
        if (!call_has(call, &option_quiet))
            note_what_was_allowed(join);
        return true;
    }
    if (!find_rows(join->context, &join->tables[REF]))
        return report_fault(&join->tables[REF]);
    report_mismatch(join);
    if (join->fault.has_missing)
        offer(options->missing, "missing keys");
    if (join->fault.has_extra)
        offer(options->extra, "extra ones");
    if (join->fault.has_repeats)
        offer(options->duplicates, "repeats");
    return false;
}
