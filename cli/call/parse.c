#include "call/parse.h"

#include "call/options.h"
#include "call/suggest.h"
#include "io/codecs.h"
#include "text/decimal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

struct parser {
    struct call *call;
    char *const *next;    /* the words still to come, up to a NULL */
    size_t operand_count; /* of those that take no more words */
};

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] != '\0' && !is_digit(word[1]);
}

/* The name in --name or --name=value. */
static pk_string long_name(const char *word) {
    return (pk_string){word + 2, strcspn(word + 2, "=")};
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

static bool read_choice(const struct call *call, const char *label, struct argument *argument) {
    const char *const *choices = argument->parameter->choices;
    struct suggestion nearest = suggestion_for(string_of(argument->text));
    for (argument->number = 0; choices[argument->number]; argument->number++) {
        if (strcmp(choices[argument->number], argument->text) == 0)
            return true;
        if (!is_digit(*choices[argument->number]))
            suggestion_consider(&nearest, choices[argument->number]);
    }
    const char *why = argument->parameter->why_no_others;
    return refuse_call(call, "%s is %s, not %s%s%s%s", label, list_choices(choices).text,
                       quote_text(argument->text).text, suggestion_phrase(&nearest, "").text,
                       why ? "\n  " : "", why ? why : "");
}

static bool read_number(const struct call *call, const char *label, struct argument *argument) {
    const struct parameter *parameter = argument->parameter;
    enum decimal_status status = parse_decimal(string_of(argument->text), &argument->number);
    if (status == DECIMAL_TOO_LARGE && parameter->kind != VALUE_SIZE)
        return refuse_call(call, "%s is at most %" PRIu64 ", not %s", label, UINT64_MAX,
                           quote_text(argument->text).text);
    if (status == DECIMAL_NOT_A_NUMBER || argument->number < parameter->least)
        return refuse_call(call, "%s is a whole number, %" PRIu64 " or more, not %s", label,
                           parameter->least, quote_text(argument->text).text);
    return true;
}

static bool add_argument(struct call *call, const char *label, struct argument argument) {
    struct argument *added = &call->arguments[call->argument_count++];
    *added = argument;
    switch (argument.parameter->kind) {
    case VALUE_CHOICE:
        return read_choice(call, label, added);
    case VALUE_NUMBER:
    case VALUE_SIZE:
        return read_number(call, label, added);
    default:
        return true;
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
static bool add_option(struct parser *parser, const struct option_walk *found,
                       const char *attached) {
    char label[sizeof found->name + 2];
    snprintf(label, sizeof label, "--%s", found->name);
    const char *value = attached;
    if (found->option->kind == VALUE_NONE && attached)
        return refuse_call(parser->call, "%s takes no value", label);
    if (found->option->kind != VALUE_NONE && !attached &&
        !(value = next_value(parser, found->option)))
        return refuse_call(parser->call, "%s needs a value, %s", label, found->option->value_name);
    return add_argument(parser->call, label,
                        (struct argument){found->option, found->side, value, 0});
}

static bool refuse_option(const struct call *call, pk_string typed, pk_string name) {
    struct suggestion nearest = suggestion_for(name);
    for (struct option_walk walk = {.command = call->command}; next_option(&walk);)
        suggestion_consider(&nearest, walk.name);
    return refuse_call(call, "unknown option %s%s", quote(typed).text,
                       suggestion_phrase(&nearest, "--").text);
}

static bool parse_long(struct parser *parser, const char *word) {
    pk_string name = long_name(word);
    struct option_walk walk = {.command = parser->call->command};
    if (!find_long(&walk, name))
        return refuse_option(parser->call, between(word, end_of(name)), name);
    return add_option(parser, &walk, *end_of(name) == '=' ? end_of(name) + 1 : NULL);
}

static bool parse_letters(struct parser *parser, const char *word) {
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
    return true;
}

static bool add_operand(struct parser *parser, const char *word) {
    const struct command *command = parser->call->command;
    const struct parameter *operand = command ? command->operands[parser->operand_count] : NULL;
    if (!operand)
        return refuse_call(parser->call, "%s is one argument too many", quote_text(word).text);
    parser->operand_count += !operand->is_repeated;
    return add_argument(parser->call, operand->name,
                        (struct argument){operand, BOTH_SIDES, word, 0});
}

/* A judge's own arguments may look like options. */
static bool is_ignored(const struct parser *parser, const char *word, bool options_ended) {
    const struct command *command = parser->call->command;
    if (!command || !command->ignores_extra_words || command->operands[parser->operand_count])
        return false;
    return options_ended || strncmp(word, "--", 2) != 0 ||
           !find_long(&(struct option_walk){.command = command}, long_name(word));
}

/* Such a word may be a cluster that starts with letters of ours. */
static bool is_unknown_option(const struct command *command, const char *word) {
    struct option_walk walk = {.command = command};
    if (word[1] == '-')
        return !find_long(&walk, long_name(word));
    for (const char *letter = word + 1; *letter; letter++) {
        walk = (struct option_walk){.command = command};
        if (!find_letter(&walk, *letter))
            return true;
        if (walk.option->kind != VALUE_NONE)
            break;
    }
    return false;
}

static bool ends_words(const struct call *call, const char *word) {
    const struct command *command = call->command;
    return command && command->stops_at_unknown_option && command->stops_at_unknown_option(call) &&
           is_unknown_option(command, word);
}

static bool parse_words(struct parser *parser, const char *command_word) {
    bool ok = true;
    for (bool options_ended = false; ok && *parser->next;) {
        const char *word = *parser->next++;
        if (word == command_word || is_ignored(parser, word, options_ended))
            continue;
        if (options_ended || !is_option(word))
            ok = add_operand(parser, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (ends_words(parser->call, word))
            break;
        else
            ok = word[1] == '-' ? parse_long(parser, word) : parse_letters(parser, word);
    }
    return ok;
}

/* How many times the call reads standard input as this operand. */
static size_t uses_of_stdin(const struct call *call, const struct parameter *operand) {
    if (operand->kind != VALUE_INPUT)
        return 0;
    size_t uses = operand->is_stdin_by_default && !call_has(call, operand);
    for (const struct argument *given = NULL; (given = call_next(call, operand, given));)
        uses += is_standard_stream(given->text);
    return uses;
}

static bool check_operands(const struct call *call) {
    const struct parameter *reads_stdin = NULL;
    for (const struct parameter *const *next = call->command->operands; *next; next++) {
        const struct parameter *operand = *next;
        if (!call_has(call, operand) && !operand->is_optional)
            return refuse_call(call, "%s is missing%s%s", operand->name,
                               operand->choices ? "; it is " : "",
                               operand->choices ? list_choices(operand->choices).text : "");
        size_t uses = uses_of_stdin(call, operand);
        if (uses > 1)
            return refuse_call(call, "only one %s can be standard input", operand->name);
        if (uses > 0 && reads_stdin)
            return refuse_call(call, "%s and %s cannot both be standard input", reads_stdin->name,
                               operand->name);
        if (uses > 0)
            reads_stdin = operand;
    }
    return true;
}

/* ---- Outputs that would land on another of the call's files, or belie their own names ---- */

static bool names_other_picture(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".gif",
                                             ".pdf", ".eps", ".tiff"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static bool check_name(const struct call *call, const struct argument *output) {
    const struct codec *codec = codec_of_path(output->text);
    if (codec && !has_compression())
        return refuse_call(call,
                           "the minimal build of permkit cannot write a %s file such as %s\n"
                           "  Write a plain file, and compress it afterwards.",
                           codec->suffix, quote_text(output->text).text);
    if (codec && !codec->encoder)
        return refuse_call(call, "cannot write a %s file such as %s; end the name in .gz or .zst",
                           codec->suffix, quote_text(output->text).text);
    if (output->parameter == &option_plot && names_other_picture(output->text))
        return refuse_call(call, "--plot writes SVG, which %s does not promise; end it in .svg",
                           quote_text(output->text).text);
    return true;
}

static bool examine(const char *path, int stream, struct file_state *state) {
    return (is_standard_stream(path) ? examine_file(stream, state) : examine_path(path, state)) ==
           0;
}

/* Whether `output` is the file `other`, for which NULL means `stream`. A device, such as /dev/null
 * or a terminal, loses nothing by being named twice. */
static bool would_spoil(const char *output, const char *other, int stream) {
    struct file_state target, victim;
    if (!examine(output, STANDARD_OUTPUT, &target))
        return !is_standard_stream(other) && would_make_same_file(output, other);
    return target.kind != DEVICE_FILE && examine(other, stream, &victim) &&
           is_same_file(&target, &victim);
}

static bool would_spoil_input(const struct call *call, const char *path,
                              const struct parameter *operand) {
    if (!call_has(call, operand))
        return operand->is_stdin_by_default && would_spoil(path, NULL, STANDARD_INPUT);
    for (const struct argument *given = NULL; (given = call_next(call, operand, given));)
        if (would_spoil(path, given->text, STANDARD_INPUT))
            return true;
    return false;
}

/* Only the result may replace an input; a plot or a report would just destroy it. */
static bool check_against_inputs(const struct call *call, const char *path) {
    for (const struct parameter *const *operand = call->command->operands; *operand; operand++)
        if ((*operand)->kind == VALUE_INPUT && would_spoil_input(call, path, *operand))
            return refuse_call(call, "writing to %s would overwrite %s", quote_text(path).text,
                               (*operand)->name);
    return true;
}

static bool check_side_output(const struct call *call, const struct argument *side) {
    if (would_spoil(side->text, call_text(call, &option_output), STANDARD_OUTPUT))
        return refuse_call(call, "--%s and the result cannot both go to %s", side->parameter->name,
                           quote_text(side->text).text);
    return check_against_inputs(call, side->text);
}

static bool is_operand(const struct command *command, const struct parameter *parameter) {
    for (const struct parameter *const *operand = command->operands; *operand; operand++)
        if (*operand == parameter)
            return true;
    return false;
}

/* An operand, as the REPORT of `check`, is written in plain and in place of a result. */
static bool check_output(const struct call *call, const struct argument *output) {
    if (is_operand(call->command, output->parameter))
        return check_against_inputs(call, output->text);
    return check_name(call, output) &&
           (output->parameter == &option_output || check_side_output(call, output));
}

/* Refuses a call whose output would land on another of its files, or belie its own name. */
static bool check_outputs(const struct call *call) {
    if (!call->command->writes_npy && wants_npy(call))
        return refuse_call(call, "%s writes text, which a .npy file cannot hold",
                           call->command->name);
    for (size_t i = 0; i < call->argument_count; i++)
        if (call->arguments[i].parameter->kind == VALUE_OUTPUT &&
            !check_output(call, &call->arguments[i]))
            return false;
    return true;
}

/* ---- The whole call ---- */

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
    if (!parse_words(&parser, argv[command_word]))
        return EXIT_WRONG_CALL;
    if (!call->command || only_asks_for_help(call))
        return EXIT_DONE;
    return check_operands(call) && check_outputs(call) ? EXIT_DONE : EXIT_WRONG_CALL;
}
