#include "call/call.h"

#include <stdarg.h>
#include <stdio.h>

const struct argument *call_find(const struct call *call, const struct parameter *parameter,
                                 enum side side) {
    for (size_t i = call->argument_count; i-- > 0;)
        if (call->arguments[i].parameter == parameter && call->arguments[i].side == side)
            return &call->arguments[i];
    return NULL;
}

const struct argument *call_next(const struct call *call, const struct parameter *parameter,
                                 const struct argument *previous) {
    const struct argument *end = call->arguments + call->argument_count;
    for (const struct argument *next = previous ? previous + 1 : call->arguments; next < end;
         next++)
        if (next->parameter == parameter)
            return next;
    return NULL;
}

size_t call_count(const struct call *call, const struct parameter *parameter) {
    size_t count = 0;
    for (size_t i = 0; i < call->argument_count; i++)
        count += call->arguments[i].parameter == parameter;
    return count;
}

bool call_has(const struct call *call, const struct parameter *parameter) {
    return call_find(call, parameter, BOTH_SIDES) != NULL;
}

const char *call_text(const struct call *call, const struct parameter *parameter) {
    const struct argument *argument = call_find(call, parameter, BOTH_SIDES);
    return argument ? argument->text : NULL;
}

uint64_t call_number(const struct call *call, const struct parameter *parameter,
                     uint64_t fallback) {
    const struct argument *argument = call_find(call, parameter, BOTH_SIDES);
    return argument ? argument->number : fallback;
}

bool refuse_call(const struct call *call, const char *format, ...) {
    char message[4 * sizeof(struct phrase)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail("%s", message);
    return call->command ? explain("See 'permkit %s --help'.", call->command->name)
                         : explain("See 'permkit --help'.");
}
