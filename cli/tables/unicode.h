/* White space, composition and case beyond ASCII. Text that is not UTF-8 is treated as bytes.
 *
 * A result is the text itself if nothing changes, and otherwise a copy in the arena. Without memory
 * it is the text itself, and the arena has failed. */
#ifndef TABLES_UNICODE_H
#define TABLES_UNICODE_H

#include "permkit.h"
#include "tables/arena.h"

bool is_utf8(pk_string text);

/* Without outer white space of any kind, no-break spaces and stray byte order marks included. */
pk_string unicode_trimmed(pk_string text);

/* In NFC, with its case folded, or both. */
pk_string unicode_canonical(pk_string text, bool composes, bool folds, struct arena *arena);

#endif
