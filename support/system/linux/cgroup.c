#include "support/system/linux/cgroup.h"

#include "support/bits.h"
#include "support/strings.h"

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* Reads the start of a file as a string, which is empty after any failure. */
static char *read_start(const char *path, char *text, size_t room) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, room - 1);
    if (file >= 0)
        close(file);
    text[size > 0 ? size : 0] = '\0';
    return text;
}

struct group {
    char folder[PATH_MAX];
    bool is_version_1;
};

enum { LONGEST_NAME = 32, LONGEST_SETTING = 64 };

static const char *read_setting(struct group *group, const char *name,
                                char text[static LONGEST_SETTING]) {
    char *end = strchr(group->folder, '\0');
    append_text(end, name);
    read_start(group->folder, text, LONGEST_SETTING);
    *end = '\0';
    return text;
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. Without a limit, the
 * quota is "max" or -1. */
static size_t cores_of_group(struct group *group) {
    char text[LONGEST_SETTING];
    char *rest;
    const char *name = group->is_version_1 ? "/cpu.cfs_quota_us" : "/cpu.max";
    long long quota = strtoll(read_setting(group, name, text), &rest, 10);
    if (quota <= 0)
        return SIZE_MAX;
    long long period = strtoll(
        group->is_version_1 ? read_setting(group, "/cpu.cfs_period_us", text) : rest, NULL, 10);
    return period > 0 ? divide_up((size_t)quota, (size_t)period) : SIZE_MAX;
}

static bool lists_cpu(char *controllers) {
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return true;
    return false;
}

/* Each line is "ID:CONTROLLERS:PATH". Version 2 lists no controllers, and has the processor unless
 * a line of version 1 claims it. Returns the path, or NULL. */
static const char *find_own_group(char *lines, bool *is_version_1) {
    const char *found = NULL;
    while (lines && !*is_version_1) {
        char *path = strsep(&lines, "\n");
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        if (path && (!*controllers || (*is_version_1 = lists_cpu(controllers))))
            found = path;
    }
    return found;
}

/* A container may see the host's path, and have its own group mounted as the root. The walk up the
 * folders ends there too. */
uint32_t pk_cgroup_cores(const char *membership, const char *root) {
    char lines[PATH_MAX];
    struct group group;
    group.is_version_1 = false;
    const char *path =
        find_own_group(read_start(membership, lines, sizeof lines), &group.is_version_1);
    if (!path || strlen(root) + strlen(path) + LONGEST_NAME > sizeof group.folder)
        return UINT32_MAX;
    char *below_root =
        append_text(append_text(group.folder, root), group.is_version_1 ? "/cpu" : "");
    size_t cores = UINT32_MAX;
    for (char *end = append_text(below_root, strcmp(path, "/") == 0 ? "" : path); end;
         end = strrchr(below_root, '/')) {
        *end = '\0';
        cores = min_size(cores, cores_of_group(&group));
    }
    return (uint32_t)cores;
}
