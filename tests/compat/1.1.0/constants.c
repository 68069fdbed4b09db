/* What programs have compiled in, and no description of the shared library holds. */
#include "permkit.h"

_Static_assert(PK_MAX_ITEMS == 4294967294U, "PK_MAX_ITEMS");
_Static_assert(PK_NONE == 4294967295U, "PK_NONE");
_Static_assert(PK_MAX_RANK_ITEMS == 10000000, "PK_MAX_RANK_ITEMS");
_Static_assert(PK_NOTE_UNMATCHED == 1, "PK_NOTE_UNMATCHED");
_Static_assert(PK_NOTE_REPEATED == 2, "PK_NOTE_REPEATED");
_Static_assert(PK_NOTE_PASSED_OVER == 4, "PK_NOTE_PASSED_OVER");
_Static_assert(PK_NULL_KEY == SIZE_MAX, "PK_NULL_KEY");
