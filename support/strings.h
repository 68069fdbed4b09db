/* Operations on byte strings that standard C lacks. The library and the program must agree on
 * equality. */
#ifndef SUPPORT_STRINGS_H
#define SUPPORT_STRINGS_H

#include "permkit.h"

#include <string.h>

static inline bool strings_equal(pk_string a, pk_string b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* As mempcpy(): returns the end of the copy. */
static inline char *append_bytes(void *out, const void *bytes, size_t size) {
    return (char *)memcpy(out, bytes, size) + size;
}

/* As stpcpy(): copies the NUL too, and returns its place. */
static inline char *append_text(char *out, const char *text) {
    return append_bytes(out, text, strlen(text) + 1) - 1;
}

/* Where `part` first stands in `text`, or NULL. It is meant for a short part. */
static inline const char *find_text(pk_string text, const char *part) {
    size_t size = strlen(part);
    for (size_t i = 0; i + size <= text.size; i++)
        if (memcmp(text.data + i, part, size) == 0)
            return text.data + i;
    return NULL;
}

/* Where `byte` last stands in `text`, or NULL. */
static inline const char *find_last_byte(pk_string text, char byte) {
    for (size_t i = text.size; i-- > 0;)
        if (text.data[i] == byte)
            return text.data + i;
    return NULL;
}

#endif
