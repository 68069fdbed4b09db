#include "rankings/commands/score_options.h"

const struct parameter option_score = {
    .name = "score",
    .kind = VALUE_TEXT,
    .value_name = "COLUMN",
    .help = "Rank by this number, highest first, with ties. A name implies a header. A file "
            "without this is ranked by the order of its rows.",
};

static const struct parameter option_lowest_first = {
    .name = "lowest-first",
    .help = "The lowest score comes first, as for ranks, times and errors.",
};

static const struct parameter option_highest_first = {
    .name = "highest-first",
    .help = "The highest score comes first (the default), even in a column named as ranks are.",
};

const struct parameter option_decimal = {
    .name = "decimal",
    .kind = VALUE_CHOICE,
    .value_name = "MARK",
    .choices = CHOICES("point", "comma"),
    .help = "The decimal mark of the numbers; the other mark then groups thousands (default: the "
            "one that fits the whole column).",
};

const struct parameter option_na = {
    .name = "na",
    .kind = VALUE_TEXT,
    .value_name = "TEXT",
    .help = "This also means a missing number, as an empty cell and NA do. A number such as -99 "
            "also matches -99.0 and -99,0. Repeat it for several marks.",
};

const struct parameter option_group = {
    .name = "group",
    .kind = VALUE_TEXT,
    .value_name = "COLUMN",
    .help = "Make one comparison for each value in this column, such as a query, and print a TSV "
            "table, or one JSON object on each line.",
};

const struct option_group score_options = {
    .title = "Scores and groups",
    .options = PARAMETERS(&option_score, &option_lowest_first, &option_highest_first,
                          &option_decimal, &option_group),
    .has_sides = true,
};

enum decimal_mark call_decimal_mark(const struct call *call, enum side side) {
    const struct argument *mark = find_for_side(call, &option_decimal, side);
    if (!mark)
        return DECIMAL_MARK_UNSTATED;
    return mark->number == 0 ? DECIMAL_MARK_POINT : DECIMAL_MARK_COMMA;
}

bool add_missing_marks(const struct call *call, struct table_files *files) {
    struct missing_marks *marks = &files->marks;
    for (const struct argument *given = NULL; (given = call_next(call, &option_na, given));) {
        if (marks->count == MOST_MARKS)
            return refuse_call(call, "--na may be given at most %d times", MOST_MARKS);
        if (!add_mark(marks, string_of(given->text)))
            return refuse_call(call,
                               "%s may be several marks; repeat --na for each, and write a number "
                               "with a decimal point",
                               quote_text(given->text).text);
        files->settings[REF].marks = files->settings[DATA].marks = marks;
    }
    return true;
}

bool has_for_any_side(const struct call *call, const struct parameter *option) {
    return find_for_side(call, option, REF) || find_for_side(call, option, DATA);
}

/* An option that describes scores would otherwise be ignored without a word. */
static bool require_score(const struct call *call, const struct parameter *option, enum side side) {
    bool has_score = side == BOTH_SIDES ? has_for_any_side(call, &option_score)
                                        : find_for_side(call, &option_score, side) != NULL;
    if (has_score || !call_find(call, option, side))
        return true;
    return refuse_call(call, "--%s%s describes scores, so it needs --%sscore", side_prefix(side),
                       option->name, side_prefix(side));
}

static bool read_column_beside_key(const struct call *call, const struct argument *argument,
                                   const struct file_settings *settings,
                                   struct column_choice *column) {
    if (settings->key_parts > 0)
        return read_one_column(call, argument, column);
    const char *prefix = side_prefix(argument->side);
    return refuse_call(call, "--%s%s needs --%skey, the column that names each item", prefix,
                       argument->parameter->name, prefix);
}

static bool add_group(const struct call *call, enum side side, struct file_settings *settings) {
    const struct argument *group = find_for_side(call, &option_group, side);
    if (!group)
        return !has_for_any_side(call, &option_group) ||
               refuse_call(call, "both files need groups; give --%sgroup too", side_prefix(side));
    if (settings->key_parts == MOST_KEY_COLUMNS)
        return refuse_call(call, "a key and its group have at most %d columns", MOST_KEY_COLUMNS);
    if (settings->dialect.delimiter == NO_DELIMITER)
        return refuse_call(call, "--group needs columns, so it cannot go with --delimiter none");
    struct column_choice column;
    if (!read_column_beside_key(call, group, settings, &column))
        return false;
    add_group_column(settings, column);
    return true;
}

static bool add_score(const struct call *call, enum side side, struct file_settings *settings) {
    const struct argument *score = find_for_side(call, &option_score, side);
    settings->decimal_mark = call_decimal_mark(call, side);
    return read_either(call, side, &option_lowest_first, &option_highest_first,
                       &settings->lowest_first) &&
           (!score || read_column_beside_key(call, score, settings,
                                             &settings->columns[settings->column_count++]));
}

bool add_score_columns(const struct call *call, struct file_settings settings[SIDES]) {
    for (enum side side = REF; side <= BOTH_SIDES; side++)
        if (!require_score(call, &option_lowest_first, side) ||
            !require_score(call, &option_highest_first, side) ||
            !require_score(call, &option_decimal, side) || !require_score(call, &option_na, side))
            return false;
    for (enum side side = REF; side < SIDES; side++)
        if (!add_group(call, side, &settings[side]) || !add_score(call, side, &settings[side]))
            return false;
    return true;
}
