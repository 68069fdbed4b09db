/* The sections of the manual that list the commands and their options, in roff. */
#include "call/help.h"
#include "call/options.h"
#include "call/suggest.h"
#include "io/lines.h"
#include "io/utf8.h"
#include "manual/command_walk.h"
#include "manual/formats.h"

#include <inttypes.h>
#include <stdio.h>

/* Roff would obey these, or set them as typography that cannot be pasted into a shell. */
static const char *const ESCAPES[128] = {
    ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['"'] = "\\(dq",
    ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti",
};

static void print_character(int32_t code) {
    if (code < 0 || code >= 128)
        printf("\\[u%04" PRIX32 "]", code < 0 ? UINT32_C(0xFFFD) : (uint32_t)code);
    else if (ESCAPES[code])
        printf("%s", ESCAPES[code]);
    else
        putchar(code);
}

static void print_escaped(pk_string text) {
    if (starts_with(text, string_of(".")))
        printf("\\&");
    for (const char *at = text.data; at < end_of(text);) {
        uint32_t code = 0;
        size_t size = decode_utf8(between(at, end_of(text)), &code);
        print_character((int32_t)code);
        at += size > 0 ? size : 1;
    }
}

/* Prints `text`, escaped, between two pieces of roff. */
static void print_between(const char *before, const char *text, const char *after) {
    printf("%s", before);
    print_escaped(string_of(text));
    printf("%s", after);
}

static void print_lines(const char *before_each, const char *text) {
    while (*text) {
        pk_string line = first_line(string_of(text));
        printf("%s", before_each);
        print_escaped(line);
        printf("\n");
        text = end_of(line) + (*end_of(line) != '\0');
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

static void print_section(const struct help_section *section) {
    print_heading(section->title);
    struct help_entry entry;
    for (size_t i = 0; section->entry(i, &entry); i++)
        print_entry(entry.term, entry.meaning);
}

static void print_command(const struct command *command) {
    print_between(".SS \"permkit ", command->name, " [OPTIONS] ");
    print_between("", operands_synopsis(command).text, "\"\n");
    print_lines(".PP\n", command->description);
    print_operand_choices(command);
    if (command->section)
        print_section(command->section);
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

void print_manual_tables(void) {
    print_overview();
    printf(".SH OPTIONS\nEvery command takes these.\n");
    for (struct option_walk walk = {0}; next_option(&walk);)
        print_spelling(&walk);
    printf(".SH \"THE COMMANDS IN DETAIL\"\n");
    for (struct command_walk walk = {0}; next_command(&walk);)
        print_command(walk.command);
}
