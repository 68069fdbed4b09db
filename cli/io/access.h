/* Who may use a file: its owner, group, mode and extended attributes, among them its ACL. */
#ifndef IO_ACCESS_H
#define IO_ACCESS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives `file`, which only its owner can use so far, the access of the file at `path`, whose state
 * is `old`. False if it cannot have all of that, as when only root could give it that owner. */
bool copy_access(int file, const char *path, const struct stat *old);

#endif
