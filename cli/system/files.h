/* Files and folders, as each system has them. Names are UTF-8, an open file is a descriptor of the
 * C library, and no byte is translated. Unless it says otherwise, a function that returns an int
 * gives 0 or an errno value. */
#ifndef SYSTEM_FILES_H
#define SYSTEM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* ---- Names ---- */

enum { PATH_SIZE = 4096 };

/* The last part of a path. */
const char *file_name_of(const char *path);

/* The two names that every folder lists. */
static inline bool is_dot_or_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* Whether two names in one folder would mean the same file. */
bool is_same_name(const char *name, const char *other);

/* Gives the path that symbolic links lead to, or the same one. The file need not exist. */
int follow_links(const char *path, char target[PATH_SIZE]);

/* The descriptor that a path such as /dev/fd/1 stands for, or -1 for any other path. */
int descriptor_named_by(const char *path);

/* TMPDIR, or else the system's own. */
const char *temporary_folder(void);

/* ---- What a file is ---- */

enum file_kind { REGULAR_FILE, FOLDER_FILE, PIPE_FILE, DEVICE_FILE, OTHER_FILE };

struct file_state {
    enum file_kind kind;
    uint64_t size, link_count;
    uint64_t volume, number;    /* the number is 0 if the system gives none */
    uint64_t modified, changed; /* the times of its content and of its status, only to compare */
};

int examine_file(int file, struct file_state *state);
int examine_path(const char *path, struct file_state *state);

/* Whether we may write to a file that exists. */
int check_writable(const char *path);

bool is_terminal(int file);

/* ---- Opening. These return a descriptor that no other program inherits, or -1 and set errno. ----
 */

int open_to_read(const char *path);
int open_to_write(const char *path); /* one that exists, and keeps its content */
int open_emptied(const char *path);  /* makes it, if need be */
int open_again(int file);

/* For reading and writing. A private file is for its owner alone, where files have modes. */
int open_new(const char *path, bool is_private);

/* The same without a name, until link_unnamed() gives it one. Only Linux can. */
int open_unnamed(const char *folder, bool is_private);

int close_file(int file);

/* ---- Reading and writing ---- */

/* Waits through interruptions. Returns the bytes read, 0 at the end, or -1 with errno set. */
ptrdiff_t read_some(int file, void *buffer, size_t size);

/* Safe in a signal handler. A pipe that has lost its reader gives EPIPE, or ends the program. */
int write_all(int file, const void *bytes, size_t size);

bool is_at_start(int file);
int seek_to(int file, uint64_t offset);
int cut_file(int file, uint64_t size);

/* Fails if the disk has no room for the file to reach this size. Linux also sets the room aside. */
int reserve_room(int file, uint64_t size);

int wait_for_disk(int file);

/* In a wider pipe, the writer and we take fewer turns. Does nothing where that cannot be had. */
void widen_pipe(int file);

/* The first `size` bytes of a file, with a readable page on each side; or NULL with errno set.
 * Windows makes a copy. The size is at most PTRDIFF_MAX. */
const char *map_file(int file, size_t size);
void unmap_file(const char *bytes, size_t size);

/* ---- Changing what a folder holds. The files may be open. ---- */

int link_file(const char *path, const char *new_path);
int link_unnamed(int file, const char *path);
int rename_file(const char *path, const char *new_path); /* replaces a file in one step */
int remove_file(const char *path);                       /* safe in a signal handler */

/* Gives a new private file the access rights of the one at `path`. False if it cannot have them
 * all, as when only root could give it that owner. */
bool copy_access(int file, const char *path);

int make_one_folder(const char *path); /* EEXIST if anything has that name */
int remove_empty_folder(const char *path);

/* Calls `visit` with each name but . and .., in no order, until that returns false. */
int list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

#endif
