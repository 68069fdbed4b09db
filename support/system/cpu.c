#include "support/cpu.h"

#include "support/bits.h"

#include <stdatomic.h>

#ifdef PK_X86_64

/* In a virtual machine each `cpuid` traps, and the compiler's detection adds 0.1 ms to every start.
 * glibc has the answers already, but its header has a signed shift that the sanitizer refuses. */
#if __has_include(<sys/platform/x86.h>) && !defined(PK_SANITIZED)
#include <sys/platform/x86.h>
#define HAS(glibc_name, compiler_name) CPU_FEATURE_ACTIVE(glibc_name)
#else
#define HAS(glibc_name, compiler_name) (__builtin_cpu_init(), __builtin_cpu_supports(compiler_name))
#endif

static uint32_t detect_traits(void) {
    bool avx2 = HAS(AVX2, "avx2") && HAS(BMI1, "bmi") && HAS(BMI2, "bmi2") && HAS(POPCNT, "popcnt");
    bool avx512 =
        avx2 && HAS(AVX512F, "avx512f") && HAS(AVX512BW, "avx512bw") && HAS(AVX512VL, "avx512vl");
    bool vbmi2 = avx512 && HAS(AVX512_VBMI, "avx512vbmi") && HAS(AVX512_VBMI2, "avx512vbmi2");
    /* Only AMD has SSE4a, and Zen 3 brought both VPCLMULQDQ and a fast `pdep`. */
    bool slow_pdep = HAS(SSE4A, "sse4a") && !HAS(VPCLMULQDQ, "vpclmulqdq");
    return (avx2 ? PK_CPU_AVX2 : 0U) | (avx512 ? PK_CPU_AVX512 : 0U) | (vbmi2 ? PK_CPU_VBMI2 : 0U) |
           (slow_pdep ? PK_CPU_SLOW_PDEP : 0U);
}

#else

static uint32_t detect_traits(void) {
    return 0;
}

#endif

bool pk_cpu_has(enum pk_cpu_trait trait) {
    static _Atomic uint32_t traits = UINT32_MAX;
    if (traits == UINT32_MAX)
        traits = detect_traits();
    return traits & trait;
}
