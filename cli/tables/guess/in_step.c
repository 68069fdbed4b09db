/* Several files that are to move alike, and so confirm one another by their counts. */
#include "tables/guess/alone.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/plain.h"
#include "tables/guess/top.h"

/* The number of items that all must have. A header leaves no doubt of it, and nor do records.
 * Otherwise it is the greatest, since a text can gain its blank lines but has nothing to lose. */
static const struct table *find_leader(const struct table_files *files, size_t count) {
    const struct table *leader = &files->tables[DATA];
    for (size_t i = 1; i < count && !leader->layout.header; i++) {
        const struct table *table = &files[i].tables[DATA];
        if (table->layout.header || (is_text(&leader->layout) &&
                                     (!is_text(&table->layout) || table->count > leader->count)))
            leader = table;
    }
    return leader;
}

static bool take_header_too(const pk_context *context, struct table *table,
                            const struct table *leader) {
    const bool is_in_doubt = (*leader->layout.header == '#' && has_guessed_top(&leader->layout)) ||
                             is_first_row_usual(table);
    return take_first_row_as_header(context, table, read_by_place,
                                    is_in_doubt ? ONE_ROW_MORE_IN_DOUBT : ONE_ROW_MORE) &&
           table->count == leader->count;
}

static bool follow_leader(const pk_context *context, struct table *table,
                          const struct table *leader) {
    const struct layout *layout = &table->layout;
    if (table->count == leader->count)
        return true;
    if (!is_text(layout) || has_column_items(table))
        return false;
    if (leader->layout.header && !layout->header && table->settings->header == UNSAID &&
        table->count == leader->count + 1)
        return take_header_too(context, table, leader);
    return !has_guessed_top(layout) && fit_text_to_count(context, table, leader->count);
}

/* If one file starts with its first item, so do all that have as many. */
static bool does_one_vouch(const struct table_files *files, size_t count) {
    for (size_t i = 0; i < count && count > 1; i++) {
        const struct table *table = &files[i].tables[DATA];
        if (!is_text(&table->layout) || table->layout.header ||
            (!has_column_items(table) && has_number_in_first_row(table)))
            return true;
    }
    return false;
}

static bool is_text_but_for_header(const struct table *table) {
    struct file_settings settings = *table->settings;
    settings.header = UNSAID;
    const struct table unread = table_under(table, &settings);
    return guess_format(&unread) == &format_text;
}

/* Beside a text, --header is not meant for records. */
static void keep_header_for_texts(struct table_files *files, size_t count) {
    bool has_text = false;
    for (size_t i = 0; i < count; i++)
        has_text |= is_text_but_for_header(&files[i].tables[DATA]);
    for (size_t i = 0; i < count && has_text; i++)
        if (!is_text_but_for_header(&files[i].tables[DATA]))
            files[i].settings[DATA].header = UNSAID;
}

enum step_outcome read_in_step(pk_context *context, struct table_files *files, size_t count) {
    keep_header_for_texts(files, count);
    for (size_t i = 0; i < count; i++)
        if (!read_without_doubting(context, &files[i].tables[DATA]))
            return ONE_HAS_FAILED;
    const struct table *leader = find_leader(files, count);
    bool all_agree = true;
    for (size_t i = 0; i < count && all_agree; i++)
        all_agree = follow_leader(context, &files[i].tables[DATA], leader);
    const bool vouches = all_agree && does_one_vouch(files, count);
    for (size_t i = 0; i < count; i++)
        if (has_failed(&files[i].tables[DATA]) ||
            !find_doubts_alone(context, &files[i].tables[DATA], vouches))
            return ONE_HAS_FAILED;
    return all_agree ? IN_STEP : COUNTS_DIFFER;
}
