/* How a command describes itself, and the call that it is then given. Parsing, --help, the manual
 * and the shell completions are all driven by these tables. */
#ifndef CALL_CALL_H
#define CALL_CALL_H

#include "call/side.h"
#include "io/output.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_CALL = 2 };

enum value_kind {
    VALUE_NONE, /* a flag */
    VALUE_TEXT,
    VALUE_INPUT,  /* a file to read; "-" is standard input */
    VALUE_OUTPUT, /* a file to write */
    VALUE_CHOICE,
    VALUE_NUMBER, /* from `least` to UINT64_MAX */
    VALUE_SIZE,   /* the same, but a larger one becomes UINT64_MAX, for the command to refuse */
};

/* An option or an operand. Commands refer to one by its address. */
struct parameter {
    const char *name; /* "output" for --output; "FILE" for an operand */
    char letter;
    enum value_kind kind;
    const char *value_name;
    const char *const *choices; /* ends in NULL */
    const char *why_no_others;  /* said after a value that is not among them; may be NULL */
    uint64_t least;
    bool allows_one_dash; /* also as -name, in any case, since another program spells it so */
    bool is_optional;     /* of an operand */
    bool is_repeated;     /* of the last operand: it takes every further word */
    bool is_stdin_by_default;
    const char *help;
    const char *help_without_compression; /* if that differs; an empty one hides the option */
};

struct option_group {
    const char *title;
    const struct parameter *const *options; /* ends in NULL */
    bool has_sides; /* each option also comes as --ref-NAME and --data-NAME */
};

/* A list of parameters, or of groups, that ends in NULL. */
#define PARAMETERS(...) ((const struct parameter *const[]){__VA_ARGS__, NULL})
#define GROUPS(...) ((const struct option_group *const[]){__VA_ARGS__, NULL})
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

struct call;

/* A further section of help, such as a list of shapes. */
struct help_entry {
    const char *term, *meaning;
};

struct help_section {
    const char *title;
    /* Gives entry 0, 1 and so on, and false past the last. Each lasts until the next call. */
    bool (*entry)(size_t index, struct help_entry *entry);
};

/* For a command whose callers read statuses 1 and 2 as answers, and must never see a failure as
 * one: how every failure ends instead, from a wrong call to a lack of memory. */
struct failure_style {
    const char *prefix; /* in place of "permkit: " */
    int status;
};

/* For a command whose operands or statuses depend on an option, which is then read first. */
struct variants {
    const struct parameter *option;
    const struct command *const *commands; /* one for each of its choices */
};

struct command {
    const char *name;
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* paragraphs, each on one line */
    const char *example;     /* shell lines that start with "$ ", and what they print */
    const struct parameter *const *operands;
    const struct option_group *const *groups; /* beside common_options; may be NULL */
    const struct help_section *section;       /* may be NULL */
    const struct failure_style *failure;      /* may be NULL */
    const struct variants *variants;          /* may be NULL */
    bool ignores_extra_words; /* after the last operand, all but its own --options */
    int rejection_status;     /* a further status that has no result; may be 0 */
    bool writes_npy;          /* if --output is named so */
    /* Whether, after the arguments so far, an unknown option ends the call's words. May be NULL. */
    bool (*stops_at_unknown_option)(const struct call *call);
    /* Returns the exit status. The result is kept unless that is EXIT_FAILED, EXIT_WRONG_CALL,
     * `rejection_status` or the status of `failure`. */
    int (*run)(const struct call *call);
};

struct command_group {
    const char *title;
    const struct command *const *commands; /* ends in NULL */
};

static inline int exit_status(bool ok) {
    return ok ? EXIT_DONE : EXIT_FAILED;
}

struct argument {
    const struct parameter *parameter;
    enum side side;
    const char *text;
    uint64_t number; /* of a number, or the index of a choice */
};

/* One parsed command line, as a command sees it. The parser has checked every value's form. */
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

/* Walks all the arguments given for a parameter, in order: NULL leads to the first, and the last to
 * NULL. */
const struct argument *call_next(const struct call *call, const struct parameter *parameter,
                                 const struct argument *previous);

size_t call_count(const struct call *call, const struct parameter *parameter);

bool call_has(const struct call *call, const struct parameter *parameter);

/* NULL if not given. */
const char *call_text(const struct call *call, const struct parameter *parameter);

/* A number, or the index of a choice. */
uint64_t call_number(const struct call *call, const struct parameter *parameter, uint64_t fallback);

/* Reports a mistake in the call, and points to the command's help. Returns false, as fail() does;
 * the command is then to end with EXIT_WRONG_CALL. */
PRINTF_LIKE(2) bool refuse_call(const struct call *call, const char *format, ...);

#endif
