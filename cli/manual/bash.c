/* The function _permkit_describe, which templates/completion.bash explains. Names and choices are
 * plain words, so nothing here needs escaping. */
#include "call/options.h"
#include "manual/command_walk.h"
#include "manual/formats.h"

#include <stdio.h>

static void print_value(const struct parameter *parameter) {
    switch (parameter->kind) {
    case VALUE_NONE:
        printf("flag");
        break;
    case VALUE_INPUT:
    case VALUE_OUTPUT:
        printf("file");
        break;
    default:
        printf("'words");
        for (const char *const *choice = parameter->choices; choice && *choice; choice++)
            printf(" %s", *choice);
        printf("'");
    }
}

static void print_options(const struct command *command) {
    printf("        options=(\n");
    for (struct option_walk walk = {.command = command}; next_option(&walk);) {
        printf("            [--%s]=", walk.name);
        print_value(walk.option);
        if (walk.option->letter && walk.side == BOTH_SIDES) {
            printf(" [-%c]=", walk.option->letter);
            print_value(walk.option);
        }
        printf("\n");
    }
    printf("        )\n");
}

static void print_command(const struct command *command) {
    printf("    %s)\n", command->name);
    print_options(command);
    printf("        operands=(");
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        print_value(*operand);
        printf("%s", operand[1] ? " " : "");
    }
    printf(")\n        ;;\n");
}

/* Until a command is named, the one operand is its name. */
static void print_before_command(void) {
    printf("    '')\n");
    print_options(NULL);
    printf("        operands=('words");
    for (struct command_walk walk = {0}; next_command(&walk);)
        printf(" %s", walk.command->name);
    printf("')\n        ;;\n");
}

void print_bash_tables(void) {
    printf("_permkit_describe() {\n    options=() operands=()\n    case $1 in\n");
    print_before_command();
    for (struct command_walk walk = {0}; next_command(&walk);)
        print_command(walk.command);
    printf("    esac\n}\n");
}
