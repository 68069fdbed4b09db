/* From the top: temporary files, the places that paths lead to, and the destination itself. */
#include "io/destination.h"

#include "support/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

/* For what a call that opens a file has returned. */
static int error_of(int file) {
    return file < 0 ? errno : 0;
}

/* No signal falls between making the name and listing it for removal. */
static int open_named(struct temporary *temporary, bool is_private) {
    fatal_hold_signals();
    temporary->file = open_new(temporary->name, is_private);
    const int error = error_of(temporary->file);
    temporary->has_name = !error;
    if (!error)
        fatal_watch_temporary(&temporary->watch, temporary->name);
    fatal_release_signals();
    return error;
}

static int temporary_open(struct temporary *temporary, const char *folder, bool is_private) {
    temporary->has_name = false;
    if (snprintf(temporary->name, PATH_SIZE, "%s%s.permkit-%016" PRIx64, folder,
                 *file_name_of(folder) ? "/" : "", pk_fresh_seed()) >= PATH_SIZE)
        return ENAMETOOLONG;
    temporary->file = open_unnamed(folder, is_private);
    return temporary->file >= 0 ? 0 : open_named(temporary, is_private);
}

/* For a commit, which holds the signals. */
static int give_name(struct temporary *temporary) {
    if (temporary->has_name)
        return 0;
    const int error = link_unnamed(temporary->file, temporary->name);
    temporary->has_name = !error;
    if (!error)
        fatal_watch_temporary(&temporary->watch, temporary->name);
    return error;
}

/* Makes the file `path`, in the same folder. A link cannot replace a file, so that takes a name of
 * our own first. */
static int temporary_move(struct temporary *temporary, const char *path) {
    if (!temporary->has_name && link_unnamed(temporary->file, path) == 0)
        return 0;
    int error = give_name(temporary);
    if (error || (error = rename_file(temporary->name, path)))
        return error;
    temporary->has_name = false;
    fatal_forget(&temporary->watch);
    return 0;
}

/* Gives the file a name that even a kill leaves in place, until temporary_remove(). */
static int temporary_keep(struct temporary *temporary) {
    int error = give_name(temporary);
    fatal_forget(&temporary->watch);
    return error;
}

/* Removes the name, if there is one. The file lives until it is closed. */
static void temporary_remove(struct temporary *temporary) {
    if (temporary->has_name)
        remove_file(temporary->name);
    temporary->has_name = false;
    fatal_forget(&temporary->watch);
}

int open_scratch_file(const char *folder, int *file) {
    struct temporary temporary;
    int error = temporary_open(&temporary, folder, true);
    if (error)
        return error;
    temporary_remove(&temporary);
    *file = temporary.file;
    return 0;
}

static void find_folder(const char *path, char folder[PATH_SIZE]) {
    const int size = (int)(file_name_of(path) - path);
    snprintf(folder, PATH_SIZE, "%.*s", size > 0 ? size : 1, size > 0 ? path : ".");
}

/* For paths whose links have been followed. */
static bool is_same_place(const char *target, const char *other) {
    char folders[2][PATH_SIZE];
    struct file_state states[2];
    if (!is_same_name(file_name_of(target), file_name_of(other)))
        return false;
    find_folder(target, folders[0]);
    find_folder(other, folders[1]);
    return examine_path(folders[0], &states[0]) == 0 && examine_path(folders[1], &states[1]) == 0 &&
           is_same_file(&states[0], &states[1]);
}

bool would_make_same_file(const char *path, const char *other) {
    char targets[2][PATH_SIZE];
    return follow_links(path, targets[0]) == 0 && follow_links(other, targets[1]) == 0 &&
           is_same_place(targets[0], targets[1]);
}

bool destinations_collide(const struct destination *one, const struct destination *other) {
    return !is_stream(one) && !is_stream(other) && is_same_place(one->target, other->target);
}

static int open_temporary(struct destination *destination, bool is_private) {
    char folder[PATH_SIZE];
    find_folder(destination->target, folder);
    int error = temporary_open(&destination->temporary, folder, is_private);
    destination->file = error ? -1 : destination->temporary.file;
    return error;
}

static int open_new_file(struct destination *destination) {
    destination->kind = DESTINATION_NEW_FILE;
    return open_temporary(destination, false);
}

static int open_over_old_file(struct destination *destination) {
    int error = check_writable(destination->target);
    if (error || (error = open_temporary(destination, true)))
        return error;
    destination->kind = copy_access(destination->file, destination->target)
                            ? DESTINATION_REPLACEMENT
                            : DESTINATION_OVERWRITE;
    return 0;
}

int destination_open(struct destination *destination, const char *path) {
    destination->kind = DESTINATION_STANDARD_OUTPUT;
    destination->file = STANDARD_OUTPUT;
    destination->old_file = -1;
    destination->temporary.has_name = destination->is_changed = destination->has_backup = false;
    if (is_standard_stream(path))
        return 0;
    destination->kind = DESTINATION_STREAM;
    int error = follow_links(path, destination->target);
    if (error)
        return error;
    /* /dev/stdout may stand for a regular file, but one that the shell has open, perhaps for
     * appending, so it must not be replaced. */
    int descriptor = descriptor_named_by(destination->target);
    if (descriptor >= 0)
        return error_of(destination->file = open_again(descriptor));
    struct file_state old;
    if ((error = examine_path(path, &old)))
        return error == ENOENT ? open_new_file(destination) : error;
    if (old.kind == REGULAR_FILE)
        return open_over_old_file(destination);
    return error_of(destination->file = open_to_write(path));
}

int open_in_place(const char *path) {
    if (is_standard_stream(path))
        return open_again(STANDARD_OUTPUT);
    char target[PATH_SIZE];
    int descriptor = follow_links(path, target) == 0 ? descriptor_named_by(target) : -1;
    return descriptor >= 0 ? open_again(descriptor) : open_emptied(path);
}

/* Whatever could stop the copy, such as a full disk, is best found before any file is touched. */
static int prepare_overwrite(struct destination *destination) {
    destination->old_file = open_to_write(destination->target);
    struct file_state result;
    int error = error_of(destination->old_file);
    if (error || (error = examine_file(destination->file, &result)) ||
        (error = reserve_room(destination->old_file, result.size)))
        return error;
    return wait_for_disk(destination->file);
}

/* The old file may be the only copy, so a power cut must leave either it or the new one. On a
 * network file system, close() may be the first to hear of a full disk; a copy is closed, since the
 * file is still needed. */
int destination_finish(struct destination *destination) {
    if (destination->kind == DESTINATION_OVERWRITE)
        return prepare_overwrite(destination);
    if (destination->kind == DESTINATION_REPLACEMENT)
        return wait_for_disk(destination->file);
    int copy = open_again(destination->file);
    return copy >= 0 ? close_file(copy) : 0;
}

static bool is_renamed(const struct destination *destination) {
    return destination->kind == DESTINATION_NEW_FILE ||
           destination->kind == DESTINATION_REPLACEMENT;
}

/* Where there are no hard links, as on FAT, the old file is moved aside. */
int destination_back_up(struct destination *destination) {
    if (!is_renamed(destination))
        return 0;
    struct file_state old;
    int error = examine_path(destination->target, &old);
    if (error)
        return error == ENOENT ? 0 : error;
    if (old.kind == FOLDER_FILE)
        return EISDIR;
    snprintf(destination->backup, sizeof destination->backup, "%s.old",
             destination->temporary.name);
    if (link_file(destination->target, destination->backup) != 0) {
        if ((error = rename_file(destination->target, destination->backup)))
            return error;
        destination->is_changed = true;
    }
    destination->has_backup = true;
    return 0;
}

int destination_rename(struct destination *destination) {
    if (!is_renamed(destination))
        return 0;
    int error = temporary_move(&destination->temporary, destination->target);
    destination->is_changed |= !error;
    return error;
}

/* Windows will not put the old file back over one that is open. */
int destination_restore(struct destination *destination) {
    if (!destination->is_changed)
        return 0;
    close_file(destination->file);
    destination->file = -1;
    if (!destination->has_backup)
        return remove_file(destination->target);
    destination->has_backup = false;
    return rename_file(destination->backup, destination->target);
}

static int copy_content(int from, int to) {
    enum { COPY_BUFFER = 64 << 10 };
    char buffer[COPY_BUFFER];
    uint64_t size = 0;
    int error = seek_to(from, 0);
    for (ptrdiff_t count; !error && (count = read_some(from, buffer, sizeof buffer)) != 0;) {
        error = count > 0 ? write_all(to, buffer, (size_t)count) : errno;
        size += (uint64_t)count;
    }
    return error || (error = cut_file(to, size)) ? error : wait_for_disk(to);
}

/* If the copy stops, the whole result stays beside the old file. */
int destination_overwrite(struct destination *destination) {
    struct temporary *temporary = &destination->temporary;
    if (destination->kind != DESTINATION_OVERWRITE)
        return 0;
    int error = temporary_keep(temporary);
    if (!error && (error = copy_content(temporary->file, destination->old_file)))
        temporary->has_name = false;
    return error;
}

void destination_close(struct destination *destination) {
    if (destination->kind != DESTINATION_STANDARD_OUTPUT && destination->file >= 0)
        close_file(destination->file);
    if (destination->old_file >= 0)
        close_file(destination->old_file);
    if (destination->has_backup)
        remove_file(destination->backup);
    temporary_remove(&destination->temporary);
}
