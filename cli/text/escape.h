/* Users' text, written so that it stays text in each kind of result. */
#ifndef TEXT_ESCAPE_H
#define TEXT_ESCAPE_H

#include "io/output.h"

typedef void text_writer_fn(struct output *output, pk_string text);

/* In quotes, and always valid JSON: a byte that is not UTF-8 is read as Latin-1. */
text_writer_fn write_json_string;

/* Quoted as in CSV if it holds a tab, a line end or a quote. */
text_writer_fn write_tsv_field;

/* Whether it is all UTF-8, and has nothing that a terminal would obey or hide. */
bool is_printable(pk_string text);

/* As one word for a shell. One that is not printable is written as $'...', with escapes. */
text_writer_fn write_shell_word;

/* As a message would show it. */
text_writer_fn write_quotation;

typedef void append_fn(void *target, const char *bytes, size_t size);

/* chunk_append(), for writers that take any target. */
append_fn append_to_chunk;

/* Appends the text in double quotes, with `escape` before each of its own. */
void append_in_quotes(append_fn *append, void *target, pk_string text, char escape);

/* As write_tsv_field(). */
void chunk_tsv_field(struct chunk *chunk, pk_string text);

#endif
