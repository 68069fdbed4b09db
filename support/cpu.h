/* What the processor can do, as far as the operating system supports it. */
#ifndef SUPPORT_CPU_H
#define SUPPORT_CPU_H

#include <stdbool.h>

enum pk_cpu_trait {
    PK_CPU_AVX2 = 1,      /* all of PK_TARGET_AVX2 */
    PK_CPU_AVX512 = 2,    /* all of PK_TARGET_AVX512 */
    PK_CPU_VBMI2 = 4,     /* all of PK_TARGET_VBMI2 */
    PK_CPU_SLOW_PDEP = 8, /* `pdep` is microcoded, and slower than finding a bit without it */
};

bool pk_cpu_has(enum pk_cpu_trait trait);

#endif
