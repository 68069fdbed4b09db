/* The parts of a message: users' text made safe to show, and counts with their nouns. */
#ifndef IO_PHRASE_H
#define IO_PHRASE_H

#include "io/printf_like.h"
#include "io/strings.h"

/* Returned by value, so that `quote(word).text` can stand among printf's arguments. */
struct phrase {
    char text[512];
};

/* A control character, a mark of formatting, or any space but the plain one. */
bool is_invisible(uint32_t code_point);

/* In single quotes, cut short if long. Control bytes, invisible characters and bytes that are not
 * UTF-8 are escaped. */
struct phrase quote(pk_string text);
struct phrase quote_text(const char *text);

/* Escaped in the same way, without quotes. */
struct phrase show_path(const char *path);

/* The same, for a line of a text; cut short past the width of a page. */
struct phrase show_line(pk_string line);

/* "1 row", "2 rows". */
struct phrase counted(uint64_t count, const char *noun);

/* Adds to the text as much as there is room for. */
PRINTF_LIKE(2) void phrase_add(struct phrase *phrase, const char *format, ...);

#endif
