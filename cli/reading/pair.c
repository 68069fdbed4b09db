#include "reading/reading.h"

#include "formats/delimited.h"
#include "reading/columns.h"
#include "reading/doubts.h"
#include "reading/items.h"
#include "reading/layout.h"

struct loading {
    pk_context *context;
    const struct key_rules *rules;
    struct table *tables;
};

static bool has_memory(const struct loading *job) {
    return !job->tables[REF].arena.has_failed && !job->tables[DATA].arena.has_failed;
}

static bool load_rows(const struct loading *job, enum role role, bool as_list) {
    struct table *table = &job->tables[role];
    table_clear(table);
    if (as_list)
        table->layout = list_layout(table);
    return (as_list || find_layout(table)) &&
           read_items(job->context, table, job->rules, role == DATA);
}

static bool load_columns(const struct loading *job, enum role role, bool knows_other) {
    table_clear(&job->tables[role]);
    return read_column_keys(job->context, &job->tables[role],
                            knows_other ? &job->tables[other_role(role)] : NULL, job->rules);
}

/* The first of some lines that is, as a whole, a key of the other file; or NULL. */
static const char *find_line_that_is_key(const struct loading *job, enum role role, pk_string lines,
                                         size_t most) {
    struct dialect dialect = {NO_DELIMITER, job->tables[role].settings->key_parts > 0};
    const char *end = end_of(job->tables[role].input->text);
    for (struct row_shape row = next_filled_row(dialect, lines.data, end);
         row.start < end_of(lines) && most-- > 0; row = next_filled_row(dialect, row.next, end)) {
        struct row_reader reader = start_row(dialect, row.start, end);
        struct field line = read_field(&reader);
        if (has_key(&job->tables[other_role(role)], job->rules, &line, 1))
            return row.start;
    }
    return NULL;
}

/* "Kansas City" under -k city, or "Smith, John" under -k 1, splits as a table would. But a shared
 * key allows a list, and a line that the other file has as a key shows that this is one. */
static bool is_list_after_all(const struct loading *job, enum role role, bool was_read) {
    const struct table *table = &job->tables[role];
    const struct layout *layout = &table->layout;
    if (table->settings->key_parts != 1 || table->settings->key_is_per_file ||
        table->settings->delimiter)
        return false;
    bool has_clear_header = has_named_key(table->settings) && !layout->header_shift &&
                            layout->dialect.delimiter != SPACES;
    if (was_read && (is_list(layout) || has_clear_header))
        return false;
    const char *start = empty_layout(table).start;
    return find_line_that_is_key(job, role, between(start, end_of(table->input->text)), 3) != NULL;
}

static bool load_both_by_rows(const struct loading *job) {
    bool was_read[ROLES] = {load_rows(job, REF, false), false};
    was_read[DATA] = load_rows(job, DATA, false);
    for (enum role role = REF; role < ROLES && has_memory(job); role++) {
        bool is_list = was_read[other_role(role)] && is_list_after_all(job, role, was_read[role]);
        if (!(is_list ? load_rows(job, role, true) : was_read[role]))
            return false;
    }
    return has_memory(job);
}

/* When both headers are unknown, a first guess at REF's finds DATA's, which then finds REF's. */
static bool load_with_columns(const struct loading *job) {
    bool in_ref = has_column_items(&job->tables[REF]);
    bool in_data = has_column_items(&job->tables[DATA]);
    bool ok = in_ref && in_data ? load_columns(job, REF, false)
                                : load_rows(job, in_ref ? DATA : REF, false);
    return ok && (!in_data || load_columns(job, DATA, true)) &&
           (!in_ref || load_columns(job, REF, true)) &&
           set_aside_kept_columns(job->tables, job->rules) &&
           (!in_data || find_rows(job->context, &job->tables[DATA])) &&
           (!in_ref || find_rows(job->context, &job->tables[REF]));
}

/* Whether the header, read as a row, has a key of the other file. */
static bool header_is_key(const struct loading *job, enum role role) {
    const struct layout *layout = &job->tables[role].layout;
    struct field fields[MOST_KEY_COLUMNS];
    size_t parts = key_fields_at(layout, layout->header, fields);
    return has_key(&job->tables[other_role(role)], job->rules, fields, parts);
}

/* A shared --header or --skip may be meant for the other file alone, and must not eat keys. */
static bool check_top(const struct loading *job, enum role role) {
    enum { MOST_TITLE_LINES_CHECKED = 20 };
    struct table *table = &job->tables[role];
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    const char *other = job->tables[other_role(role)].input->name.text;
    if (has_column_items(table))
        return true;
    pk_string title = between(table->input->text.data, layout->start);
    const char *key = is_list(layout) && !settings->skip_is_per_file
                          ? find_line_that_is_key(job, role, title, MOST_TITLE_LINES_CHECKED)
                          : NULL;
    if (key) {
        set_fault(table, key, "%s would be skipped as a title, but it is also a key of %s",
                  quote_line(table, key).text, other);
        return advise(table, "Say how many lines this file skips with --%sskip N.",
                      settings->prefix);
    }
    bool is_assumed = is_list(layout) || (settings->header == HEADER_YES && !layout->header_shift);
    if (!layout->header || settings->header_is_per_file || !is_assumed || !header_is_key(job, role))
        return true;
    set_fault(table, layout->header, "%s would be this %s's header, but it is also a key of %s",
              quote_line(table, layout->header).text, is_list(layout) ? "list" : "file", other);
    return advise(table, "Settle it with --%sheader or --%sno-header.", settings->prefix,
                  settings->prefix);
}

static bool check_key_widths(struct table *ref, const struct table *data) {
    size_t in_ref = max_size(ref->layout.key_parts, 1);
    size_t in_data = max_size(data->layout.key_parts, 1);
    if (in_ref == in_data || ref->count == 0 || data->count == 0)
        return true;
    set_fault(ref, NULL, "the key has %s in %s but %zu in %s", counted(in_ref, "column").text,
              ref->input->name.text, in_data, data->input->name.text);
    return advise(ref, "Give each file's columns with --ref-key and --data-key.");
}

bool read_pair(pk_context *context, struct table tables[ROLES], const struct key_rules *rules) {
    struct loading job = {context, rules, tables};
    bool has_columns = has_column_items(&tables[REF]) || has_column_items(&tables[DATA]);
    if (!(has_columns ? load_with_columns(&job) : load_both_by_rows(&job)) ||
        !check_key_widths(&tables[REF], &tables[DATA]))
        return false;
    for (enum role role = REF; role < ROLES; role++)
        if (!check_top(&job, role))
            return false;
    doubt_pair(tables);
    return has_memory(&job);
}
