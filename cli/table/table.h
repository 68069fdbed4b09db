/* One file as a list of items with keys: the value that each stage fills in, and hands on. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "io/input.h"
#include "io/report.h"
#include "table/arena.h"
#include "table/fields.h"
#include "table/settings.h"

/* Where a file's parts are, and how its rows split. */
struct layout {
    const struct format *format;
    struct dialect dialect;
    const char *start;  /* below the skipped lines */
    const char *header; /* NULL if there is none */
    const char *names;  /* where its first name starts */
    const char *body;   /* where the rows start */
    const char *end;
    size_t width;        /* fields in a row */
    size_t header_shift; /* 1 if the header names columns 2 onward */
    bool may_be_shifted; /* it does not, but only since the rows end in an empty field */
    bool must_be_even;   /* the reading rests on that, so any other row is an error */
    bool keeps_blanks;
    size_t key_columns[MOST_KEY_COLUMNS]; /* from 0 */
    size_t key_parts;
};

static inline bool is_list(const struct layout *layout) {
    return layout->dialect.delimiter == NO_DELIMITER;
}

static inline struct row_shape first_row(const struct layout *layout) {
    return next_filled_row(layout->dialect, layout->body, layout->end);
}

/* The fields that a row needs to hold its key; at least 1. */
static inline size_t width_for_key(const struct layout *layout) {
    size_t width = 1;
    for (size_t part = 0; part < layout->key_parts; part++)
        width = max_size(width, layout->key_columns[part] + 1);
    return width;
}

/* A row's offset in the body and its size with its line end, in one word. A size that does not fit
 * is found again when it is needed. */
typedef uint64_t packed_row;

enum { ROW_SIZE_BITS = 20, LONG_ROW = (1 << ROW_SIZE_BITS) - 1 };

static inline const char *row_start(const struct layout *layout, packed_row row) {
    return layout->body + (row >> ROW_SIZE_BITS);
}

static inline pk_string row_text(const struct layout *layout, packed_row row) {
    const char *start = row_start(layout, row);
    if ((row & LONG_ROW) == LONG_ROW)
        return between(start, measure_row(layout->dialect, start, layout->end).next);
    return (pk_string){start, row & LONG_ROW};
}

/* What a stage has to say, as a value. Its first line is the matter, and any others are advice. */
struct remark {
    const char *at; /* in the file; NULL if it is about no one line */
    char text[3072];
};

enum { MOST_DOUBTS = 4 };

struct table {
    const struct input *input;
    const struct file_settings *settings;
    struct layout layout;
    size_t count; /* of items */
    pk_string *keys;
    struct arena arena; /* its failure stands for any lack of memory */
    /* For REF, these are found only when a message or a filled row needs them. */
    packed_row *rows;
    size_t row_count;
    const char *bad_row;    /* where the scan stopped */
    const char *joined_row; /* the first whose quotes may only be ditto or inch marks */
    /* If the items are columns: all the header's fields, and the first that is an item. */
    struct field *names;
    size_t name_count, first_item;
    struct remark fault;               /* why the file cannot be read */
    struct remark doubts[MOST_DOUBTS]; /* why it might be read otherwise */
    size_t doubt_count;
};

static inline bool has_column_items(const struct table *table) {
    return table->settings->has_keys_in_header;
}

/* These return false, as fail() does. advise() adds a line to the fault or doubt that came last. */
PRINTF_LIKE(3) bool set_fault(struct table *table, const char *at, const char *format, ...);
PRINTF_LIKE(2) bool advise(struct table *table, const char *format, ...);
bool run_out_of_memory(struct table *table);

PRINTF_LIKE(3) void add_doubt(struct table *table, const char *at, const char *format, ...);

bool check_item_count(struct table *table, size_t count);

/* The line that starts at `at`, ready for a message. */
struct shown quote_line(const struct table *table, const char *at);

/* Frees and forgets what was read, and keeps `input` and `settings`. */
void table_clear(struct table *table);

#endif
