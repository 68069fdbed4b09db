/* Runs during the build, and writes the manual or a shell's completion. It copies a file from
 * templates/, with the command tables in that file's language in place of its marked line. */
#include "call/help.h"
#include "call/suggest.h"
#include "commands.h"
#include "io/lines.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Roff would obey these, or set them as typography that cannot be pasted into a shell. */
static const char *const ESCAPES[128] = {
    ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['"'] = "\\(dq",
    ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
};

static void print_character(uint32_t code) {
    if (code >= COUNT_OF(ESCAPES))
        printf("\\[u%04" PRIX32 "]", code);
    else if (ESCAPES[code])
        printf("%s", ESCAPES[code]);
    else
        putchar((int)code);
}

static void print_for_roff(pk_string text) {
    if (starts_with(text, string_of(".")))
        printf("\\&");
    for (const char *at = text.data; at < end_of(text);) {
        uint32_t code = 0;
        size_t size = decode_utf8(between(at, end_of(text)), &code);
        print_character(code);
        at += size > 0 ? size : 1;
    }
}

/* Prints `text`, escaped, between two pieces of roff. */
static void print_between(const char *before, const char *text, const char *after) {
    printf("%s", before);
    print_for_roff(string_of(text));
    printf("%s", after);
}

static void print_lines(const char *before_each, const char *text) {
    for (pk_string rest = string_of(text); rest.size > 0;) {
        printf("%s", before_each);
        print_for_roff(take_line(&rest));
        printf("\n");
    }
}

static void print_entry(const char *term, const char *meaning) {
    print_between(".TP\n\\fB", term, "\\fR\n");
    print_lines("", meaning);
}

static void print_heading(const char *title) {
    print_between(".PP\n\\fI", title, ":\\fR\n");
}

/* An option's --ref- and --data- spellings share its entry, which the last of them ends. */
static void print_spelling(const struct option_walk *walk) {
    const struct parameter *option = walk->option;
    printf(walk->side == BOTH_SIDES ? ".TP\n" : ", ");
    if (walk->side == BOTH_SIDES && option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    print_between("\\fB\\-\\-", walk->name, "\\fR");
    if (walk->group->has_sides && walk->side != DATA)
        return;
    if (option->value_name)
        print_between(" \\fI", option->value_name, "\\fR");
    printf("\n");
    print_lines("", option_meaning(option).text);
}

static void print_own_options(const struct command *command) {
    const struct option_group *group = NULL;
    struct option_walk walk = {.command = command};
    while (next_option(&walk) && walk.group != &common_options) {
        if (walk.group != group)
            print_heading(walk.group->title);
        if (walk.group != group && walk.group->has_sides)
            print_lines(".IP\n", SIDES_NOTE);
        group = walk.group;
        print_spelling(&walk);
    }
}

static void print_operand_choices(const struct command *command) {
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        if ((*operand)->choices) {
            print_between(".PP\n", (*operand)->name, " is ");
            print_between("", list_choices((*operand)->choices).text, ".\n");
        }
    }
}

static void print_help_section(const struct help_section *section) {
    print_heading(section->title);
    struct help_entry entry;
    for (size_t i = 0; section->entry(i, &entry); i++)
        print_entry(entry.term, entry.meaning);
}

static void print_command_section(const struct command *command) {
    print_between(".SS \"permkit ", command->name, " [OPTIONS] ");
    print_between("", operands_synopsis(command).text, "\"\n");
    print_lines(".PP\n", command->description);
    print_operand_choices(command);
    if (command->section)
        print_help_section(command->section);
    print_own_options(command);
    print_heading("Example");
    printf(".IP\n.EX\n");
    print_lines("", command->example);
    printf(".EE\n");
}

static void print_overview(void) {
    printf(".SH COMMANDS\n");
    for (struct command_walk walk = {0}; next_command(&walk);) {
        if (walk.command == walk.group->commands[0])
            print_between(".SS \"", walk.group->title, "\"\n");
        print_entry(walk.command->name, walk.command->summary);
    }
}

/* The sections of the manual that list the commands and their options. */
static void print_manual_tables(void) {
    print_overview();
    printf(".SH OPTIONS\nEvery command takes these.\n");
    for (struct option_walk walk = {0}; next_option(&walk);)
        print_spelling(&walk);
    printf(".SH \"THE COMMANDS IN DETAIL\"\n");
    for (struct command_walk walk = {0}; next_command(&walk);)
        print_command_section(walk.command);
}

static void print_bash_value(const struct parameter *parameter) {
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

static void print_bash_options(const struct command *command) {
    printf("        options=(\n");
    for (struct option_walk walk = {.command = command}; next_option(&walk);) {
        printf("            [--%s]=", walk.name);
        print_bash_value(walk.option);
        if (walk.option->letter && walk.side == BOTH_SIDES) {
            printf(" [-%c]=", walk.option->letter);
            print_bash_value(walk.option);
        }
        printf("\n");
    }
    printf("        )\n");
}

static void print_bash_command(const struct command *command) {
    printf("    %s)\n", command->name);
    print_bash_options(command);
    printf("        operands=(");
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        print_bash_value(*operand);
        printf("%s", operand[1] ? " " : (*operand)->is_repeated ? " ..." : "");
    }
    printf(")\n        ;;\n");
}

/* Until a command is named, the one operand is its name. */
static void print_bash_before_command(void) {
    printf("    '')\n");
    print_bash_options(NULL);
    printf("        operands=('words");
    for (struct command_walk walk = {0}; next_command(&walk);)
        printf(" %s", walk.command->name);
    printf("')\n        ;;\n");
}

/* The function _permkit_describe, which templates/completion.bash explains. Names and choices are
 * plain words, so nothing in it needs escaping. */
static void print_bash_tables(void) {
    printf("_permkit_describe() {\n    options=() operands=()\n    case $1 in\n");
    print_bash_before_command();
    for (struct command_walk walk = {0}; next_command(&walk);)
        print_bash_command(walk.command);
    printf("    esac\n}\n");
}

/* For a field of a specification that stands in single quotes. */
static void print_for_zsh(pk_string text) {
    for (const char *at = text.data; at < end_of(text); at++) {
        if (*at == '\'')
            printf("'\\''");
        else
            printf("%s%c", is_one_of(*at, "[]:\\$`") ? "\\" : "", *at);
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
static void print_zsh_value(const char *name, const struct parameter *parameter) {
    printf(":");
    print_for_zsh(string_of(name));
    if (parameter->choices) {
        for (const char *const *choice = parameter->choices; *choice; choice++)
            printf("%s%s", choice == parameter->choices ? ":(" : " ", *choice);
        printf(")");
    } else {
        printf(parameter->kind == VALUE_INPUT || parameter->kind == VALUE_OUTPUT ? ":_files"
                                                                                 : ": ");
    }
}

static void print_zsh_spelling(const struct option_walk *walk, bool is_letter) {
    static const char *const side_notes[] = {
        [BOTH_SIDES] = "", [REF] = "For REF\\: ", [DATA] = "For DATA\\: "};
    const struct parameter *option = walk->option;
    bool has_value = option->kind != VALUE_NONE;
    if (is_letter)
        printf("            '*-%c%s", option->letter, has_value ? "+" : "");
    else
        printf("            '*--%s%s", walk->name, has_value ? "=" : "");
    printf("[%s", side_notes[walk->side]);
    print_for_zsh(first_clause(option->help));
    printf("]");
    if (has_value)
        print_zsh_value(option->value_name, option);
    printf("'\n");
}

static void print_zsh_operands(const struct command *command) {
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        printf("            '%s", (*operand)->is_repeated ? "*" : "");
        print_zsh_value((*operand)->name, *operand);
        printf("'\n");
    }
}

static void print_zsh_specs(const struct command *command) {
    printf("        specs=(\n");
    for (struct option_walk walk = {.command = command}; next_option(&walk);) {
        print_zsh_spelling(&walk, false);
        if (walk.option->letter && walk.side == BOTH_SIDES)
            print_zsh_spelling(&walk, true);
    }
    if (command)
        print_zsh_operands(command);
    printf("        )\n");
}

static void print_zsh_commands(void) {
    printf("        commands=(\n");
    for (struct command_walk walk = {0}; next_command(&walk);) {
        printf("            '%s:", walk.command->name);
        print_for_zsh(string_of(walk.command->summary));
        printf("'\n");
    }
    printf("        )\n");
}

/* The function _permkit_describe, which templates/completion.zsh explains. */
static void print_zsh_tables(void) {
    printf("_permkit_describe() {\n    specs=()\n    case $1 in\n    '')\n");
    print_zsh_commands();
    print_zsh_specs(NULL);
    for (struct command_walk walk = {0}; next_command(&walk);) {
        printf("        ;;\n    %s)\n", walk.command->name);
        print_zsh_specs(walk.command);
    }
    printf("        ;;\n    esac\n}\n");
}

static const char MARKER[] = "THE TABLES GO HERE";

static const struct format {
    const char *name;
    void (*print_tables)(void);
} FORMATS[] = {
    {"manual", print_manual_tables},
    {"bash", print_bash_tables},
    {"zsh", print_zsh_tables},
};

static const struct format *find_format(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (strcmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    return NULL;
}

static void fill_template(const struct format *format) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) >= 0) {
        if (strstr(line, MARKER))
            format->print_tables();
        else
            fputs(line, stdout);
    }
    free(line);
}

static int fail_on(const char *path) {
    perror(path);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    const struct format *format = argc == 4 ? find_format(argv[1]) : NULL;
    if (!format) {
        fputs("Usage: permkit_describe manual|bash|zsh TEMPLATE RESULT\n", stderr);
        return EXIT_FAILURE;
    }
    const char *template = argv[2], *result = argv[3];
    if (!freopen(template, "r", stdin))
        return fail_on(template);
    if (!freopen(result, "w", stdout))
        return fail_on(result);
    fill_template(format);
    if (!feof(stdin))
        return fail_on(template);
    return ferror(stdout) || fclose(stdout) != 0 ? fail_on(result) : EXIT_SUCCESS;
}
