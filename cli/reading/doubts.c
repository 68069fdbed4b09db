#include "reading/doubts.h"

#include <ctype.h>
#include <strings.h>

enum { COLUMNS_SEEN = 16, ROWS_SEEN = 10, LEAST_ROWS = 2 };

/* "id", "Sample_ID", "gene name". */
static bool ends_in_usual_name(pk_string text) {
    static const char *const names[] = {"id",   "ids",    "iid",  "key",     "name",  "names",
                                        "item", "sample", "gene", "label",   "title", "code",
                                        "rank", "score",  "team", "country", "city",  "value"};
    size_t size = 0;
    while (size < text.size && isalpha((uint8_t)text.data[text.size - 1 - size]))
        size++;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i]) == size && strncasecmp(end_of(text) - size, names[i], size) == 0)
            return true;
    return false;
}

/* For each of the row's first fields, one bit if it has a digit and another if it has a capital. */
static uint32_t traits_of(struct dialect dialect, const char *at, const char *end) {
    struct field fields[COLUMNS_SEEN];
    uint32_t bits = 0;
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;) {
        for (size_t k = 0; k < fields[i].content.size; k++) {
            uint8_t byte = (uint8_t)fields[i].content.data[k];
            bits |= (isdigit(byte) ? 1U : isupper(byte) ? 2U : 0U) << 2 * i;
        }
    }
    return bits;
}

/* "weight" above numbers, or "country" above names. */
static bool lacks_what_all_below_have(struct dialect dialect, const char *at, const char *end) {
    uint32_t columns = ~traits_of(dialect, at, end);
    struct row_shape row = measure_row(dialect, at, end);
    size_t rows = 0;
    for (; rows < ROWS_SEEN && (row = next_filled_row(dialect, row.next, end)).start < end; rows++)
        columns &= traits_of(dialect, row.start, end);
    return rows >= LEAST_ROWS && columns != 0;
}

bool seems_to_be_header(struct dialect dialect, const char *at, const char *end) {
    struct field fields[COLUMNS_SEEN];
    for (size_t i = split_row(dialect, at, end, fields, COLUMNS_SEEN); i-- > 0;)
        if (ends_in_usual_name(trimmed(fields[i].content)))
            return true;
    return lacks_what_all_below_have(dialect, at, end);
}

bool may_have_header(const struct table *table) {
    const struct layout *layout = &table->layout;
    return !layout->header && table->settings->header == HEADER_UNSAID && table->count >= 2 &&
           seems_to_be_header(layout->dialect, first_row(layout).start, layout->end);
}

void doubt_first_row(struct table *table) {
    if (!may_have_header(table))
        return;
    const char *first = first_row(&table->layout).start;
    const char *prefix = table->settings->prefix;
    add_doubt(table, first, "this looks like a header, but is taken as a row: %s",
              quote_line(table, first).text);
    advise(table, "Give --%sheader if it is one, or --%sno-header if it is not.", prefix, prefix);
}

/* Beside a table, a shared option is probably meant for that alone. The line that it takes from the
 * list is no key of the table, or loading would have failed; but it may be a missing one. */
static void doubt_lost_line(struct table *list, const struct table *other) {
    const struct file_settings *settings = list->settings;
    const struct layout *layout = &list->layout;
    if (!is_list(layout) || is_list(&other->layout))
        return;
    bool is_skipped = settings->skip > 0 && !settings->skip_is_per_file && !layout->header;
    bool is_header = layout->header && settings->header == HEADER_YES &&
                     !settings->header_is_per_file &&
                     !seems_to_be_header(layout->dialect, layout->header, layout->end);
    const char *line = is_skipped ? list->input->text.data : layout->header;
    if ((!is_skipped && !is_header) ||
        starts_with(other->input->text,
                    first_line(between(line, layout->end)))) /* the same title or name in both */
        return;
    add_doubt(list, line, "%s is taken as this list's %s, not as a key",
              quote_line(list, line).text, is_skipped ? "title" : "header");
    advise(list, "If it is a key, give --%s%s.", settings->prefix,
           is_skipped ? "skip 0" : "no-header");
}

static void doubt_rows(struct table *table) {
    const struct layout *layout = &table->layout;
    if (layout->may_be_shifted && (has_named_key(table->settings) || has_column_items(table)))
        add_doubt(
            table, layout->header,
            "each row has one more field than this header, but an empty one, so the names are "
            "taken to start at column 1");
    if (table->joined_row) {
        add_doubt(table, table->joined_row,
                  "quotes join this line to the next, though each looks like a row: %s",
                  quote_line(table, table->joined_row).text);
    }
}

static bool lacks_named_key(const struct table *table) {
    return has_named_key(table->settings) && !table->layout.header && table->count > 0;
}

void doubt_pair(struct table tables[ROLES]) {
    for (enum role role = REF; role < ROLES; role++) {
        doubt_rows(&tables[role]);
        doubt_lost_line(&tables[role], &tables[other_role(role)]);
    }
    if (lacks_named_key(&tables[REF]) && lacks_named_key(&tables[DATA]))
        add_doubt(&tables[DATA], NULL,
                  "neither file has a column named %s, so whole lines are the keys",
                  quote(tables[DATA].settings->key[0].name).text);
}
