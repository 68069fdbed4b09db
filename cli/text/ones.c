#include "text/ones.h"

#ifdef PK_X86_64

/* The lists for every value of the lowest bits, given the list for the bits above them. The highest
 * of those bits is first clear and then set, which puts its index in front. */
#define BITS_TO_0(above) (above), (above) << 8
#define BITS_TO_1(above) BITS_TO_0(above), BITS_TO_0((above) << 8 | 1)
#define BITS_TO_2(above) BITS_TO_1(above), BITS_TO_1((above) << 8 | 2)
#define BITS_TO_3(above) BITS_TO_2(above), BITS_TO_2((above) << 8 | 3)
#define BITS_TO_4(above) BITS_TO_3(above), BITS_TO_3((above) << 8 | 4)
#define BITS_TO_5(above) BITS_TO_4(above), BITS_TO_4((above) << 8 | 5)
#define BITS_TO_6(above) BITS_TO_5(above), BITS_TO_5((above) << 8 | 6)

const uint64_t ones_of_byte[256] = {BITS_TO_6(UINT64_C(0)), BITS_TO_6(UINT64_C(7))};

#endif
