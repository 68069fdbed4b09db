/* The lines around a table's rows: skipped lines, sep=X, the rules that databases and Markdown
 * draw, and footers. */
#ifndef TABLES_GUESS_MARGINS_H
#define TABLES_GUESS_MARGINS_H

#include "tables/table.h"

/* A layout with only its first and last lines known; all the others start from this. Its delimiter
 * is 0 unless an option or a sep= line gives it. */
struct layout outer_layout(const struct table *table);

/* As "# by hand" or "##version", and not as a name or a tag, such as "#id". */
static inline bool starts_as_comment(const char *line) {
    return line[0] == '#' && (line[1] == '#' || is_space(line[1]));
}

/* Excel's #N/A is a cell like any other, once it has been declared a mark. */
static inline bool starts_with_hash(const struct layout *layout, const char *line) {
    return *line == '#' && !starts_with_mark(layout->marks, between(line, layout->end));
}

/* The first line of a layout that is neither blank nor starts with #; or its end. */
const char *first_uncommented_line(const struct layout *layout);

/* Whether a rule shows that the first row is a header. */
bool starts_with_ruled_header(const struct layout *layout);

/* The rows among the lines below a header: without a rule on top, or what closes such a table. */
pk_string within_rules(struct dialect dialect, pk_string lines);

/* Where a closing rule or a count of rows starts; the end, if the lines have neither. */
const char *find_closing(struct dialect dialect, pk_string lines);

#endif
