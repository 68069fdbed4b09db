/* The permutation in a file, or under --each one after another, on its way through a command.
 *
 * Every library call validates its input, so reading does not. Instead the file stays open until
 * the calls are over, and a fault that the first of them finds is traced back to it. */
#ifndef PERMS_FORMS_SOURCE_H
#define PERMS_FORMS_SOURCE_H

#include "perms/forms/form.h"
#include "perms/forms/line_input.h"

/* An open source must stay where it is. */
struct source {
    struct input input;
    struct line_stream stream;
    char *joined_text;      /* if the input has continued lines */
    struct npy_array array; /* if `array.data` is set */
    pk_string rest;         /* of a text, after the excerpt */
    pk_string members;      /* of the last GAP list, after the excerpt; `rest` follows the list */
    size_t taken;           /* permutations so far */
    bool has_warned_of_blank_line;

    /* The current permutation. */
    struct excerpt excerpt;
    struct parsed parsed;
    size_t n;         /* until the values are built, it may be raised to pad cycles */
    enum form form;   /* of `values`: one-line or a code */
    uint32_t *values; /* from 0; NULL until they are built */
    bool is_checked;
    struct buffer result; /* of the library call under way */
};

/* Whether or not this succeeds, the source is to be closed and freed. */
bool source_open(struct source *source, pk_context *context, const struct form_settings *settings,
                 const char *path);

/* Fails if the file has nothing in it, and --size is not 0. */
bool source_require_content(const struct source *source);

bool source_has_more(const struct source *source);
void source_rewind(struct source *source);

/* While a source for one pass has `input.is_partial`, this takes more lines in place of those that
 * have been parsed. */
bool source_refill(struct source *source);

/* Parses the next permutation, and so finds its size, but does not yet build the values. */
bool source_parse(struct source *source);

/* For a message: the file's name, and under --each the current line or row. */
struct phrase source_place(const struct source *source);

/* Builds the values if need be, and turns them into one-line or a code. */
bool source_convert(struct source *source, enum form form);

/* Makes room in `result` for a library call on the values; source_replace() then takes the call's
 * status, and moves the result into their place. */
bool source_prepare_result(struct source *source);
bool source_replace(struct source *source, pk_status status);

/* Takes the status of any other library call on the values, and reports a failure. */
bool source_accept(struct source *source, pk_status status);

/* Validates the values, unless a library call has. */
bool source_check(struct source *source);

/* Closes the file, and leaves the values. Returns whether that, and all before, was `ok`. */
bool source_close(struct source *source, bool ok);

void source_free(struct source *source);

/* For the commands that only need the numbers in a file. They count from 0, and have been checked.
 * After a failure `values` is NULL. */
struct permutation {
    uint32_t *values; /* free with pk_pages_free() */
    size_t n;
};

/* An empty file is refused. */
bool load_permutation(pk_context *context, const struct form_settings *settings, const char *path,
                      struct permutation *perm);

/* The same in two steps, so that a wrong size can be refused before it takes more memory than the
 * file. The first finds `source->n`. Without --size it pads cycles to `expected` items, and if that
 * is 0 the file may be empty. The second must follow, and is told whether all is `ok` so far. */
bool begin_loading(struct source *source, pk_context *context, const struct form_settings *settings,
                   const char *path, size_t expected);
bool finish_loading(struct source *source, bool ok, struct permutation *perm);

/* Reads a list of positions among `rows` rows. It may have gaps and repeats, and so is no
 * permutation, and `settings->from` must be one-line. */
bool load_positions(pk_context *context, const struct form_settings *settings, const char *path,
                    size_t rows, struct permutation *positions);

#endif
