/* Tries other places for each file's keys: its header, each column, each delimiter's columns. */
#include "hints/trial.h"
#include "reading/doubts.h"
#include "reading/header_search.h"
#include "reading/layout.h"

enum { MOST_COLUMNS_TRIED = 64, BYTES_WORTH_READING = 512 << 20 };

struct search {
    const struct join *join;
    size_t least_met; /* a few numbers may match by chance */
    struct remedy best;
};

/* A repeat in the right column is still a repeat, so those do not count against it. */
static void consider(struct search *search, const struct table_settings *settings,
                     struct shown options) {
    struct score score = try_settings(search->join, settings);
    if (score.met >= search->least_met &&
        (!*search->best.options.text || score.unmatched < search->best.score.unmatched))
        search->best = (struct remedy){options, score};
}

static void set_key(struct file_settings *file, struct column_choice choice, bool is_per_file) {
    file->key[0] = choice;
    file->key_parts = 1;
    file->key_is_per_file = is_per_file;
}

static void try_column(struct search *search, enum role role, struct column_choice choice) {
    if (choice.number == 0 && (!is_easy_to_type(choice.name) || is_digit(*choice.name.data)))
        return;
    const struct join *join = search->join;
    const struct file_settings *other = &join->settings.files[other_role(role)];
    bool may_share = join->settings.files[role].key_parts == 0 && other->key_parts == 0 &&
                     !other->has_keys_in_header;
    for (int is_per_file = !may_share; is_per_file <= 1; is_per_file++) {
        struct table_settings settings = join->settings;
        set_key(&settings.files[role], choice, is_per_file);
        if (!is_per_file)
            set_key(&settings.files[other_role(role)], choice, false);
        struct shown options = {""};
        shown_append(&options, "--%skey ", is_per_file ? settings.files[role].prefix : "");
        if (choice.number > 0)
            shown_append(&options, "%zu", choice.number);
        else
            shown_append(&options, "%s", quote(choice.name).text);
        consider(search, &settings, options);
    }
}

/* The file's layout if it was read as a table, and otherwise the likeliest one. */
static struct layout table_view(const struct table *table) {
    if (!is_list(&table->layout))
        return table->layout;
    struct layout layout = empty_layout(table);
    if (search_for_any_header(&layout, table->settings->delimiter))
        return layout;
    return split_layout(table);
}

static void try_columns_of(struct search *search, enum role role, size_t most) {
    const struct table *table = &search->join->tables[role];
    struct layout layout = table_view(table);
    const char *top = layout.header ? layout.header : layout.body;
    top = next_filled_row(layout.dialect, top, layout.end).start;
    struct field fields[MOST_COLUMNS_TRIED];
    size_t count = split_row(layout.dialect, top, layout.end, fields, most);
    bool has_header = table->layout.header != NULL;
    bool prefers_names = has_header || seems_to_be_header(layout.dialect, top, layout.end);
    for (size_t i = 0; i < count; i++) {
        struct column_choice named = {.name = trimmed(fields[i].content)};
        struct column_choice numbered = {.number = i + 1};
        try_column(search, role, prefers_names ? named : numbered);
        try_column(search, role, prefers_names ? numbered : named);
    }
}

static void try_delimiters(struct search *search, enum role role) {
    for (const struct delimiter_name *name = delimiter_names; name->delimiter; name++) {
        struct table_settings settings = search->join->settings;
        settings.files[role].delimiter = name->delimiter;
        struct shown options = {""};
        shown_append(&options, "--%sdelimiter %s", settings.files[role].prefix,
                     name->delimiter == '|' ? "'|'" : name->option);
        consider(search, &settings, options);
    }
}

static void try_header_as_keys(struct search *search, enum role role) {
    struct table_settings settings = search->join->settings;
    take_keys_from_header(&settings.files[role]);
    struct shown options = {""};
    shown_append(&options, "--%scolumns", role == REF ? "ref-" : "");
    consider(search, &settings, options);
}

struct remedy remedy_by_column(const struct join *join, struct score base) {
    const struct table *tables = join->tables;
    size_t fewer = min_size(tables[REF].count, tables[DATA].count);
    struct search search = {.join = join, .least_met = max_size(base.met + 1, fewer / 2)};
    if (base.met >= fewer || tables[REF].layout.key_parts > 1)
        return search.best;
    size_t bytes = tables[REF].input->text.size + tables[DATA].input->text.size;
    size_t most = min_size(1 + BYTES_WORTH_READING / (4 * bytes + 1), MOST_COLUMNS_TRIED);
    for (enum role role = REF; role < ROLES; role++) {
        if (has_column_items(&tables[role]))
            continue;
        if (!tables[role].settings->key_is_per_file)
            try_header_as_keys(&search, role);
        try_columns_of(&search, role, most);
        if (tables[role].settings->key_parts > 0 && most > 1)
            try_delimiters(&search, role);
    }
    return search.best;
}
