#include "tables/guess/column_names.h"

#include "tables/keys.h"

#include <stdio.h>

struct name_hits {
    size_t count;
    size_t first, second; /* field indexes */
};

static void add_hit(struct name_hits *hits, size_t index) {
    if (hits->count < 2)
        *(hits->count == 0 ? &hits->first : &hits->second) = index;
    hits->count++;
}

static struct name_hits find_name(struct table *table, pk_string name, struct dialect dialect,
                                  const char *at, const char *end) {
    struct arena scratch = {0};
    struct name_hits exact = {0};
    struct name_hits loose = {0};
    pk_string wanted = loose_name(name, &scratch);
    struct row_reader reader = start_row(dialect, at, end);
    for (size_t index = 0; !reader.has_ended; index++) {
        pk_string text = field_text(read_field(&reader), &scratch);
        if (strings_equal(text, name))
            add_hit(&exact, index);
        else if (wanted.size > 0 && strings_equal(loose_name(text, &scratch), wanted))
            add_hit(&loose, index);
    }
    spend(table->budget, (size_t)(reader.at - at));
    table->has_run_out_of_memory |= scratch.has_failed;
    arena_free(&scratch);
    return exact.count > 0 ? exact : loose;
}

bool holds_name(struct table *table, pk_string name, struct dialect dialect, const char *at,
                const char *end) {
    return find_name(table, name, dialect, at, end).count > 0;
}

size_t holds_column_names(void *table, struct dialect dialect, const char *at, const char *end) {
    const struct file_settings *settings = ((const struct table *)table)->settings;
    for (size_t i = 0; i < settings->column_count; i++) {
        struct column_choice choice = settings->columns[i];
        if (choice.number == 0 && !holds_name(table, choice.name, dialect, at, end))
            return 0;
    }
    return 1;
}

static bool fail_no_such_column(struct table *table, pk_string name) {
    const struct layout *layout = &table->layout;
    enum { MOST_LISTED = 30 };
    char list[MOST_LISTED * 96] = "";
    size_t length = 0;
    size_t count = 0;
    struct row_reader reader = start_row(layout->dialect, layout->names, layout->end);
    for (; !reader.has_ended; count++) {
        struct field field = read_field(&reader);
        if (count < MOST_LISTED)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%.90s",
                                       count > 0 ? ", " : "", quote(field.content).text);
    }
    set_fault(table, layout->names, "no column is named %s", quote(name).text);
    if (count > MOST_LISTED)
        return advise(table, "The columns are %s and %zu more.", list, count - MOST_LISTED);
    return advise(table, "The %s %s.", count == 1 ? "only column is" : "columns are", list);
}

bool resolve_column(struct table *table, struct column_choice choice, size_t *column) {
    const struct layout *layout = &table->layout;
    *column = choice.number - 1;
    if (choice.number > 0)
        return true;
    struct name_hits hits =
        find_name(table, choice.name, layout->dialect, layout->names, layout->end);
    *column = hits.first + layout->header_shift;
    if (hits.count <= 1)
        return hits.count == 1 || fail_no_such_column(table, choice.name);
    set_fault(table, layout->header, "both column %zu and column %zu are named %s", *column + 1,
              hits.second + layout->header_shift + 1, quote(choice.name).text);
    return advise(table, "Give the column's number instead, and declare the header.");
}
