/* Named figures: as `name: value` lines, as a row of a TSV table, or as a JSON object on one line.
 * A name is ours, and is not escaped. */
#ifndef TEXT_FIGURES_H
#define TEXT_FIGURES_H

#include "text/escape.h"

enum { MOST_FIGURES = 32 };

/* Which of a command's figures to print, and in what order. */
struct figure_choice {
    size_t count;
    size_t indexes[MOST_FIGURES]; /* into its names */
};

/* Reads a list such as "a,b" against at most MOST_FIGURES names, which end in NULL. On false,
 * `*problem` says what is wrong with --figures. */
bool choose_figures(const char *list, const char *const *names, struct figure_choice *choice,
                    struct phrase *problem);

enum figure_layout { FIGURES_AS_LINES, FIGURES_AS_JSON, FIGURES_AS_ROW };

struct figures {
    struct output *output;
    enum figure_layout layout;
    size_t count;
};

/* For a command's only set of figures: lines, or an object. */
struct figures figures_begin(struct output *output, bool as_json);

/* For one set of several: a row, or an object. Above the rows goes a row of figure_heading(). */
struct figures figures_begin_row(struct output *output, bool as_json);
void figure_heading(struct figures *figures, const char *name);

void figure_count(struct figures *figures, const char *name, uint64_t value);
void figure_integer(struct figures *figures, const char *name, int64_t value);

/* With the fewest digits that read back as the same double. NaN is NA, and null in JSON. */
void figure_real(struct figures *figures, const char *name, double value);

/* As 5,3,1; in JSON, an array. */
void figure_list(struct figures *figures, const char *name, const uint32_t *values, size_t count);

/* Any text, even a user's. */
void figure_text(struct figures *figures, const char *name, pk_string text);

/* With a space before each; in JSON, an array of strings. Not for a row. */
void figure_words(struct figures *figures, const char *name, const pk_string *words, size_t count,
                  text_writer_fn *write_word);

void figures_end(struct figures *figures);

#endif
