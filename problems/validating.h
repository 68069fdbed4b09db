/* For an input validator: reads standard input byte for byte, and ends as Kattis expects. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { VALID = 42, INVALID = 43 };

static uint32_t line = 1;

static inline void require(bool holds, const char *expected) {
    if (holds)
        return;
    fprintf(stderr, "line %lu: expected %s\n", (unsigned long)line, expected);
    exit(INVALID);
}

static inline int peek(void) {
    return ungetc(getchar(), stdin);
}

/* Passes `byte` if it comes next. */
static inline bool skip(char byte) {
    if (peek() != byte)
        return false;
    line += getchar() == '\n';
    return true;
}

static inline uint32_t read_number(uint32_t least, uint32_t most) {
    require(peek() >= '0' && peek() <= '9', "a number");
    uint32_t number = (uint32_t)(getchar() - '0');
    while (peek() >= '0' && peek() <= '9' && number <= most) {
        require(number > 0, "a number without leading zeros");
        number = 10 * number + (uint32_t)(getchar() - '0');
    }
    require(number >= least && number <= most, "a number within the limits");
    return number;
}

/* `name` has room for `longest` letters and a NUL. */
static inline void read_name(char *name, size_t longest) {
    size_t length = 0;
    while (peek() >= 'a' && peek() <= 'z') {
        require(length < longest, "a shorter name");
        name[length++] = (char)getchar();
    }
    require(length > 0, "a name of lower-case Latin letters");
    name[length] = '\0';
}

static inline void read_line_end(void) {
    require(skip('\n'), "a line end");
}

static inline void read_end(void) {
    require(peek() == EOF, "the end of the file");
}
