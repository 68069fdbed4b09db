/* A permutation from a file, on its way through a command.
 *
 * Every library call validates its input, so reading does not. Instead the file stays open until
 * the calls are over, and a fault that the first of them finds is traced back to it. */
#ifndef FORMS_SOURCE_H
#define FORMS_SOURCE_H

#include "forms/form.h"

/* An open source must stay where it is. */
struct source {
    struct input input;
    struct npy_array array; /* if `array.data` is set */
    struct slice slice;
    struct draft draft;
    size_t n;         /* until the values are built, it may be raised to pad cycles */
    enum form form;   /* of `values`: one-line or a code */
    uint32_t *values; /* from 0; NULL until they are built */
    uint32_t *result; /* of the library call under way */
    bool is_checked;
};

/* Whether or not this succeeds, the source is to be closed and freed. */
bool source_open(struct source *source, pk_context *context, const struct form_settings *settings,
                 const char *path);

/* Fails if the file has nothing in it, and --size is not 0. */
bool source_require_content(const struct source *source);

/* Parses the permutation, and so finds its size, but does not yet build the values. */
bool source_parse(struct source *source);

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

#endif
