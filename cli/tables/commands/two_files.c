#include "tables/commands/two_files.h"

#include "call/options.h"
#include "call/suggest.h"
#include "io/progress.h"
#include "tables/explain/mismatch.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"

const struct parameter operand_ref = {.name = "REF", .kind = VALUE_INPUT};

static const struct parameter option_columns = {
    .name = "columns",
    .help = "DATA's keys are the names in its header, and its columns take the place of rows.",
};

static const struct parameter option_ref_columns = {
    .name = "ref-columns",
    .help = "REF's keys are the names in its header.",
};

static const struct parameter option_keep = {
    .name = "keep",
    .kind = VALUE_TEXT,
    .value_name = "COLUMN",
    .help = "Keep all columns through this one in front, or with 0 none (default: the first, "
            "unless the other file names it).",
};

const struct option_group column_options = {
    .title = "Columns as keys",
    .options = PARAMETERS(&option_columns, &option_ref_columns, &option_keep),
};

static const struct parameter option_exact = {
    .name = "exact",
    .help = "Do not ignore outer white space and Unicode composition.",
};

static const struct parameter option_ignore_case = {
    .name = "ignore-case",
    .letter = 'i',
    .help = "Ignore letter case, in any script.",
};

static const struct parameter option_ignore_zeros = {
    .name = "ignore-leading-zeros",
    .help = "Ignore the leading zeros of keys that are all digits.",
};

static const struct parameter option_strip_prefix = {
    .name = "strip-prefix",
    .kind = VALUE_TEXT,
    .value_name = "S",
    .help = "Ignore S at the start of a key. Repeatable.",
};

static const struct parameter option_strip_suffix = {
    .name = "strip-suffix",
    .kind = VALUE_TEXT,
    .value_name = "S",
    .help = "Ignore S at the end of a key. Repeatable.",
};

const struct option_group equality_options = {
    .title = "When keys are equal",
    .options = PARAMETERS(&option_exact, &option_ignore_case, &option_ignore_zeros,
                          &option_strip_prefix, &option_strip_suffix),
};

const struct parameter option_fill = {
    .name = "fill",
    .kind = VALUE_TEXT,
    .value_name = "TEXT",
    .help = "Under --missing fill, write TEXT in place of NA.",
};

static bool read_affixes(const struct call *call, const struct parameter *option,
                         struct affixes *affixes) {
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].parameter != option)
            continue;
        if (affixes->count == MOST_AFFIXES)
            return refuse_call(call, "--%s can be given at most %d times", option->name,
                               MOST_AFFIXES);
        affixes->texts[affixes->count++] = string_of(call->arguments[i].text);
    }
    return true;
}

static bool read_rules(const struct call *call, struct key_rules *rules) {
    rules->is_exact = call_has(call, &option_exact);
    rules->ignores_case = call_has(call, &option_ignore_case);
    rules->ignores_zeros = call_has(call, &option_ignore_zeros);
    return read_affixes(call, &option_strip_prefix, &rules->prefixes) &&
           read_affixes(call, &option_strip_suffix, &rules->suffixes);
}

/* A shared --key or --no-header is then for the other file, if that has its keys in rows. Only a
 * symmetric matrix can do without a header, since its rows have the same names. */
static bool choose_columns(const struct call *call, const struct parameter *option,
                           const struct parameter *other_option, struct file_settings *file) {
    if (!call_has(call, option))
        return true;
    bool is_both = call_has(call, other_option);
    bool lacks_header = file->is_symmetric && file->header == SAID_NO;
    if (file->key_parts > 0 && (file->key_scope == PER_FILE || is_both))
        return refuse_call(call, "--%s takes the keys from the %s, so --%skey has no meaning",
                           option->name, lacks_header ? "first column" : "header",
                           file->key_scope == PER_FILE ? file->prefix : "");
    bool is_for_other =
        file->header_scope == SHARED && (!is_both || other_option == &option_symmetric);
    if (file->header == SAID_NO && !lacks_header && !is_for_other)
        return refuse_call(call, "--%s needs a header", option->name);
    take_keys_from_header(file);
    if (lacks_header)
        file->header = SAID_NO;
    return true;
}

bool read_both_settings(const struct call *call, enum purpose for_ref, enum purpose for_data,
                        struct file_settings settings[SIDES]) {
    struct file_settings *ref = &settings[REF];
    struct file_settings *data = &settings[DATA];
    if (!read_file_settings(call, REF, for_ref, ref) || !read_rules(call, &ref->rules) ||
        !read_file_settings(call, DATA, for_data, data))
        return false;
    data->rules = ref->rules;
    data->is_symmetric = call_has(call, &option_symmetric);
    const struct parameter *data_columns = data->is_symmetric ? &option_symmetric : &option_columns;
    return choose_columns(call, &option_ref_columns, data_columns, ref) &&
           choose_columns(call, data_columns, &option_ref_columns, data) &&
           read_keep(call, &option_keep, data->has_column_items ? data : ref);
}

/* The place of the option's value among `names`, or 0 if it was not given. */
static uint32_t rule_chosen(const struct call *call, const struct parameter *option,
                            const char *const *names) {
    const char *text = call_text(call, option);
    uint32_t rule = 0;
    while (text && names[rule] && strcmp(text, names[rule]) != 0)
        rule++;
    return rule;
}

bool read_policy(const struct call *call, const struct policy_options *options,
                 struct policy *policy) {
    const char *fill = call_text(call, &option_fill);
    *policy = (struct policy){
        options->missing ? rule_chosen(call, options->missing, CHOICES("error", "skip", "fill"))
                         : MISSING_IS_COUNTED,
        options->extra ? rule_chosen(call, options->extra, CHOICES("error", "drop", "append"))
                       : EXTRA_IS_COUNTED,
        rule_chosen(call, options->duplicates, CHOICES("error", "pair", "first", "last", "all")),
        string_of(fill ? fill : "NA"),
    };
    if (fill && policy->missing != MISSING_FILL)
        return refuse_call(call, "--fill goes with --missing fill");
    return is_one_line(policy->fill) || refuse_call(call, "--fill cannot hold a line end");
}

bool open_both(const struct call *call, struct table_files *files) {
    return open_table(files, REF, call_text(call, &operand_ref)) &&
           open_table(files, DATA, call_text(call, &operand_data));
}

bool read_or_explain(pk_context *context, struct table tables[SIDES]) {
    if (!read_pair(context, tables)) {
        report_pair_fault(tables);
        hint_at_reading(context, tables);
        return false;
    }
    report_doubts(&tables[REF]);
    report_doubts(&tables[DATA]);
    return true;
}

static void offer(const struct parameter *option, const char *what) {
    explain("To allow %s, give --%s %s.", what, option->name,
            list_choices(option->choices + 1).text);
}

static bool explain_fault(const struct policy_options *options, const struct join *join) {
    if (!find_rows(join->context, &join->tables[REF]) ||
        !find_rows(join->context, &join->tables[DATA]))
        return report_pair_fault(join->tables);
    report_mismatch(join);
    if (join->fault.has_missing)
        offer(options->missing, "missing keys");
    if (has_split_records(&join->tables[DATA]))
        return false; /* the other rules would drop or move parts of them */
    if (join->fault.has_extra)
        offer(options->extra, "extra ones");
    if (join->fault.has_repeats)
        offer(options->duplicates, "repeats");
    return false;
}

bool wants_join_warnings(const struct call *call) {
    return !call_has(call, &option_quiet) || call_has(call, &option_strict);
}

bool join_or_explain(const struct call *call, const struct policy_options *options,
                     struct join *join) {
    progress_stage("matching");
    if (!join_keys(join))
        return fail_no_memory();
    if (has_fault(join))
        return explain_fault(options, join);
    if (!call_has(call, &option_quiet))
        note_what_was_allowed(join);
    if (wants_join_warnings(call))
        warn_of_what_was_allowed(join);
    return true;
}
