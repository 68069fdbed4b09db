/* One parsed command line, as a command sees it. The parser has checked every value's form. */
#ifndef CALL_CALL_H
#define CALL_CALL_H

#include "call/command.h"
#include "call/side.h"
#include "io/output.h"
#include "permkit.h"

struct argument {
    const struct parameter *parameter;
    enum side side;
    const char *text;
    uint64_t number; /* of a number, or the index of a choice */
};

struct call {
    const struct command *command;
    struct argument *arguments; /* options and operands, in order */
    size_t argument_count;
    pk_context *context;
    struct output *output;
};

/* The last argument given for a parameter and side, or NULL. */
const struct argument *call_find(const struct call *call, const struct parameter *parameter,
                                 enum side side);

bool call_has(const struct call *call, const struct parameter *parameter);

/* NULL if not given. */
const char *call_text(const struct call *call, const struct parameter *parameter);

/* A number, or the index of a choice. */
uint64_t call_number(const struct call *call, const struct parameter *parameter, uint64_t fallback);

/* Reports a mistake in the call, and points to the command's help. Returns false, as fail() does;
 * the command is then to end with EXIT_WRONG_CALL. */
PRINTF_LIKE(2) bool refuse_call(const struct call *call, const char *format, ...);

#endif
