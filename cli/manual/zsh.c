/* The function _permkit_describe, which templates/completion.zsh explains. */
#include "call/options.h"
#include "io/strings.h"
#include "manual/command_walk.h"
#include "manual/formats.h"

#include <stdio.h>

/* For a field of a specification that stands in single quotes. */
static void print_escaped(pk_string text) {
    for (const char *at = text.data; at < end_of(text); at++) {
        if (*at == '\'')
            printf("'\\''");
        else
            printf("%s%c", strchr("[]:\\$`", *at) ? "\\" : "", *at);
    }
}

/* A menu has one line for an option, so its help is cut at the first full stop or aside. */
static pk_string first_clause(const char *help) {
    const char *end = help;
    while (*end && !(*end == '.' && (end[1] == ' ' || !end[1])) && !(*end == ' ' && end[1] == '('))
        end++;
    return between(help, end);
}

/* ":NAME:ACTION" */
static void print_value(const char *name, const struct parameter *parameter) {
    printf(":");
    print_escaped(string_of(name));
    if (parameter->choices) {
        for (const char *const *choice = parameter->choices; *choice; choice++)
            printf("%s%s", choice == parameter->choices ? ":(" : " ", *choice);
        printf(")");
    } else {
        printf(parameter->kind == VALUE_INPUT || parameter->kind == VALUE_OUTPUT ? ":_files"
                                                                                 : ": ");
    }
}

static void print_spelling(const struct option_walk *walk, bool is_letter) {
    static const char *const side_notes[] = {
        [BOTH_SIDES] = "", [REF] = "For REF\\: ", [DATA] = "For DATA\\: "};
    const struct parameter *option = walk->option;
    bool has_value = option->kind != VALUE_NONE;
    if (is_letter)
        printf("            '*-%c%s", option->letter, has_value ? "+" : "");
    else
        printf("            '*--%s%s", walk->name, has_value ? "=" : "");
    printf("[%s", side_notes[walk->side]);
    print_escaped(first_clause(option->help));
    printf("]");
    if (has_value)
        print_value(option->value_name, option);
    printf("'\n");
}

static void print_operands(const struct command *command) {
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        printf("            '");
        print_value((*operand)->name, *operand);
        printf("'\n");
    }
}

static void print_specs(const struct command *command) {
    printf("        specs=(\n");
    for (struct option_walk walk = {.command = command}; next_option(&walk);) {
        print_spelling(&walk, false);
        if (walk.option->letter && walk.side == BOTH_SIDES)
            print_spelling(&walk, true);
    }
    if (command)
        print_operands(command);
    printf("        )\n");
}

static void print_command_list(void) {
    printf("        commands=(\n");
    for (struct command_walk walk = {0}; next_command(&walk);) {
        printf("            '%s:", walk.command->name);
        print_escaped(string_of(walk.command->summary));
        printf("'\n");
    }
    printf("        )\n");
}

void print_zsh_tables(void) {
    printf("_permkit_describe() {\n    specs=()\n    case $1 in\n    '')\n");
    print_command_list();
    print_specs(NULL);
    for (struct command_walk walk = {0}; next_command(&walk);) {
        printf("        ;;\n    %s)\n", walk.command->name);
        print_specs(walk.command);
    }
    printf("        ;;\n    esac\n}\n");
}
