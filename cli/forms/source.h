/* A permutation from a file, on its way through a command.
 *
 * Every library call validates its input, so reading does not. Instead the file stays open until
 * the calls are over, and a fault that the first of them finds is traced back to it. */
#ifndef FORMS_SOURCE_H
#define FORMS_SOURCE_H

#include "forms/forms.h"
#include "io/input.h"
#include "npy/header.h"

#define NO_SIZE SIZE_MAX

/* An open source must stay where it is. */
struct source {
    const struct call *call;
    enum form form;   /* of `values`: one-line or a code */
    uint32_t *values; /* from 0; free with pk_pages_free() */
    size_t n;
    bool is_checked;
    struct input input;
    pk_string list_text;    /* where the entries stand, in a text */
    struct npy_array array; /* or in a .npy file, if `array.data` is set */
};

/* `default_size` is as for read_permutation(), or NO_SIZE. After a failure there is nothing
 * to close. */
bool source_open(struct source *source, const struct call *call, const char *path,
                 size_t default_size);

/* Room for the result of a library call on the values, or NULL after a report. */
uint32_t *source_new_result(const struct source *source);

/* Takes the status of a library call on the values, and reports a failure. */
bool source_accept(struct source *source, pk_status status);

/* The same, for a call whose result is to replace the values. The result is taken over either
 * way. */
bool source_replace(struct source *source, pk_status status, uint32_t *result);

/* To one-line or a code, in one pass. Does nothing, and so checks nothing, if it has that form. */
bool source_convert(struct source *source, enum form form);

/* Validates the values, unless a library call has. */
bool source_check(struct source *source);

/* Closes the file. Returns true, and leaves `values` to the caller, only if all was `ok`. */
bool source_close(struct source *source, bool ok);

#endif
