#include "call/help.h"

#include "call/suggest.h"
#include "io/lines.h"

#include <stdio.h>

enum { WIDTH = 80, COMMAND_COLUMN = 16, OPTION_COLUMN = 28 };

const char SIDES_NOTE[] = "For one file alone, start an option with --ref- or --data-, as in "
                          "--ref-key. That overrides the option for both files.";

/* Continues a line that has reached `column`, wrapping to that column; ends the line. */
static void write_wrapped(struct output *output, const char *text, size_t column) {
    size_t at = column;
    while (*text) {
        pk_string word = first_word(string_of(text));
        if (at > column && at + 1 + word.size > WIDTH) {
            output_format(output, "\n%*s", (int)column, "");
            at = column;
        }
        output_format(output, "%s%.*s", at > column ? " " : "", (int)word.size, word.data);
        at += word.size + (at > column);
        text = end_of(word) + (*end_of(word) != '\0');
        if (*end_of(word) == '\n') {
            output_text(output, "\n\n");
            at = column;
        }
    }
    output_text(output, "\n");
}

static void write_entry(struct output *output, const char *term, const char *meaning,
                        size_t column) {
    if (strlen(term) + 4 > column)
        output_format(output, "  %s\n%*s", term, (int)column, "");
    else
        output_format(output, "  %-*s", (int)column - 2, term);
    write_wrapped(output, meaning, column);
}

static const char *help_of(const struct parameter *option) {
    const char *other = option->help_without_compression;
    return other && !has_compression() ? other : option->help;
}

struct phrase option_meaning(const struct parameter *option) {
    struct phrase meaning = {""};
    phrase_add(&meaning, "%s", help_of(option));
    if (option->choices)
        phrase_add(&meaning, " %s is %s.", option->value_name, list_choices(option->choices).text);
    return meaning;
}

static void write_option(struct output *output, const struct parameter *option) {
    char term[WIDTH];
    char letter[] = {'-', option->letter, ',', '\0'};
    snprintf(term, sizeof term, "%3s --%s%s%s", option->letter ? letter : "", option->name,
             option->value_name ? " " : "", option->value_name ? option->value_name : "");
    write_entry(output, term, option_meaning(option).text, OPTION_COLUMN);
}

static void write_options(struct output *output, const struct command *command) {
    const struct option_group *group = NULL;
    for (struct option_walk walk = {.command = command}; next_option(&walk);) {
        if (walk.group != group)
            output_format(output, "\n%s:\n", walk.group->title);
        if (walk.group != group && walk.group->has_sides)
            write_entry(output, "", SIDES_NOTE, 4);
        group = walk.group;
        if (walk.side == BOTH_SIDES && *help_of(walk.option))
            write_option(output, walk.option);
    }
}

void write_overview(struct output *output, const struct command_group *const *groups) {
    output_text(output, "Usage: permkit COMMAND [OPTIONS] [FILE...]\n\n"
                        "Fast, checked work with permutations and the order of rows.\n");
    for (; *groups; groups++) {
        output_format(output, "\n%s:\n", (*groups)->title);
        for (const struct command *const *command = (*groups)->commands; *command; command++)
            write_entry(output, (*command)->name, (*command)->summary, COMMAND_COLUMN);
    }
    write_options(output, NULL);
    output_text(output, "\nA FILE that is left out, or '-', is standard input.\n"
                        "'permkit COMMAND --help' gives a command's options and an example.\n");
}

struct phrase operands_synopsis(const struct command *command) {
    struct phrase synopsis = {""};
    int open_brackets = 0;
    for (const struct parameter *const *operand = command->operands; *operand; operand++) {
        phrase_add(&synopsis, "%s%s%s%s", operand > command->operands ? " " : "",
                   (*operand)->is_optional ? "[" : "", (*operand)->name,
                   (*operand)->is_repeated ? "..." : "");
        open_brackets += (*operand)->is_optional;
    }
    while (open_brackets-- > 0)
        phrase_add(&synopsis, "]");
    return synopsis;
}

static void write_section(struct output *output, const struct help_section *section) {
    output_format(output, "\n%s:\n", section->title);
    struct help_entry entry;
    for (size_t i = 0; section->entry(i, &entry); i++)
        write_entry(output, entry.term, entry.meaning, OPTION_COLUMN);
}

static void write_example(struct output *output, const char *example) {
    output_text(output, "\nExample:\n");
    for (pk_string rest = string_of(example); rest.size > 0;) {
        pk_string line = take_line(&rest);
        output_format(output, "  %.*s\n", (int)line.size, line.data);
    }
}

void write_command_help(struct output *output, const struct command *command) {
    output_format(output, "Usage: permkit %s [OPTIONS] %s\n\n", command->name,
                  operands_synopsis(command).text);
    write_wrapped(output, command->description, 0);
    if (command->section)
        write_section(output, command->section);
    write_options(output, command);
    write_example(output, command->example);
}
