/* For each byte, the indexes of its ones from the lowest on, and then zeros. */
#ifndef SUPPORT_ONES_OF_BYTE_H
#define SUPPORT_ONES_OF_BYTE_H

#include <stdint.h>

extern const uint8_t pk_ones_of_byte[256][8];

#endif
