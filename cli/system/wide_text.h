/* UTF-16 and UTF-32, through the system's converter. */
#ifndef SYSTEM_WIDE_TEXT_H
#define SYSTEM_WIDE_TEXT_H

#include "permkit.h"

enum wide_status { WIDE_OK, WIDE_CUT_SHORT, WIDE_DAMAGED, WIDE_NO_CONVERTER /* errno says why */ };

/* Writes the start of `*text` as UTF-8 to `*out`, which has room for a character or more, and moves
 * both past what is done. The encoding is UTF-16LE, UTF-16BE, UTF-32LE or UTF-32BE. */
enum wide_status convert_wide_text(const char *encoding, pk_string *text, char **out, size_t room);

#endif
