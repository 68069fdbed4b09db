#include "commands/table_options.h"

#include "table/fields.h"
#include "text/decimal.h"

const struct parameter operand_ref = {.name = "REF", .kind = VALUE_INPUT};

const struct parameter operand_data = {
    .name = "DATA",
    .kind = VALUE_INPUT,
    .is_optional = true,
    .is_stdin_by_default = true,
};

static const struct parameter option_key = {
    .name = "key",
    .letter = 'k',
    .kind = VALUE_TEXT,
    .value_name = "COLUMNS",
    .help = "Take the keys from these columns: names, or numbers from 1, with commas between "
            "(name:2024 for a name made of digits). A name implies a header. Without this, a file "
            "is a plain list and the whole line is the key.",
};

const struct parameter option_header = {
    .name = "header",
    .help = "The first row, below any skipped lines, is a header.",
};

const struct parameter option_no_header = {.name = "no-header", .help = "There is no header."};

const struct parameter option_skip = {
    .name = "skip",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "The first N lines are a title.",
};

const struct parameter option_delimiter = {
    .name = "delimiter",
    .letter = 'd',
    .kind = VALUE_TEXT,
    .value_name = "CHAR",
    .help = "Split rows at this character, or at tab, space (runs of them) or none (default: the "
            "first of tab, semicolon, comma and | that splits the rows evenly, else spaces).",
};

const struct option_group reading_options = {
    .title = "Reading the files",
    .options =
        PARAMETERS(&option_key, &option_header, &option_no_header, &option_skip, &option_delimiter),
    .has_twins = true,
};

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
    .help = "Keep all columns through this one in front (default: the first, unless the other "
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

static enum side side_of(enum role role) {
    return role == REF ? SIDE_REF : SIDE_DATA;
}

/* The option for this file alone if it was given, and otherwise the shared option. */
static const struct argument *find_for(const struct call *call, const struct parameter *option,
                                       enum role role) {
    const struct argument *own = call_find(call, option, side_of(role));
    return own ? own : call_find(call, option, SIDE_BOTH);
}

/* Reads one column from `*text`, up to a comma; a name in double quotes may hold commas. */
static bool parse_column(const char **text, struct column_choice *column) {
    static const char name_mark[] = "name:";
    bool is_name = starts_with(string_of(*text), string_of(name_mark));
    const char *start = *text + (is_name ? sizeof name_mark - 1 : 0);
    const char *close = *start == '"' ? strchr(start + 1, '"') : NULL;
    *text = close ? close + 1 : start + strcspn(start, ",");
    *column = (struct column_choice){close ? between(start + 1, close) : between(start, *text), 0};
    uint64_t number;
    if (!is_name && !close &&
        parse_decimal(trimmed(column->name), &number) != DECIMAL_NOT_A_NUMBER) {
        column->number = number;
        return number > 0 && number <= PK_MAX_ITEMS;
    }
    return trimmed(column->name).size > 0 && (**text == ',' || **text == '\0');
}

static int refuse_columns(const struct call *call, const struct argument *argument) {
    return wrong_call(call, "--%s%s takes a column's name, or its number from 1, not %s",
                      side_prefix(argument->side), argument->parameter->name,
                      quote_text(argument->text).text);
}

static int add_key_columns(const struct call *call, const struct argument *argument,
                           struct file_settings *settings) {
    const char *text = argument->text;
    do {
        if (settings->key_parts == MOST_KEY_COLUMNS)
            return wrong_call(call, "a key has at most %d columns", MOST_KEY_COLUMNS);
        if (!parse_column(&text, &settings->key[settings->key_parts++]))
            return refuse_columns(call, argument);
    } while (*text++ == ',');
    return EXIT_DONE;
}

/* "-k a -k b" is "-k a,b": keeping only the last would match on half the key. */
static int read_key(const struct call *call, enum role role, struct file_settings *settings) {
    settings->key_is_per_file = call_find(call, &option_key, side_of(role)) != NULL;
    enum side side = settings->key_is_per_file ? side_of(role) : SIDE_BOTH;
    int status = EXIT_DONE;
    for (size_t i = 0; i < call->argument_count && status == EXIT_DONE; i++)
        if (call->arguments[i].parameter == &option_key && call->arguments[i].side == side)
            status = add_key_columns(call, &call->arguments[i], settings);
    return status;
}

static int read_header(const struct call *call, enum role role, struct file_settings *settings) {
    settings->header_is_per_file = call_find(call, &option_header, side_of(role)) ||
                                   call_find(call, &option_no_header, side_of(role));
    enum side side = settings->header_is_per_file ? side_of(role) : SIDE_BOTH;
    bool yes = call_find(call, &option_header, side) != NULL;
    bool no = call_find(call, &option_no_header, side) != NULL;
    if (yes && no)
        return wrong_call(call, "--%sheader and --%sno-header contradict each other",
                          side_prefix(side), side_prefix(side));
    settings->header = yes ? HEADER_YES : no ? HEADER_NO : HEADER_UNSAID;
    return EXIT_DONE;
}

/* 0 for text that names no delimiter. */
static char parse_delimiter(const char *text) {
    for (const struct delimiter_name *name = delimiter_names; name->delimiter; name++)
        if (strcmp(strcmp(text, "\\t") == 0 ? "tab" : text, name->option) == 0)
            return name->delimiter;
    if (strlen(text) != 1 || (uint8_t)*text > 0x7f || *text == '"' || is_line_end(*text))
        return 0;
    return *text;
}

int read_file_settings(const struct call *call, enum role role, struct file_settings *settings) {
    const struct argument *skip = find_for(call, &option_skip, role);
    const struct argument *delimiter = find_for(call, &option_delimiter, role);
    *settings = (struct file_settings){
        .prefix = side_prefix(side_of(role)),
        .skip = skip ? skip->number : 0,
        .skip_is_per_file = skip && skip->side != SIDE_BOTH,
    };
    if (delimiter && !(settings->delimiter = parse_delimiter(delimiter->text)))
        return wrong_call(call,
                          "a delimiter is tab, space, none, or one ASCII character other than a "
                          "quote or a line end, not %s",
                          quote_text(delimiter->text).text);
    int status = read_key(call, role, settings);
    return status == EXIT_DONE ? read_header(call, role, settings) : status;
}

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
    if (file->key_parts > 0 && (file->key_is_per_file || is_both))
        return wrong_call(call, "--%s takes the keys from the header, so --%skey has no meaning",
                          option->name, file->key_is_per_file ? file->prefix : "");
    if (file->header == HEADER_NO && (file->header_is_per_file || is_both))
        return wrong_call(call, "--%s needs a header", option->name);
    take_keys_from_header(file);
    return EXIT_DONE;
}

static int read_keep(const struct call *call, struct table_settings *settings) {
    const struct argument *keep = call_find(call, &option_keep, SIDE_BOTH);
    if (!keep)
        return EXIT_DONE;
    if (!call_has(call, &option_columns) && !call_has(call, &option_ref_columns))
        return wrong_call(call, "--keep goes with --columns or --ref-columns");
    struct file_settings *keeper = &settings->files[call_has(call, &option_columns) ? DATA : REF];
    keeper->has_keep = true;
    const char *text = keep->text;
    if (!parse_column(&text, &keeper->keep))
        return refuse_columns(call, keep);
    return *text ? wrong_call(call, "--keep takes one column, and keeps all through it")
                 : EXIT_DONE;
}

int read_table_settings(const struct call *call, struct table_settings *settings) {
    *settings = (struct table_settings){0};
    int status = read_rules(call, &settings->rules);
    for (enum role role = REF; role < ROLES && status == EXIT_DONE; role++)
        status = read_file_settings(call, role, &settings->files[role]);
    if (status == EXIT_DONE)
        status = choose_columns(call, &option_ref_columns, &option_columns, &settings->files[REF]);
    if (status == EXIT_DONE)
        status = choose_columns(call, &option_columns, &option_ref_columns, &settings->files[DATA]);
    return status == EXIT_DONE ? read_keep(call, settings) : status;
}
