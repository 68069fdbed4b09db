/* Tries other places for each file's keys: its header, each column, each delimiter's columns. */
#include "tables/explain/trial.h"
#include "tables/guess/header_search.h"
#include "tables/guess/layout.h"
#include "tables/guess/looks.h"

enum { MOST_COLUMNS_TRIED = 64 };

struct search {
    const struct join *join;
    size_t least_met; /* a few numbers may match by chance */
    struct remedy best;
};

/* A repeat in the right column is still a repeat, so those do not count against it. */
static void consider(struct search *search, const struct trial *trial, struct phrase options) {
    if (*search->best.options.text && search->best.score.unmatched == 0)
        return;
    struct match_counts score = try_settings(search->join, trial);
    if (score.met >= search->least_met &&
        (!*search->best.options.text || score.unmatched < search->best.score.unmatched))
        search->best = (struct remedy){options, score};
}

static void set_key(struct file_settings *file, struct column_choice choice, bool is_per_file) {
    file->columns[0] = choice;
    file->key_parts = 1;
    file->column_count = max_size(file->column_count, 1);
    file->key_scope = is_per_file ? PER_FILE : SHARED;
}

static void try_column(struct search *search, enum side side, struct column_choice choice) {
    if (choice.number == 0 && (!is_easy_to_type(choice.name) || is_digit(*choice.name.data)))
        return;
    const struct join *join = search->join;
    const struct file_settings *other = &join->settings[other_side(side)];
    bool may_share =
        join->settings[side].key_parts == 0 && other->key_parts == 0 && !other->has_column_items;
    for (int is_per_file = !may_share; is_per_file <= 1; is_per_file++) {
        struct trial trial = trial_of(join);
        set_key(&trial.files[side], choice, is_per_file);
        if (!is_per_file)
            set_key(&trial.files[other_side(side)], choice, false);
        struct phrase options = {""};
        phrase_add(&options, "--%skey ", is_per_file ? trial.files[side].prefix : "");
        if (choice.number > 0)
            phrase_add(&options, "%zu", choice.number);
        else
            phrase_add(&options, "%s", quote(choice.name).text);
        consider(search, &trial, options);
    }
}

/* The file's layout if it was read as a table, and otherwise the likeliest one. */
static struct layout table_view(const struct table *table) {
    if (!is_list(&table->layout))
        return table->layout;
    struct layout layout;
    return search_for_any_header(table, &layout) ? layout : split_layout(table);
}

static void try_columns_of(struct search *search, enum side side) {
    const struct table *table = &search->join->tables[side];
    struct layout layout = table_view(table);
    const char *top = layout.header ? layout.names : layout.body;
    top = next_filled_row(layout.dialect, top, layout.end).start;
    struct field fields[MOST_COLUMNS_TRIED];
    size_t count = split_row(layout.dialect, top, layout.end, fields, MOST_COLUMNS_TRIED);
    bool has_header = table->layout.header != NULL;
    bool prefers_names = has_header || seems_to_be_header(layout.dialect, top, layout.end);
    for (size_t i = 0; i < count; i++) {
        struct column_choice named = {.name = trimmed(fields[i].content)};
        struct column_choice numbered = {.number = i + 1};
        try_column(search, side, prefers_names ? named : numbered);
        try_column(search, side, prefers_names ? numbered : named);
    }
}

static void try_delimiters(struct search *search, enum side side) {
    for (const struct delimiter_name *name = delimiter_names; name->delimiter; name++) {
        struct trial trial = trial_of(search->join);
        trial.files[side].dialect.delimiter = name->delimiter;
        struct phrase options = {""};
        phrase_add(&options, "--%sdelimiter %s", trial.files[side].prefix,
                   name->delimiter == '|' ? "'|'" : name->option);
        consider(search, &trial, options);
    }
}

static void try_quotes(struct search *search, enum side side) {
    pk_string text = search->join->tables[side].input->text;
    for (enum quotes quotes = QUOTES_BACKSLASH; quotes <= QUOTES_NONE && has_byte(text, '"');
         quotes++) {
        struct trial trial = trial_of(search->join);
        trial.files[side].dialect.quotes = quotes;
        struct phrase options = {""};
        phrase_add(&options, "--%squotes %s", trial.files[side].prefix,
                   quotes == QUOTES_NONE ? "none" : "backslash");
        consider(search, &trial, options);
    }
}

static void try_header_as_keys(struct search *search, enum side side) {
    struct trial trial = trial_of(search->join);
    take_keys_from_header(&trial.files[side]);
    struct phrase options = {""};
    phrase_add(&options, "--%scolumns", side == REF ? "ref-" : "");
    consider(search, &trial, options);
}

struct remedy remedy_by_column(const struct join *join, struct match_counts base) {
    const struct table *tables = join->tables;
    size_t fewer = min_size(tables[REF].count, tables[DATA].count);
    struct search search = {.join = join, .least_met = max_size(base.met + 1, fewer / 2)};
    if (base.met >= fewer || tables[REF].layout.key_parts > 1)
        return search.best;
    for (enum side side = REF; side < SIDES; side++) {
        const struct file_settings *settings = tables[side].settings;
        if (has_column_items(&tables[side]) || !is_text(&tables[side].layout))
            continue;
        if (settings->key_scope != PER_FILE && settings->column_count == settings->key_parts)
            try_header_as_keys(&search, side);
        try_columns_of(&search, side);
        if (settings->key_parts > 0) {
            try_delimiters(&search, side);
            try_quotes(&search, side);
        }
    }
    return search.best;
}
