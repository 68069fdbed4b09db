#include "tables/commands/reading_options.h"

#include "tables/formats/format.h"
#include "tables/pattern.h"
#include "text/decimal.h"

const struct parameter operand_data = {
    .name = "DATA",
    .kind = VALUE_INPUT,
    .is_optional = true,
    .is_stdin_by_default = true,
};

const struct parameter option_quiet = {
    .name = "quiet",
    .letter = 'q',
    .help = "Print no notes, such as how many rows were left out.",
};

const struct parameter option_symmetric = {
    .name = "symmetric",
    .help = "DATA is a square matrix, whose rows and columns move together. If it has a header, "
            "its first column holds the rows' names. In reorder, --no-header takes the names from "
            "that column alone.",
};

static const struct parameter option_key = {
    .name = "key",
    .letter = 'k',
    .kind = VALUE_TEXT,
    .value_name = "COLUMNS",
    .help = "Take the keys from these columns: names, or numbers from 1, with commas between "
            "(name:2024 for a name made of digits). A name implies a header; in JSON Lines it is a "
            "member, or a path such as a.b. Without this, a file "
            "is a plain list and the whole line is the key.",
};

static const struct parameter option_key_pattern = {
    .name = "key-pattern",
    .kind = VALUE_TEXT,
    .value_name = "REGEX",
    .help = "Take as the key the first group of this Perl-style pattern, or else its whole match. "
            "A key that does not match stays whole.",
};

static const struct parameter option_format = {
    .name = "format",
    .kind = VALUE_CHOICE,
    .value_name = "FORMAT",
    .choices = format_names,
    .help = "Say what an item is (default: by the file's name and its first byte).",
};

static const struct parameter option_header = {
    .name = "header",
    .help = "The first row, below any skipped lines, is a header.",
};

static const struct parameter option_no_header = {.name = "no-header",
                                                  .help = "There is no header."};

static const struct parameter option_header_rows = {
    .name = "header-rows",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "The header is the N rows below any skipped lines. They stay on top, and move with "
            "their columns.",
};

static const struct parameter option_skip = {
    .name = "skip",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "The first N lines are a title.",
};

static const struct parameter option_footer = {
    .name = "footer",
    .kind = VALUE_NUMBER,
    .value_name = "N",
    .help = "The last N lines that are not blank are no items, and stay at the bottom.",
};

static const struct parameter option_delimiter = {
    .name = "delimiter",
    .letter = 'd',
    .kind = VALUE_TEXT,
    .value_name = "CHAR",
    .help = "Split rows at this character, or at tab, space (runs of them), single-space or none "
            "(default: the first of tab, semicolon, comma and | that splits the rows evenly, else "
            "spaces).",
};

static const struct parameter option_quotes = {
    .name = "quotes",
    .kind = VALUE_CHOICE,
    .value_name = "STYLE",
    .choices = CHOICES("double", "backslash", "none"),
    .help =
        "A quote inside quotes is doubled, or follows a backslash; or quotes are plain characters.",
};

static const struct parameter option_line_ends = {
    .name = "line-ends",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("lf", "any"),
    .help = "Only LF and CRLF end a line, or a lone CR does too (the default).",
};

static const struct parameter option_row_names = {
    .name = "row-names",
    .help = "A header that is one field short names columns 2 onward, as R writes it.",
};

static const struct parameter option_no_row_names = {
    .name = "no-row-names",
    .help = "A header that is one field short names columns 1 onward.",
};

static const struct parameter option_empty_rows = {
    .name = "empty-rows",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("drop", "keep"),
    .help = "Leave out a row of empty fields (the default), or count it as pandas and R do. In a "
            "file of one column, a blank line is such a row.",
};

/* All but --key and --key-pattern. */
#define LAYOUT_OPTIONS                                                                           \
    &option_format, &option_header, &option_no_header, &option_header_rows, &option_skip,        \
        &option_footer, &option_delimiter, &option_quotes, &option_line_ends, &option_row_names, \
        &option_no_row_names, &option_empty_rows

const struct option_group reading_options = {
    .title = "Reading the file",
    .options = PARAMETERS(&option_key, &option_key_pattern, LAYOUT_OPTIONS),
};

const struct option_group paired_reading_options = {
    .title = "Reading the files",
    .options = PARAMETERS(&option_key, &option_key_pattern, LAYOUT_OPTIONS),
    .has_sides = true,
};

/* A number is read from its whole cell, so there is no --key-pattern. */
const struct option_group number_reading_options = {
    .title = "Reading the file",
    .options = PARAMETERS(&option_key, LAYOUT_OPTIONS),
};

const struct option_group layout_options = {
    .title = "Reading the file",
    .options = PARAMETERS(LAYOUT_OPTIONS),
};

const struct argument *find_for_side(const struct call *call, const struct parameter *option,
                                     enum side side) {
    const struct argument *own = call_find(call, option, side);
    return own ? own : call_find(call, option, BOTH_SIDES);
}

static enum scope scope_of(const struct argument *argument) {
    return !argument ? NOT_GIVEN : argument->side == BOTH_SIDES ? SHARED : PER_FILE;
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

bool take_column(const struct call *call, const struct argument *argument, const char **rest,
                 struct column_choice *column) {
    if (!parse_column(rest, column))
        return refuse_call(call, "--%s%s takes a column's name, or its number from 1, not %s",
                           side_prefix(argument->side), argument->parameter->name,
                           quote_text(argument->text).text);
    *rest = **rest == ',' ? *rest + 1 : NULL;
    return true;
}

bool read_one_column(const struct call *call, const struct argument *argument,
                     struct column_choice *column) {
    const char *rest = argument->text;
    return take_column(call, argument, &rest, column) &&
           (!rest || refuse_call(call, "--%s%s takes one column", side_prefix(argument->side),
                                 argument->parameter->name));
}

static bool add_key_columns(const struct call *call, const struct argument *argument,
                            struct file_settings *settings) {
    for (const char *rest = argument->text; rest; settings->column_count = ++settings->key_parts) {
        if (settings->key_parts == MOST_KEY_COLUMNS)
            return refuse_call(call, "a key has at most %d columns", MOST_KEY_COLUMNS);
        if (!take_column(call, argument, &rest, &settings->columns[settings->key_parts]))
            return false;
    }
    return true;
}

/* "-k a -k b" is "-k a,b": keeping only the last would match on half the key. */
static bool read_key(const struct call *call, enum side side, struct file_settings *settings) {
    const struct argument *key = find_for_side(call, &option_key, side);
    settings->key_scope = scope_of(key);
    for (const struct argument *next = call->arguments; key && next <= key; next++)
        if (next->parameter == &option_key && next->side == key->side &&
            !add_key_columns(call, next, settings))
            return false;
    return true;
}

/* Of options that answer one question, those for this file alone beat all the shared ones. */
static enum side side_that_decides(const struct call *call, const struct parameter *const *options,
                                   enum side side) {
    for (; *options; options++)
        if (call_find(call, *options, side))
            return side;
    return BOTH_SIDES;
}

static bool read_yes_or_no(const struct call *call, const struct argument *yes,
                           const struct argument *no, enum yes_or_no *answer) {
    *answer = yes ? SAID_YES : no ? SAID_NO : UNSAID;
    if (!yes || !no)
        return true;
    return refuse_call(call, "--%s%s and --%s%s contradict each other", side_prefix(yes->side),
                       yes->parameter->name, side_prefix(no->side), no->parameter->name);
}

static bool read_header(const struct call *call, enum side side, struct file_settings *settings) {
    side = side_that_decides(
        call, PARAMETERS(&option_header, &option_no_header, &option_header_rows), side);
    const struct argument *yes = call_find(call, &option_header, side);
    const struct argument *no = call_find(call, &option_no_header, side);
    const struct argument *rows = call_find(call, &option_header_rows, side);
    if (rows)
        *(rows->number > 0 ? &yes : &no) = rows;
    settings->header_rows = rows ? rows->number : 0;
    settings->header_scope = scope_of(yes ? yes : no);
    return read_yes_or_no(call, yes, no, &settings->header);
}

bool read_either(const struct call *call, enum side side, const struct parameter *yes,
                 const struct parameter *no, enum yes_or_no *answer) {
    side = side_that_decides(call, PARAMETERS(yes, no), side);
    return read_yes_or_no(call, call_find(call, yes, side), call_find(call, no, side), answer);
}

/* 0 for text that names no delimiter. */
static char parse_delimiter(const char *text) {
    text = strcmp(text, "\\t") == 0 ? "tab" : strcmp(text, " ") == 0 ? "space" : text;
    for (const struct delimiter_name *name = delimiter_names; name->delimiter; name++)
        if (strcmp(text, name->option) == 0)
            return name->delimiter;
    if (strlen(text) != 1 || !can_delimit(*text))
        return 0;
    return *text;
}

static bool read_dialect(const struct call *call, enum side side, struct dialect *dialect) {
    const struct argument *delimiter = find_for_side(call, &option_delimiter, side);
    const struct argument *quotes = find_for_side(call, &option_quotes, side);
    const struct argument *ends = find_for_side(call, &option_line_ends, side);
    dialect->line_ends = ends ? (enum line_ends)(ENDS_LF + ends->number) : ENDS_UNSAID;
    dialect->quotes = quotes ? (enum quotes)(QUOTES_DOUBLE + quotes->number) : QUOTES_UNSAID;
    if (!delimiter || (dialect->delimiter = parse_delimiter(delimiter->text)))
        return true;
    return refuse_call(call,
                       "a delimiter is tab, space, none, or one ASCII character other than a quote "
                       "or a line end, or single-space; not %s",
                       quote_text(delimiter->text).text);
}

static bool read_key_pattern(const struct call *call, enum side side,
                             struct file_settings *settings) {
    const struct argument *argument = find_for_side(call, &option_key_pattern, side);
    if (!argument)
        return true;
    struct phrase problem;
    struct pattern *pattern = pattern_new(argument->text, &problem);
    if (!pattern)
        return refuse_call(call, "--%skey-pattern %s: %s", side_prefix(argument->side),
                           quote_text(argument->text).text, problem.text);
    pattern_free(pattern);
    settings->key_pattern = argument->text;
    return true;
}

bool read_file_settings(const struct call *call, enum side side, enum purpose purpose,
                        struct file_settings *settings) {
    const struct argument *format = find_for_side(call, &option_format, side);
    const struct argument *skip = find_for_side(call, &option_skip, side);
    const struct argument *footer = find_for_side(call, &option_footer, side);
    const struct argument *empty_rows = find_for_side(call, &option_empty_rows, side);
    *settings = (struct file_settings){
        .prefix = side_prefix(side),
        .purpose = purpose,
        .format = format ? formats[format->number] : NULL,
        .skip = skip ? skip->number : 0,
        .skip_scope = scope_of(skip),
        .footer = footer ? footer->number : 0,
        .footer_scope = scope_of(footer),
        .empty_rows = empty_rows && empty_rows->number > 0 ? KEEP_EMPTY_ROWS : DROP_EMPTY_ROWS,
        .empty_rows_scope = scope_of(empty_rows),
    };
    return read_dialect(call, side, &settings->dialect) && read_key(call, side, settings) &&
           read_key_pattern(call, side, settings) && read_header(call, side, settings) &&
           read_either(call, side, &option_row_names, &option_no_row_names, &settings->row_names);
}

bool read_keep(const struct call *call, const struct parameter *option,
               struct file_settings *settings) {
    const struct argument *keep = call_find(call, option, BOTH_SIDES);
    if (!keep)
        return true;
    const bool keeps_none = strcmp(keep->text, "0") == 0;
    if (!settings->has_column_items)
        return refuse_call(call,
                           "--keep goes with an option that moves columns, such as --columns");
    if (settings->is_symmetric && keeps_none)
        return refuse_call(call,
                           "under --symmetric, only a matrix without a header keeps no column");
    settings->has_keep = true;
    return keeps_none || read_one_column(call, keep, &settings->keep);
}
