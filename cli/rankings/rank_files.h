/* The numbers in two files of ranks: one in each row, all in one list, or in a .npy vector. */
#ifndef RANKINGS_RANK_FILES_H
#define RANKINGS_RANK_FILES_H

#include "npy/numbers.h"
#include "tables/table.h"

struct rank_file {
    double *values; /* NaN for what is no number */
    size_t count;
    struct table *table;    /* has the input and the settings, even of a .npy file */
    struct npy_array array; /* if `array.data` is set */
    pk_string list;         /* if the numbers are not one to a row */
};

struct rank_files {
    struct rank_file files[SIDES];
    struct file_settings settings[SIDES]; /* the caller sets these, and zeros the rest */
    struct input inputs[SIDES];
    size_t open_inputs;
    char *joined_texts[SIDES];
    struct budget budget;
    struct table tables[SIDES];
};

/* Whether or not this succeeds, the files are to be closed, and must not move until then. */
bool open_rank_files(pk_context *context, const char *const paths[SIDES], struct rank_files *pair);
bool close_rank_files(struct rank_files *pair);

static inline bool has_rank_in_each_row(const struct rank_file *file) {
    return !file->array.data && !file->list.data;
}

/* An entry as it was written, for a message. */
struct written_rank {
    const char *at; /* NULL in a .npy file, or if its line cannot be found */
    struct phrase shown;
};

struct written_rank find_written_rank(const pk_context *context, const struct rank_file *file,
                                      size_t index);

#endif
