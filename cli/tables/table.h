/* One file as a list of items with keys: the value that each stage fills in, and hands on. */
#ifndef TABLES_TABLE_H
#define TABLES_TABLE_H

#include "io/input.h"
#include "io/report.h"
#include "tables/budget.h"
#include "tables/layout.h"
#include "tables/span.h"

/* What a stage has to say, as a value. Its first line is the matter, and any others are advice. */
struct remark {
    const char *at; /* in the file; NULL if it is about no one line */
    char text[3072];
};

/* The rows that a scan has noticed. Each is the first of its kind, or NULL. */
enum odd_row {
    BAD_ROW,    /* where the scan stopped */
    JOINED_ROW, /* its quotes may only be ditto or inch marks */
    LONG_ROW,   /* it has more fields than the header; not every row is measured */
    SHORT_ROW,
    UNSPLIT_ROW, /* it has one field */
    EMPTY_ROW,   /* it was left out, and has delimiters or quotes */
    BLANK_LINE,  /* it was left out, and has neither */
    RUNAWAY_KEY, /* --key-pattern gave up on it */
    ODD_ROW_KINDS,
};

enum { MOST_DOUBTS = 6 };

struct table {
    const struct input *input;
    const struct file_settings *settings;
    struct budget *budget;
    struct layout layout;
    size_t count; /* of items */
    union span *keys;
    struct arena arena; /* its failure stands for any lack of memory */
    /* With their line ends. For REF, they are found only when a message or a result needs them. */
    union span *rows;
    size_t row_count;
    pk_string last_row;
    const char *odd_rows[ODD_ROW_KINDS];
    /* If the items are columns: all the header's fields, and the first that is an item. */
    struct field *names;
    size_t name_count, first_item;
    struct remark fault;               /* why the file cannot be read */
    struct remark doubts[MOST_DOUBTS]; /* why it might be read otherwise */
    size_t doubt_count;
};

static inline bool has_column_items(const struct table *table) {
    return table->settings->has_column_items;
}

PK_INLINE pk_string key_at(const struct table *table, size_t item) {
    return span_text(table->input->text.data, table->keys[item]);
}

PK_INLINE pk_string row_at(const struct table *table, size_t row) {
    return span_text(table->input->text.data, table->rows[row]);
}

/* All above the header, or above the body. It is empty if that is only blank rows. */
pk_string title_of(const struct table *table);

/* With the blank rows above it; empty if there is none. */
pk_string footer_of(const struct table *table);

/* The line that starts at `at`, without its end. */
static inline pk_string line_at(const struct table *table, const char *at) {
    return line_from(at, end_of(table->input->text));
}

/* These return false, as fail() does. advise() adds a line to the fault or doubt that came last. */
PRINTF_LIKE(3) bool set_fault(struct table *table, const char *at, const char *format, ...);
PRINTF_LIKE(2) bool advise(struct table *table, const char *format, ...);
bool run_out_of_memory(struct table *table);

PRINTF_LIKE(3) void add_doubt(struct table *table, const char *at, const char *format, ...);

bool check_item_count(struct table *table, size_t count);

/* The line that starts at `at`, ready for a message. */
struct phrase quote_line(const struct table *table, const char *at);

/* What a scan is to keep of each item, as bits. */
enum { WANT_KEYS = 1, WANT_ROWS = 2 };

/* Makes room in `keys`, `rows` or both. */
bool allocate_items(struct table *table, size_t count, uint32_t wanted);

/* An unread table of the same file, for trying other settings. */
struct table table_under(const struct table *table, const struct file_settings *settings);

/* Ends a trial. If it `is_better`, the table takes its reading and keeps its own settings. Returns
 * whether that happened. */
bool table_end_trial(struct table *table, struct table *trial, bool is_better);

/* Frees and forgets what was read. */
void table_clear(struct table *table);

#endif
