#include "support/ones_of_byte.h"

/* The rows for every value of the lowest bits, given the list for the bits above them. The highest
 * of those bits is first clear and then set, which puts its index in front. */
#define ROW(...) \
    { __VA_ARGS__ }
#define BITS_TO_0(...) ROW(__VA_ARGS__), ROW(0, __VA_ARGS__)
#define BITS_TO_1(...) BITS_TO_0(__VA_ARGS__), BITS_TO_0(1, __VA_ARGS__)
#define BITS_TO_2(...) BITS_TO_1(__VA_ARGS__), BITS_TO_1(2, __VA_ARGS__)
#define BITS_TO_3(...) BITS_TO_2(__VA_ARGS__), BITS_TO_2(3, __VA_ARGS__)
#define BITS_TO_4(...) BITS_TO_3(__VA_ARGS__), BITS_TO_3(4, __VA_ARGS__)
#define BITS_TO_5(...) BITS_TO_4(__VA_ARGS__), BITS_TO_4(5, __VA_ARGS__)
#define BITS_TO_6(...) BITS_TO_5(__VA_ARGS__), BITS_TO_5(6, __VA_ARGS__)

const uint8_t pk_ones_of_byte[256][8] = {BITS_TO_6(0), BITS_TO_6(7)};
