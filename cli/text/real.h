/* Doubles as decimal text. */
#ifndef TEXT_REAL_H
#define TEXT_REAL_H

#include <stddef.h>
#include <stdint.h>

/* All that fit 63 bits. */
extern const uint64_t POWERS_OF_FIVE[28];

enum { REAL_ROOM = 32 };

/* As %.15g, %.16g or %.17g, whichever is the first to read back as the same number; or NA, if it is
 * not finite. Returns the length, and may write to all REAL_ROOM bytes. */
size_t format_real(char *out, double value);

#endif
