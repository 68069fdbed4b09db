/* Names for the library's constants. */
#include "permkit.h"

const char *pk_version(void) {
    return PK_VERSION;
}

const char *pk_status_text(pk_status status) {
    switch (status) {
    case PK_OK:
        return "no error";
    case PK_INVALID_ARGUMENT:
        return "invalid argument";
    case PK_TOO_LARGE:
        return "too many items";
    case PK_NO_MEMORY:
        return "out of memory";
    case PK_OUT_OF_RANGE:
        return "an entry is out of range";
    case PK_REPEATED:
        return "an entry repeats";
    case PK_MISSING:
        return "a key has no row";
    case PK_EXTRA:
        return "a row has no key in the reference";
    case PK_TOO_FEW_WORDS:
        return "too few words for the number";
    case PK_CANCELLED:
        return "cancelled";
    case PK_NEEDS_GMP:
        return "the rank is too large for a permkit built without GMP";
    }
    return "unknown status";
}

const char *pk_isa_name(pk_isa isa) {
    switch (isa) {
    case PK_ISA_PORTABLE:
        return "portable";
    case PK_ISA_AVX2:
        return "avx2";
    case PK_ISA_AVX512:
        return "avx512";
    }
    return NULL;
}
