/* The kinds of item that a file can hold, behind one interface; and how items are copied. */
#ifndef TABLES_FORMATS_FORMAT_H
#define TABLES_FORMATS_FORMAT_H

#include "io/output.h"
#include "tables/table.h"

/* The order in which to write a table's items. */
struct item_order {
    const uint32_t *positions; /* an item, or PK_NONE, for each place */
    size_t count;
    const uint32_t *next;          /* if not NULL, each item brings its chain with it */
    const struct table *fill_from; /* whose key stands in an empty place; NULL leaves it out */
    pk_string fill;                /* stands beside such a key */
    const uint32_t *appended;      /* items that follow all the places */
    size_t appended_count;
};

/* How many items, filled ones too, are written in this order. */
size_t count_places(const struct item_order *order);

/* The columns of one item that the settings ask for: the parts of its key first. */
struct item_fields {
    struct field fields[MOST_COLUMNS];
    size_t key_parts;
};

struct format {
    const char *name; /* as --format takes it */
    const char *noun; /* "row" */
    /* A file has this format if it starts with `start`, and has one of the `extensions` unless
     * those are NULL. */
    const char *start;
    const char *const *extensions;
    /* Whether a text is so like this format that reading it by lines is in doubt. May be NULL. */
    bool (*resembles)(pk_string text);
    char second_mark;     /* if it can resemble: what starts a later line of any such text */
    bool items_are_lines; /* so that, without a key, reading it by lines loses nothing */
    bool takes_key;       /* --key chooses the key; otherwise the format does */
    const struct record_syntax *syntax; /* for formats/records.h */
    /* Finds the items of a table whose layout is known. Prints nothing. */
    bool (*scan)(const pk_context *context, struct table *table, uint32_t wanted);
    /* Needs `rows`. Text that must be decoded goes to the arena. NULL if items have no keys. */
    void (*get_fields)(const struct table *table, size_t item, struct arena *arena,
                       struct item_fields *fields);
    /* Writes the whole file, with its items in a new order. */
    bool (*write)(const pk_context *context, struct output *output, const struct table *table,
                  const struct item_order *order);
    /* Appends an item that has only this key. NULL if there can be none. */
    void (*write_filled)(const struct table *table, const struct item_fields *key, pk_string fill,
                         struct chunk *chunk);
};

/* One row for each format, which is defined as format_NAME. */
#define EACH_FORMAT(ROW) \
    ROW(text)            \
    ROW(fasta)           \
    ROW(fastq)           \
    ROW(jsonl)           \
    ROW(npy)

#define DECLARE_FORMAT(name) extern const struct format format_##name;
EACH_FORMAT(DECLARE_FORMAT)

/* Text, when its items are its columns. */
extern const struct format format_columns;

/* In the order above; both end in NULL. */
extern const struct format *const formats[];
extern const char *const format_names[];

static inline struct item_fields fields_of(const struct table *table, size_t item,
                                           struct arena *arena) {
    struct item_fields fields;
    table->layout.format->get_fields(table, item, arena, &fields);
    return fields;
}

/* "3 rows". */
static inline struct phrase counted_items(const struct table *table) {
    return counted(table->count, has_column_items(table) ? "column" : table->layout.format->noun);
}

/* The write() of most formats. It copies the items byte for byte, between the file's own top and
 * bottom. */
bool copy_items(const pk_context *context, struct output *output, const struct table *table,
                const struct item_order *order);

/* The line end that the file uses; LF if it has none. */
pk_string line_end_of(const struct table *table);

/* How many of the table's rows make a chunk that usually fits its buffer. */
size_t rows_per_chunk(const struct table *table);

/* Frees scratch space after writing, when a lack of memory can only end the run. */
void end_scratch(struct arena *scratch);

#endif
