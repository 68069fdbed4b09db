#include "table/table.h"

#include "support/pages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define APPEND(remark, format)                                                            \
    do {                                                                                  \
        va_list arguments;                                                                \
        va_start(arguments, format);                                                      \
        size_t used = strlen((remark)->text);                                             \
        vsnprintf((remark)->text + used, sizeof(remark)->text - used, format, arguments); \
        va_end(arguments);                                                                \
    } while (0)

bool set_fault(struct table *table, const char *at, const char *format, ...) {
    table->fault = (struct remark){.at = at};
    APPEND(&table->fault, format);
    return false;
}

/* Past the limit, each doubt takes the place of the one before. */
void add_doubt(struct table *table, const char *at, const char *format, ...) {
    table->doubt_count = min_size(table->doubt_count + 1, MOST_DOUBTS);
    struct remark *doubt = &table->doubts[table->doubt_count - 1];
    *doubt = (struct remark){.at = at};
    APPEND(doubt, format);
}

bool advise(struct table *table, const char *format, ...) {
    bool is_fault = *table->fault.text || table->doubt_count == 0;
    struct remark *last = is_fault ? &table->fault : &table->doubts[table->doubt_count - 1];
    strncat(last->text, "\n", sizeof last->text - 1 - strlen(last->text));
    APPEND(last, format);
    return false;
}

bool run_out_of_memory(struct table *table) {
    table->arena.has_failed = true;
    return false;
}

bool check_item_count(struct table *table, size_t count) {
    return count <= PK_MAX_ITEMS ||
           set_fault(table, NULL, "too many items: %zu, and the limit is %" PRIu32, count,
                     PK_MAX_ITEMS);
}

struct shown quote_line(const struct table *table, const char *at) {
    return quote(first_line(between(at, end_of(table->input->text))));
}

void table_clear(struct table *table) {
    pk_pages_free(table->keys);
    pk_pages_free(table->rows);
    pk_pages_free(table->names);
    arena_free(&table->arena);
    *table = (struct table){.input = table->input, .settings = table->settings};
}
