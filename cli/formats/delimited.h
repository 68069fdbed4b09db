/* The parts of delimited text that are the same whether rows or columns move. */
#ifndef FORMATS_DELIMITED_H
#define FORMATS_DELIMITED_H

#include "formats/format.h"
#include "io/chunks.h"

/* The line end that the file uses; LF if it has none. */
pk_string line_end_of(const struct table *table);

/* Writes the byte order mark and the title: all that stands above the header, or the rows. */
void emit_title(struct output *output, const struct table *table);

/* Appends a row, and a line end if it has none. */
static inline void emit_row(struct chunk *chunk, pk_string row, pk_string line_end) {
    enum { SHORT_ROW = STORE_PADDING };
    if (row.size <= SHORT_ROW && chunk->end - chunk->next >= SHORT_ROW) {
        memcpy(chunk->next, row.data, SHORT_ROW); /* a fixed size needs no call and no branches */
        chunk->next += row.size;
    } else {
        chunk_append(chunk, row.data, row.size);
    }
    if (!is_line_end(end_of(row)[-1]))
        chunk_append(chunk, line_end.data, line_end.size);
}

/* Appends a field of another file, quoted as this dialect needs. */
void emit_field(struct chunk *chunk, struct field field, struct dialect dialect);

/* How many of the table's rows make a chunk that usually fits its buffer. */
size_t rows_per_chunk(const struct table *table);

/* As a format's scan(). After a failure, `bad_row` is set if a row is at fault. */
bool scan_rows(const pk_context *context, struct table *table, const struct key_recipe *recipe,
               bool wants_rows);

/* The key's fields in the row at `at`; one that it lacks is empty. */
size_t key_fields_at(const struct layout *layout, const char *at,
                     struct field fields[MOST_KEY_COLUMNS]);

#endif
