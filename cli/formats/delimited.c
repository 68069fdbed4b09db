#include "formats/delimited.h"

pk_string line_end_of(const struct table *table) {
    const struct layout *layout = &table->layout;
    const char *top = layout->header ? layout->header : layout->body;
    const char *at = measure_row(layout->dialect, top, layout->end).line_end;
    if (at == layout->end)
        at = find_stop(table->input->text.data, top, NO_DELIMITER); /* the title's, then */
    return at < layout->end && is_line_end(*at) ? between(at, skip_line_end(at, layout->end))
                                                : string_of("\n");
}

void emit_title(struct output *output, const struct table *table) {
    const struct layout *layout = &table->layout;
    const char *end = layout->header ? layout->header : layout->body;
    /* Blank rows belong to a title if there is one, and are left out otherwise. */
    if (layout->start == table->input->text.data &&
        next_filled_row(layout->dialect, layout->start, layout->end).start >= end)
        end = layout->start;
    pk_string title = between(table->input->text.data, end);
    if (table->input->had_bom)
        output_text(output, "\xef\xbb\xbf");
    output_bytes(output, title.data, title.size);
    if (title.size > 0 && !is_line_end(end[-1]))
        output_bytes(output, line_end_of(table).data, line_end_of(table).size);
}

static bool needs_quotes(struct field field, pk_string text, struct dialect dialect) {
    char delimiter = dialect.delimiter;
    if (!is_one_line(text) ||
        (text.size == 0 && (delimiter == SPACES || delimiter == NO_DELIMITER)))
        return true;
    if (delimiter == NO_DELIMITER)
        return dialect.has_quotes && (is_quoted(field) || *text.data == '"');
    return memchr(text.data, delimiter, text.size) || memchr(text.data, '"', text.size) ||
           (delimiter == SPACES && memchr(text.data, '\t', text.size));
}

void emit_field(struct chunk *chunk, struct field field, struct dialect dialect) {
    pk_string text = is_quoted(field) ? field.content : trimmed(field.content);
    bool quotes = needs_quotes(field, text, dialect);
    chunk_append(chunk, "\"", quotes);
    for (const char *at = text.data; at < end_of(text); at++) {
        chunk_append(chunk, at, 1);
        if (*at == '"') {
            chunk_append(chunk, at, quotes);
            at += is_quoted(field);
        }
    }
    chunk_append(chunk, "\"", quotes);
}

size_t rows_per_chunk(const struct table *table) {
    size_t body = (size_t)(table->layout.end - table->layout.body);
    size_t average = body / max_size(table->row_count, 1) + 1;
    return max_size((size_t)CHUNK_BUFFER / 8 * 7 / average, 1);
}
