#include "call/parse.h"

#include "call/options.h"
#include "call/suggest.h"
#include "io/input.h"
#include "io/strings.h"
#include "text/decimal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

struct parser {
    struct call *call;
    char *const *next; /* the words still to come, up to a NULL */
    size_t operand_count;
};

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] != '\0' && !is_digit(word[1]);
}

static bool find_long(struct option_walk *walk, pk_string name) {
    while (next_option(walk))
        if (strings_equal(string_of(walk->name), name))
            return true;
    return false;
}

static bool find_letter(struct option_walk *walk, char letter) {
    while (next_option(walk))
        if (walk->option->letter == letter)
            return true;
    return false;
}

int find_command_word(int argc, char *const *argv) {
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (!is_option(word))
            return i;
        struct option_walk walk = {0};
        bool is_bare = word[1] == '-' ? find_long(&walk, string_of(word + 2))
                                      : word[2] == '\0' && find_letter(&walk, word[1]);
        i += is_bare && walk.option->kind != VALUE_NONE;
    }
    return 0;
}

/* The last value that the words give this option, or NULL. */
static const char *peek_value(const struct parameter *option, char *const *words) {
    const char *value = NULL;
    const size_t size = strlen(option->name);
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strncmp(*words, "--", 2) != 0 || strncmp(*words + 2, option->name, size) != 0)
            continue;
        const char *rest = *words + 2 + size;
        value = *rest == '=' ? rest + 1 : *rest == '\0' ? words[1] : value;
    }
    return value;
}

const struct command *choose_variant(const struct command *command, char *const *argv) {
    const struct variants *variants = command->variants;
    const char *value = variants ? peek_value(variants->option, argv) : NULL;
    for (size_t i = 0; value && variants->option->choices[i]; i++)
        if (strcmp(variants->option->choices[i], value) == 0)
            return variants->commands[i];
    return command;
}

static int read_choice(const struct call *call, const char *label, struct argument *argument) {
    const char *const *choices = argument->parameter->choices;
    struct suggestion nearest = suggestion_for(string_of(argument->text));
    for (argument->number = 0; choices[argument->number]; argument->number++) {
        if (strcmp(choices[argument->number], argument->text) == 0)
            return EXIT_DONE;
        if (!is_digit(*choices[argument->number]))
            suggestion_consider(&nearest, choices[argument->number]);
    }
    const char *why = argument->parameter->why_no_others;
    return wrong_call(call, "%s is %s, not %s%s%s%s", label, list_choices(choices).text,
                      quote_text(argument->text).text, suggestion_phrase(&nearest, "").text,
                      why ? "\n  " : "", why ? why : "");
}

static int read_number(const struct call *call, const char *label, struct argument *argument) {
    const struct parameter *parameter = argument->parameter;
    enum decimal_status status = parse_decimal(string_of(argument->text), &argument->number);
    if (status == DECIMAL_TOO_LARGE && parameter->kind != VALUE_SIZE)
        return wrong_call(call, "%s is at most %" PRIu64 ", not %s", label, UINT64_MAX,
                          quote_text(argument->text).text);
    if (status == DECIMAL_NOT_A_NUMBER || argument->number < parameter->least)
        return wrong_call(call, "%s is a whole number, %" PRIu64 " or more, not %s", label,
                          parameter->least, quote_text(argument->text).text);
    return EXIT_DONE;
}

static int add_argument(struct call *call, const char *label, struct argument argument) {
    struct argument *added = &call->arguments[call->argument_count++];
    *added = argument;
    switch (argument.parameter->kind) {
    case VALUE_CHOICE:
        return read_choice(call, label, added);
    case VALUE_NUMBER:
    case VALUE_SIZE:
        return read_number(call, label, added);
    default:
        return EXIT_DONE;
    }
}

/* In `--plot --json` a file's name was forgotten. Other values may well start with dashes. */
static const char *next_value(struct parser *parser, const struct parameter *option) {
    const char *word = *parser->next;
    if (!word || (option->kind == VALUE_OUTPUT && is_option(word)))
        return NULL;
    return *parser->next++;
}

/* `attached` is a value in the same word, or NULL. */
static int add_option(struct parser *parser, const struct option_walk *found,
                      const char *attached) {
    char label[sizeof found->name + 2];
    snprintf(label, sizeof label, "--%s", found->name);
    const char *value = attached;
    if (found->option->kind == VALUE_NONE && attached)
        return wrong_call(parser->call, "%s takes no value", label);
    if (found->option->kind != VALUE_NONE && !attached &&
        !(value = next_value(parser, found->option)))
        return wrong_call(parser->call, "%s needs a value, %s", label, found->option->value_name);
    return add_argument(parser->call, label,
                        (struct argument){found->option, found->side, value, 0});
}

static int refuse_option(const struct call *call, pk_string typed, pk_string name) {
    struct suggestion nearest = suggestion_for(name);
    for (struct option_walk walk = {.command = call->command}; next_option(&walk);)
        suggestion_consider(&nearest, walk.name);
    return wrong_call(call, "unknown option %s%s", quote(typed).text,
                      suggestion_phrase(&nearest, "--").text);
}

static int parse_long(struct parser *parser, const char *word) {
    pk_string name = {word + 2, strcspn(word + 2, "=")};
    struct option_walk walk = {.command = parser->call->command};
    if (!find_long(&walk, name))
        return refuse_option(parser->call, between(word, end_of(name)), name);
    return add_option(parser, &walk, *end_of(name) == '=' ? end_of(name) + 1 : NULL);
}

static int parse_letters(struct parser *parser, const char *word) {
    for (struct option_walk walk = {.command = parser->call->command}; next_option(&walk);)
        if (walk.option->allows_one_dash && strcasecmp(walk.name, word + 1) == 0)
            return add_option(parser, &walk, NULL);
    for (const char *letter = word + 1; *letter; letter++) {
        struct option_walk walk = {.command = parser->call->command};
        if (!find_letter(&walk, *letter))
            return refuse_option(parser->call, string_of(word), string_of(word + 1));
        if (walk.option->kind != VALUE_NONE)
            return add_option(parser, &walk, letter[1] ? letter + 1 : NULL);
        add_option(parser, &walk, NULL);
    }
    return EXIT_DONE;
}

static int add_operand(struct parser *parser, const char *word) {
    const struct command *command = parser->call->command;
    const struct parameter *operand = command ? command->operands[parser->operand_count] : NULL;
    if (!operand)
        return wrong_call(parser->call, "%s is one argument too many", quote_text(word).text);
    parser->operand_count++;
    return add_argument(parser->call, operand->name,
                        (struct argument){operand, BOTH_SIDES, word, 0});
}

/* A judge's own arguments may look like options. */
static bool is_ignored(const struct parser *parser, const char *word, bool options_ended) {
    const struct command *command = parser->call->command;
    if (!command || !command->ignores_extra_words || command->operands[parser->operand_count])
        return false;
    return options_ended || strncmp(word, "--", 2) != 0 ||
           !find_long(&(struct option_walk){.command = command},
                      (pk_string){word + 2, strcspn(word + 2, "=")});
}

static int check_operands(const struct call *call) {
    const struct parameter *reads_stdin = NULL;
    for (const struct parameter *const *next = call->command->operands; *next; next++) {
        const struct parameter *operand = *next;
        const char *text = call_text(call, operand);
        if (!text && !operand->is_optional)
            return wrong_call(call, "%s is missing%s%s", operand->name,
                              operand->choices ? "; it is " : "",
                              operand->choices ? list_choices(operand->choices).text : "");
        if (operand->kind != VALUE_INPUT ||
            !(text ? is_standard_stream(text) : operand->is_stdin_by_default))
            continue;
        if (reads_stdin)
            return wrong_call(call, "%s and %s cannot both be standard input", reads_stdin->name,
                              operand->name);
        reads_stdin = operand;
    }
    return EXIT_DONE;
}

static bool only_asks_for_help(const struct call *call) {
    return call_has(call, &option_help) || call_has(call, &option_version);
}

/* A word of clustered letters holds an argument for each. */
static size_t most_arguments(int argc, char *const *argv) {
    size_t most = 1;
    for (int i = 1; i < argc; i++)
        most += is_option(argv[i]) && argv[i][1] != '-' ? strlen(argv[i]) : 1;
    return most;
}

int parse_call(struct call *call, int argc, char *const *argv, int command_word) {
    call->arguments = calloc(most_arguments(argc, argv), sizeof *call->arguments);
    if (!call->arguments)
        return exit_status(fail_no_memory());
    struct parser parser = {.call = call, .next = argv + (argc > 0)};
    int status = EXIT_DONE;
    for (bool options_ended = false; status == EXIT_DONE && *parser.next;) {
        const char *word = *parser.next++;
        if (word == argv[command_word] || is_ignored(&parser, word, options_ended))
            continue;
        if (options_ended || !is_option(word))
            status = add_operand(&parser, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            status = word[1] == '-' ? parse_long(&parser, word) : parse_letters(&parser, word);
    }
    if (status != EXIT_DONE || !call->command || only_asks_for_help(call))
        return status;
    status = check_operands(call);
    return status == EXIT_DONE ? check_output_names(call) : status;
}
