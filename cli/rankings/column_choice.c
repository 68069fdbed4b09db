#include "rankings/column_choice.h"

#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/guess/guess.h"
#include "text/decimal.h"

bool require_column(const struct table *table, struct column_choice choice) {
    const struct layout *layout = &table->layout;
    if (choice.number <= layout->width && (choice.number > 0 || layout->header))
        return true;
    fail_at(table->input, NULL, "there is no column %s; the %s has %s%s", quote(choice.name).text,
            is_array(table) ? "array" : "table", counted(layout->width, "column").text,
            layout->header ? "" : ", numbered from 1");
    return layout->header &&
           explain("For a column whose name is made of digits, write name: before them.");
}

/* The lists that name a column, as bits. */
enum { SELECTED = 1, AGAINST = 2, EXCLUDED = 4, BY_NUMBER = 8 /* in one of the last two */ };

struct chooser {
    pk_context *context;
    struct table *table;
    const struct column_request *request;
    uint8_t *lists; /* for each column of the table */
};

static bool check_mention(const struct chooser *chooser, struct column_choice choice,
                          uint8_t earlier_lists, uint8_t list) {
    const struct input *input = chooser->table->input;
    if (list == EXCLUDED)
        return !(earlier_lists & AGAINST) ||
               fail_at(input, NULL, "both --against and --exclude name the column %s",
                       quote(choice.name).text);
    return !(earlier_lists & list) || !chooser->request->needs_distinct ||
           fail_at(input, NULL, "--%s names the column %s twice, which would repeat its pairs",
                   list == AGAINST ? "against" : "select", quote(choice.name).text);
}

static bool place_list(const struct chooser *chooser, struct column_list named, uint8_t list,
                       size_t *places) {
    for (size_t i = 0; i < named.count; i++)
        if (!require_column(chooser->table, named.columns[i]))
            return false;
    if (!resolve_many_columns(chooser->context, chooser->table, named.columns, named.count, places))
        return report_fault(chooser->table);
    for (size_t i = 0; i < named.count; i++) {
        if (!check_mention(chooser, named.columns[i], chooser->lists[places[i]], list))
            return false;
        chooser->lists[places[i]] |=
            list != SELECTED && named.columns[i].number ? list | BY_NUMBER : list;
    }
    return true;
}

/* `places` has room for the candidates, and then for the two other lists. */
static bool place_columns(const struct chooser *chooser, size_t candidates,
                          struct chosen_columns *chosen) {
    const struct column_request *request = chooser->request;
    size_t *places = chosen->places;
    size_t *against = places + candidates;
    for (size_t i = 0; i < candidates; i++)
        places[i] = chooser->table->layout.header_shift + i;
    if (!place_list(chooser, request->selected, SELECTED, places) ||
        !place_list(chooser, request->against, AGAINST, against) ||
        !place_list(chooser, request->excluded, EXCLUDED, against + request->against.count))
        return false;
    for (size_t i = 0; i < candidates; i++)
        if (!(chooser->lists[places[i]] & (AGAINST | EXCLUDED)))
            places[chosen->count++] = places[i];
    memmove(places + chosen->count, against, request->against.count * sizeof *places);
    chosen->count += request->against.count;
    return true;
}

/* Questionnaires and pandas name their columns 1, 2, 3 or 0, 1, 2. */
static void doubt_numbers(const struct chooser *chooser) {
    struct table *table = chooser->table;
    const struct layout *layout = &table->layout;
    if (!layout->header)
        return;
    struct row_reader reader = start_row(layout->dialect, layout->names, layout->end);
    for (size_t place = layout->header_shift; !reader.has_ended; place++) {
        const pk_string name = trimmed(read_field(&reader).content);
        uint64_t number;
        if (parse_decimal(name, &number) == DECIMAL_OK && number - 1 < layout->width &&
            number - 1 != place && chooser->lists[number - 1] & BY_NUMBER) {
            add_doubt(table, layout->header,
                      "%zu is taken as a column's place, though column %zu has that name",
                      (size_t)number, place + 1);
            advise(table, "Give the name of the column that you mean, such as name:%zu.",
                   (size_t)number);
            return;
        }
    }
}

bool choose_columns(pk_context *context, struct table *table, const struct column_request *request,
                    struct chosen_columns *chosen) {
    const struct layout *layout = &table->layout;
    const size_t candidates = request->selected.count > 0 ? request->selected.count
                                                          : layout->width - layout->header_shift;
    const size_t room = candidates + request->against.count + request->excluded.count;
    const struct chooser chooser = {context, table, request, pk_pages_new(layout->width, 1)};
    *chosen = (struct chosen_columns){.places = pk_pages_new(room, sizeof *chosen->places)};
    bool ok = ((chooser.lists && chosen->places) || fail_no_memory()) &&
              place_columns(&chooser, candidates, chosen);
    if (ok)
        doubt_numbers(&chooser);
    pk_pages_free(chooser.lists);
    return ok;
}
