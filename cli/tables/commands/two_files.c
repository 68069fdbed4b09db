#include "tables/commands/two_files.h"

const struct parameter operand_ref = {.name = "REF", .kind = VALUE_INPUT};

static const struct parameter option_columns = {
    .name = "columns",
    .help = "DATA's keys are the names in its header, and its columns take the place of rows.",
};

const struct parameter option_symmetric = {
    .name = "symmetric",
    .help = "DATA is a square matrix, whose rows and columns move together. If it has a header, "
            "its first column holds the rows' names.",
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
            "unless the other "
            "file names it).",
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

const struct parameter option_quiet = {
    .name = "quiet",
    .letter = 'q',
    .help = "Print no notes, such as how many rows were left out.",
};

const struct parameter option_fill = {
    .name = "fill",
    .kind = VALUE_TEXT,
    .value_name = "TEXT",
    .help = "Under --missing fill, write TEXT in place of NA.",
};

static int read_affixes(const struct call *call, const struct parameter *option,
                        struct affixes *affixes) {
    for (size_t i = 0; i < call->argument_count; i++) {
        if (call->arguments[i].parameter != option)
            continue;
        if (affixes->count == MOST_AFFIXES)
            return wrong_call(call, "--%s can be given at most %d times", option->name,
                              MOST_AFFIXES);
        affixes->texts[affixes->count++] = string_of(call->arguments[i].text);
    }
    return EXIT_DONE;
}

static int read_rules(const struct call *call, struct key_rules *rules) {
    rules->is_exact = call_has(call, &option_exact);
    rules->ignores_case = call_has(call, &option_ignore_case);
    rules->ignores_zeros = call_has(call, &option_ignore_zeros);
    int status = read_affixes(call, &option_strip_prefix, &rules->prefixes);
    return status == EXIT_DONE ? read_affixes(call, &option_strip_suffix, &rules->suffixes)
                               : status;
}

/* A shared --key or --no-header is then for the other file, if that has its keys in rows. */
static int choose_columns(const struct call *call, const struct parameter *option,
                          const struct parameter *other_option, struct file_settings *file) {
    if (!call_has(call, option))
        return EXIT_DONE;
    bool is_both = call_has(call, other_option);
    if (file->key_parts > 0 && (file->key_scope == PER_FILE || is_both))
        return wrong_call(call, "--%s takes the keys from the header, so --%skey has no meaning",
                          option->name, file->key_scope == PER_FILE ? file->prefix : "");
    if (file->header == SAID_NO && (file->header_scope == PER_FILE || is_both))
        return wrong_call(call, "--%s needs a header", option->name);
    take_keys_from_header(file);
    return EXIT_DONE;
}

int read_keep(const struct call *call, const struct parameter *option,
              struct file_settings *settings) {
    const struct argument *keep = call_find(call, option, BOTH_SIDES);
    if (!keep)
        return EXIT_DONE;
    if (!settings->has_column_items)
        return wrong_call(call, "--keep goes with an option that moves columns, such as --columns");
    if (settings->is_symmetric && strcmp(keep->text, "0") == 0)
        return wrong_call(call,
                          "under --symmetric, only a matrix without a header keeps no column");
    settings->has_keep = true;
    return strcmp(keep->text, "0") == 0 ? EXIT_DONE : read_one_column(call, keep, &settings->keep);
}

int read_pair_settings(const struct call *call, struct file_settings settings[SIDES]) {
    int status = EXIT_DONE;
    for (enum side side = REF; side < SIDES && status == EXIT_DONE; side++) {
        status = read_file_settings(call, side, &settings[side]);
        if (status == EXIT_DONE)
            status = read_rules(call, &settings[side].rules);
    }
    settings[DATA].is_symmetric = call_has(call, &option_symmetric);
    const struct parameter *for_data =
        settings[DATA].is_symmetric ? &option_symmetric : &option_columns;
    if (status == EXIT_DONE)
        status = choose_columns(call, &option_ref_columns, for_data, &settings[REF]);
    if (status == EXIT_DONE)
        status = choose_columns(call, for_data, &option_ref_columns, &settings[DATA]);
    return status == EXIT_DONE ? read_keep(call, &option_keep,
                                           &settings[settings[DATA].has_column_items ? DATA : REF])
                               : status;
}
