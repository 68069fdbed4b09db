/* What the files of all systems share. */
#ifndef SUPPORT_SYSTEM_COMMON_H
#define SUPPORT_SYSTEM_COMMON_H

#include <stdint.h>

/* For when the system gives no entropy, as a sandbox may refuse to. */
uint64_t pk_seed_from_clock(void);

#endif
