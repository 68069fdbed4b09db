#include "call/options.h"
#include "perms/commands/form_options.h"
#include "perms/forms/long_number.h"
#include "support/bits.h"
#include "support/pages.h"
#include "text/decimal.h"

static const struct parameter operand_size = {.name = "N", .kind = VALUE_SIZE};

static const struct parameter option_start = {
    .name = "start",
    .kind = VALUE_TEXT,
    .value_name = "RANK",
    .help = "Start at this rank, of any length (default: 0, the identity).",
};

static const struct parameter option_count = {
    .name = "count",
    .kind = VALUE_SIZE,
    .value_name = "K",
    .help = "Stop after K permutations, if the last has not come by then.",
};

struct enumeration {
    pk_context *context;
    struct long_number start;
    size_t moving; /* so many last items may be out of place at the start */
};

/* From 25 items on, each more multiplies the ranks by over ten. So this many are enough to reach
 * the start and to go on for more than 2^64 steps, and N itself may be too large for a rank. */
static size_t items_to_unrank(pk_string digits, size_t n) {
    return min_size(25 + digits.size, n);
}

static bool unrank_start(const struct enumeration *job, uint32_t *perm, size_t n) {
    size_t fixed = n - job->moving;
    if (!succeeded(pk_from_rank(job->context, job->start.words, job->start.count, job->moving,
                                perm + fixed)))
        return false;
    for (size_t i = 0; i < n; i++)
        perm[i] = (uint32_t)(i < fixed ? i : perm[i] + fixed);
    return true;
}

static bool make_next(void *state, uint64_t index, uint32_t *perm, size_t n) {
    const struct enumeration *job = state;
    bool was_last;
    return index == 0 ? unrank_start(job, perm, n)
                      : succeeded(pk_next_permutation(job->context, perm, n, &was_last));
}

/* A pipe's reader can stop the run. A file would only fill its disk. */
static bool refuse_endless_file(const struct form_writer *writer, uint64_t count) {
    const uint64_t most_unasked = UINT64_C(1000000000000);
    struct file_state state;
    if (count <= most_unasked || examine_file(writer->output->destination.file, &state) != 0 ||
        state.kind != REGULAR_FILE)
        return true;
    fail("this would write more than 10^12 permutations to a file");
    return explain("Say how many with --count K, or read them from a pipe.");
}

static bool enumerate(const struct call *call, const struct form_writer *writer, pk_string digits,
                      size_t n) {
    struct enumeration job = {call->context, .moving = items_to_unrank(digits, n)};
    if (!long_number_parse(&job.start, digits))
        return false;
    uint64_t left = count_ranks_from(&job.start, job.moving);
    uint64_t count = min64(call_number(call, &option_count, left), left);
    bool ok = (left > 0 || fail_rank_too_large(NULL, digits, n)) &&
              (call_has(call, &option_count) || refuse_endless_file(writer, count)) &&
              write_series(writer, (struct series){n, count, make_next, &job});
    pk_pages_free(job.start.words);
    return ok;
}

static bool read_start(const struct call *call, pk_string *digits) {
    *digits = string_of(call_has(call, &option_start) ? call_text(call, &option_start) : "0");
    return parse_decimal(*digits, &(uint64_t){0}) != DECIMAL_NOT_A_NUMBER ||
           refuse_call(call, "--start is a whole number, 0 or more, not %s", quote(*digits).text);
}

static int run_enumerate(const struct call *call) {
    struct form_settings settings;
    pk_string start;
    if (!read_form_settings(call, FORM_ONE_LINE, &settings) || !read_start(call, &start))
        return EXIT_WRONG_CALL;
    settings.is_each = true;
    uint64_t n = call_number(call, &operand_size, 0);
    progress_stage("enumerating");
    return exit_status(require_form_limit(settings.to, n) &&
                       enumerate(call,
                                 &(struct form_writer){call->context, &settings, call->output},
                                 start, (size_t)n));
}

static const struct option_group enumerate_options = {
    .title = "Options",
    .options = PARAMETERS(&option_start, &option_count, &option_to, &option_base),
};

const struct command command_enumerate = {
    .name = "enumerate",
    .summary = "Write all permutations of N items, in order",
    .description =
        "Writes the permutations of N items in lexicographic order, one on each line, or "
        "on each row of a .npy file. They come as a stream, so a reader may stop it. To "
        "write more than 10^12 to a file, give --count.",
    .example = "$ permkit enumerate 3 --to cycles\n"
               "(1)(2)(3)\n(1)(2 3)\n(1 2)(3)\n(1 2 3)\n(1 3 2)\n(1 3)(2)\n"
               "$ permkit enumerate 9 --start 197175 --count 2\n"
               "5 9 1 8 2 6 4 7 3\n"
               "5 9 1 8 2 6 7 3 4\n",
    .operands = PARAMETERS(&operand_size),
    .groups = GROUPS(&enumerate_options),
    .section = &forms_section,
    .writes_npy = true,
    .run = run_enumerate,
};
