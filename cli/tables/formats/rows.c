#include "tables/formats/rows.h"

#include "tables/formats/format.h"
#include "text/escape.h"

void get_fields_in_row(const struct layout *layout, pk_string row, struct item_fields *found) {
    found->key_parts = layout->key_parts;
    for (size_t i = 0; i < layout->column_count; i++)
        found->fields[i] = field_in(layout->dialect, row, layout->columns[i]);
}

static void get_row_fields(const struct table *table, size_t item, struct arena *unused,
                           struct item_fields *fields) {
    (void)unused;
    get_fields_in_row(&table->layout, row_at(table, item), fields);
}

/* Whether the text would fall apart, or vanish, without quotes. */
static bool breaks_field(pk_string text, char delimiter) {
    if (!is_one_line(text) ||
        (text.size == 0 && (delimiter == SPACE_RUNS || delimiter == NO_DELIMITER)))
        return true;
    return has_delimiter(text, delimiter);
}

bool can_be_written(pk_string text, struct dialect dialect) {
    return has_quotes(dialect) || !breaks_field(text, dialect.delimiter);
}

/* To R's read.table, an apostrophe opens a quote and # a comment. */
static bool needs_quotes(pk_string text, bool had_quotes, struct dialect dialect, bool is_for_r) {
    if (breaks_field(text, dialect.delimiter))
        return true;
    if (!has_quotes(dialect))
        return false;
    if (dialect.delimiter == NO_DELIMITER)
        return had_quotes || *text.data == '"';
    return has_byte(text, '"') || (is_for_r && (has_byte(text, '\'') || has_byte(text, '#')));
}

void append_field(struct chunk *chunk, struct field field, const struct layout *layout) {
    const struct dialect dialect = layout->dialect;
    struct arena scratch = {0};
    pk_string text = text_for_filling(field, &scratch);
    if (needs_quotes(text, is_quoted(field), dialect, layout->has_row_names))
        append_in_quotes(append_to_chunk, chunk, text,
                         dialect.quotes == QUOTES_BACKSLASH ? '\\' : '"');
    else
        append_to_chunk(chunk, text.data, text.size);
    end_scratch(&scratch);
}

/* R refuses a table in which two rows have one name, so the name has every part of the key. */
static void append_row_name(struct chunk *chunk, const struct item_fields *key,
                            const struct layout *layout) {
    struct arena scratch = {0};
    size_t size = 0;
    for (size_t part = 0; part < key->key_parts; part++)
        size += key->fields[part].content.size + 1;
    char *name = arena_take(&scratch, size);
    char *end = name;
    for (size_t part = 0; name && part < key->key_parts; part++) {
        pk_string text = trimmed(field_text(key->fields[part], &scratch));
        end = append_bytes(append_bytes(end, ".", min_size(part, 1)), text.data, text.size);
    }
    if (name)
        append_field(chunk, plain_field(between(name, end)), layout);
    end_scratch(&scratch);
}

static void write_filled_row(const struct table *table, const struct item_fields *key,
                             pk_string fill, struct chunk *chunk) {
    const struct layout *layout = &table->layout;
    const char separator = separator_of(layout->dialect);
    size_t width = max_size(layout->width, least_width(layout));
    for (size_t column = 0; column < width; column++) {
        chunk_append(chunk, &separator, column > 0);
        size_t part = 0;
        while (part < key->key_parts && layout->columns[part] != column)
            part++;
        if (part < key->key_parts)
            append_field(chunk, key->fields[part], layout);
        else if (column == 0 && layout->has_row_names)
            append_row_name(chunk, key, layout);
        else if (!is_boxed(layout) || (column > 0 && column + 1 < width))
            append_field(chunk, plain_field(fill), layout);
    }
}

const struct format format_text = {
    .name = "text",
    .noun = "row",
    .items_are_lines = true,
    .takes_key = true,
    .scan = scan_rows,
    .get_fields = get_row_fields,
    .write = copy_items,
    .write_filled = write_filled_row,
};
