/* Finds the items of a text on several threads, whether they are rows or records.
 *
 * The body is cut into pieces at line starts. A first pass counts each piece's items, and a second
 * fills arrays of that size. A cut may fall inside an item, which shows when the piece before it
 * ends elsewhere. The piece is then counted again from there, so no result depends on the cuts. */
#ifndef TABLES_FORMATS_ITEM_SCAN_H
#define TABLES_FORMATS_ITEM_SCAN_H

#include "tables/table.h"
#include "text/scan.h"

struct piece {
    const char *begin, *limit; /* its items start between these */
    const char *reached;       /* where the next item starts */
    size_t first, room;        /* its part of the arrays */
    size_t count;
    pk_string last_row;
    const char *odd_rows[ODD_ROW_KINDS];
    struct arena arena;

    /* What counting leaves for filling. */
    bool may_escape;        /* of rows: a delimiter or a line end may be part of a field */
    struct record *records; /* the scan frees these */
};

struct item_scan {
    const struct table *table;
    uint32_t wanted;
    const struct scanner *scanner;
    struct byte_set line_ends;
    union span *rows, *keys; /* to be filled; NULL if not wanted */
};

/* These run on any thread. */
struct scan_steps {
    /* Whether an item starts on the line at `at`. A wrong answer only costs time. May be NULL. */
    bool (*seems_to_start)(const char *at, const char *end);
    /* Sets `reached`, and `room` to no less than the number of items. */
    void (*count)(const struct item_scan *scan, struct piece *piece);
    /* Stores the items, and sets `count` and `last_row`. */
    void (*fill)(const struct item_scan *scan, struct piece *piece);
};

/* Fails without a word at a BAD_ROW, which either pass may notice. */
bool scan_items(const pk_context *context, struct table *table, uint32_t wanted,
                const struct scan_steps *steps);

#endif
