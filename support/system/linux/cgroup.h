/* The CPU quota of a Linux control group, which is how containers limit processor time. */
#ifndef SUPPORT_SYSTEM_LINUX_CGROUP_H
#define SUPPORT_SYSTEM_LINUX_CGROUP_H

#include <stdint.h>

/* The least quota of the process's group and those above it, in cores, rounded up; UINT32_MAX if
 * there is none. `membership` is a file like /proc/self/cgroup, and `root` a folder like
 * /sys/fs/cgroup. */
uint32_t pk_cgroup_cores(const char *membership, const char *root);

#endif
