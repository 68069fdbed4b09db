/* A hash of 32 bits is trusted if the lengths and the first and last letters agree too. */
#include "../right-parts.h"

static uint64_t key_of(const char *title) {
    size_t length = strlen(title);
    uint32_t hash = 2166136261;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint32_t)title[i]) * 16777619;
    return (uint64_t)hash << 32 | length << 16 | (uint64_t)(title[0] << 8 | title[length - 1]);
}

int main(void) {
    solve(key_of);
}
