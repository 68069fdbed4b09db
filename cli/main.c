/* Finds the command, sets up what every command needs, runs it, and keeps or drops its result. */
#include "call/help.h"
#include "call/options.h"
#include "call/parse.h"
#include "call/suggest.h"
#include "commands.h"
#include "io/fatal.h"
#include "io/input.h"
#include "io/progress.h"
#include "src/internal.h"
#include "support/bits.h"
#include "support/parallel.h"
#include "support/shared_pages.h"
#include "system/program.h"

#include <stdio.h>
#include <stdlib.h>

static void adopt_command(struct call *call, const struct command *command) {
    call->command = command;
    if (!command->failure)
        return;
    report_set_prefix(command->failure->prefix);
    fatal_prepare(command->failure->prefix, command->failure->status);
}

/* The status to exit with for a failure whose usual one is `status`. */
static int failure_status(const struct call *call, int status) {
    return call->command && call->command->failure ? call->command->failure->status : status;
}

static bool refuse_left_out(const char *name) {
    fail("this is the minimal build of permkit, which has no '%s'", name);
    return explain("Install the full build for it; on Windows, that runs in WSL.");
}

static bool find_command(struct call *call, const char *name, char *const *argv) {
    struct suggestion nearest = suggestion_for(string_of(name));
    for (struct command_walk walk = {0}; next_command(&walk);) {
        if (strcmp(walk.command->name, name) == 0) {
            adopt_command(call, choose_variant(walk.command, argv));
            return true;
        }
        suggestion_consider(&nearest, walk.command->name);
    }
    for (const char *const *left_out = left_out_commands; *left_out; left_out++) {
        if (strcmp(*left_out, name) == 0)
            return refuse_left_out(name);
        suggestion_consider(&nearest, *left_out);
    }
    return refuse_call(call, "unknown command %s%s", quote_text(name).text,
                       suggestion_phrase(&nearest, "").text);
}

static int read_call(struct call *call, int argc, char *const *argv) {
    int command_word = find_command_word(argc, argv);
    if (command_word > 0 && !find_command(call, argv[command_word], argv))
        return EXIT_WRONG_CALL;
    return parse_call(call, argc, argv, command_word);
}

static int limit_isa(const struct call *call) {
    const char *name = getenv("PERMKIT_ISA");
    if (!name || !*name)
        return EXIT_DONE;
    for (pk_isa isa = PK_ISA_PORTABLE; pk_isa_name(isa); isa++) {
        if (strcmp(pk_isa_name(isa), name) == 0) {
            pk_context_limit_isa(call->context, isa);
            return EXIT_DONE;
        }
    }
    fail("PERMKIT_ISA is portable, avx2 or avx512, not %s", quote_text(name).text);
    return EXIT_WRONG_CALL;
}

static int make_context(struct call *call) {
    call->context = pk_context_new();
    if (!call->context)
        return exit_status(fail_no_memory());
    uint64_t threads = call_number(call, &option_threads, 0);
    pk_context_set_threads(call->context, (uint32_t)min64(threads, UINT32_MAX));
    /* Starting threads and clearing pages anew would take much of a short run. */
    pk_context_lend(call->context, pk_process_pool(), pk_process_pages());
    pk_context_set_progress(call->context, progress_update, NULL);
    return limit_isa(call);
}

static int show_information(const struct call *call) {
    if (call_has(call, &option_version))
        output_format(call->output, "permkit %s\ninstruction set: %s\n%s", pk_version(),
                      pk_isa_name(pk_context_isa(call->context)),
                      *left_out_commands ? "build: minimal\n" : "");
    else if (call->command)
        write_command_help(call->output, call->command);
    else
        write_overview(call->output, command_groups);
    return EXIT_DONE;
}

static bool has_result(const struct call *call, int status) {
    return status == EXIT_DONE || (status != EXIT_FAILED && status != EXIT_WRONG_CALL &&
                                   status != failure_status(call, EXIT_FAILED) &&
                                   status != call->command->rejection_status);
}

static int run_with_output(struct call *call) {
    bool only_informs = only_asks_for_help(call);
    if (!only_informs && !call->command) {
        refuse_call(call, "no command given");
        return EXIT_WRONG_CALL;
    }
    const int failed = failure_status(call, EXIT_FAILED);
    static struct output output;
    if (!output_open(&output, only_informs ? NULL : call_text(call, &option_output)))
        return failed;
    output.context = call->context;
    call->output = &output;
    input_set_decoding(call->context, call_number(call, &option_max_expansion, DEFAULT_EXPANSION));
    if (call_has(call, &option_strict))
        report_make_strict();
    progress_start();
    int status = only_informs ? show_information(call) : call->command->run(call);
    progress_stop();
    if (report_has_fatal_warning() && status != EXIT_WRONG_CALL)
        status = failed;
    if (!has_result(call, status)) {
        output_discard(&output);
        return status;
    }
    return output_commit(&output) ? status : failed;
}

int main(int argc, char **argv) {
    if (!start_program(&argc, &argv))
        return exit_status(fail_no_memory());
    fatal_prepare("permkit: ", EXIT_FAILED);
    struct call call = {0};
    int status = read_call(&call, argc, argv);
    if (status == EXIT_DONE)
        status = make_context(&call);
    status = status == EXIT_DONE ? run_with_output(&call) : failure_status(&call, status);
    pk_context_free(call.context);
    free(call.arguments);
    return status;
}
