/* Where a result goes. A regular file is written as a temporary one beside it, so the old file
 * stays whole until the end. A pipe or device is written directly. */
#ifndef IO_DESTINATION_H
#define IO_DESTINATION_H

#include "io/fatal.h"
#include "io/files.h"

/* A file that must not outlive the run. Where the file system allows, it has no name, so that even
 * SIGKILL leaves nothing. Elsewhere it has one, which a fatal error or signal removes. */
struct temporary {
    int file; /* for reading and writing */
    bool has_name;
    char name[PATH_SIZE];
    struct watch watch;
};

enum destination_kind {
    DESTINATION_STANDARD_OUTPUT,
    DESTINATION_STREAM,
    DESTINATION_NEW_FILE,
    DESTINATION_REPLACEMENT, /* the temporary file takes the old one's place */
    DESTINATION_OVERWRITE,   /* it cannot have the old one's access, so it is copied into that */
};

/* An open destination must stay where it is: the signal handler points at its temporary's name. */
struct destination {
    enum destination_kind kind;
    int file;
    char target[PATH_SIZE]; /* the path with its symbolic links followed */
    struct temporary temporary;
    int old_file;    /* to be overwritten; otherwise -1 */
    bool is_changed; /* by a rename or a link, which can be taken back */
    bool has_backup; /* the old file has a second name, until the destination is closed */
    char backup[PATH_SIZE + sizeof ".old"];
};

static inline bool is_stream(const struct destination *destination) {
    return destination->kind == DESTINATION_STANDARD_OUTPUT ||
           destination->kind == DESTINATION_STREAM;
}

/* These return 0 or an errno value. NULL and "-" mean standard output. */
int destination_open(struct destination *destination, const char *path);
int destination_finish(struct destination *destination); /* after the last write */

/* The steps of a commit, in their order. Each does nothing to a kind that it does not concern. */
int destination_back_up(struct destination *destination); /* needed only for a later restore */
int destination_rename(struct destination *destination);
int destination_overwrite(struct destination *destination); /* cannot be taken back */

/* Takes back the first two steps. If that fails, the old file stays under the name `backup`. */
int destination_restore(struct destination *destination);

/* Whether committing one would undo the other. */
bool destinations_collide(const struct destination *one, const struct destination *other);

/* Drops the temporary file and the backup. */
void destination_close(struct destination *destination);

/* For a file that is not to be replaced: empties or makes it, and returns a new descriptor, or -1
 * with errno set. */
int open_in_place(const char *path);

/* Makes a file without a name, which lives until it is closed. Returns 0 or an errno value. */
int open_scratch_file(const char *folder, int *file);

/* Whether two paths lead to one name in one folder. The file need not exist yet. */
bool would_make_same_file(const char *path, const char *other);

#endif
