#include "call/output_names.h"

#include "call/common_options.h"
#include "io/codecs.h"
#include "io/paths.h"
#include "support/bits.h"

#include <unistd.h>

bool wants_npy(const struct call *call) {
    return path_has_extension(call_text(call, &option_output), ".npy");
}

static bool names_other_picture(const char *path) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".gif",
                                             ".pdf", ".eps", ".tiff"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static int check_name(const struct call *call, const struct argument *output) {
    const struct codec *codec = codec_of_path(output->text);
    if (codec && !codec->encoder)
        return wrong_call(call, "cannot write a %s file such as %s; end the name in .gz or .zst",
                          codec->suffix, quote_text(output->text).text);
    if (output->parameter == &option_plot && names_other_picture(output->text))
        return wrong_call(call, "--plot writes SVG, which %s does not promise; end it in .svg",
                          quote_text(output->text).text);
    return EXIT_DONE;
}

static bool examine(const char *path, int stream, struct stat *state) {
    return (path && !is_standard_stream(path) ? stat(path, state) : fstat(stream, state)) == 0;
}

/* Whether `output` is the file `other`, for which NULL means `stream`. A device, such as /dev/null
 * or a terminal, loses nothing by being named twice. */
static bool would_spoil(const char *output, const char *other, int stream) {
    struct stat target, victim;
    if (!examine(output, STDOUT_FILENO, &target))
        return !is_standard_stream(other) && would_make_same_file(output, other);
    return !S_ISCHR(target.st_mode) && examine(other, stream, &victim) &&
           is_same_file(&target, &victim);
}

/* Only the result may replace an input; a plot or a report would just destroy it. */
static int check_against_inputs(const struct call *call, const char *path) {
    for (const struct parameter *const *operand = call->command->operands; *operand; operand++) {
        const char *input = call_text(call, *operand);
        if ((*operand)->kind == VALUE_INPUT && (input || (*operand)->is_stdin_by_default) &&
            would_spoil(path, input, STDIN_FILENO))
            return wrong_call(call, "writing to %s would overwrite %s", quote_text(path).text,
                              (*operand)->name);
    }
    return EXIT_DONE;
}

static int check_side_output(const struct call *call, const struct argument *side) {
    if (would_spoil(side->text, call_text(call, &option_output), STDOUT_FILENO))
        return wrong_call(call, "--%s and the result cannot both go to %s", side->parameter->name,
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
static int check_output(const struct call *call, const struct argument *output) {
    if (is_operand(call->command, output->parameter))
        return check_against_inputs(call, output->text);
    int status = check_name(call, output);
    if (status != EXIT_DONE || output->parameter == &option_output)
        return status;
    return check_side_output(call, output);
}

int check_output_names(const struct call *call) {
    if (!call->command->writes_npy && wants_npy(call))
        return wrong_call(call, "%s writes text, which a .npy file cannot hold",
                          call->command->name);
    int status = EXIT_DONE;
    for (size_t i = 0; i < call->argument_count && status == EXIT_DONE; i++)
        if (call->arguments[i].parameter->kind == VALUE_OUTPUT)
            status = check_output(call, &call->arguments[i]);
    return status;
}
