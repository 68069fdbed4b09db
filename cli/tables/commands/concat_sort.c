#include "call/options.h"
#include "io/input.h"
#include "io/lines.h"
#include "io/output.h"
#include "io/progress.h"
#include "io/strings.h"
#include "npy/array.h"
#include "npy/numbers.h"
#include "support/bits.h"
#include "support/pages.h"
#include "text/words.h"

static const struct parameter option_largest = {
    .name = "largest",
    .help = "Find the largest concatenation instead.",
};

static const struct parameter option_positions = {
    .name = "positions",
    .help = "Print the lines' numbers instead of the lines. Blank lines are not counted.",
};

struct sorted_lines {
    const struct input *input;
    struct string_list lines;
    uint32_t *order;
    pk_string usual_end; /* for a last line that has none */
};

enum { LINES_PER_CHUNK = 4096, LOOKAHEAD = 16 };

/* Nothing at the end of the text. */
static pk_string line_end_after(pk_string line, pk_string text) {
    return (pk_string){end_of(line), line_end_size(end_of(line), end_of(text))};
}

static void fill_chunk(const void *shared, size_t index, struct chunk *chunk) {
    const struct sorted_lines *sorted = shared;
    const pk_string *lines = sorted->lines.strings;
    size_t end = min_size((index + 1) * LINES_PER_CHUNK, sorted->lines.count);
    for (size_t k = index * LINES_PER_CHUNK; k < end; k++) {
        if (k + LOOKAHEAD < end) {
            __builtin_prefetch(&lines[sorted->order[k + LOOKAHEAD]]);
            __builtin_prefetch(lines[sorted->order[k + LOOKAHEAD / 2]].data);
        }
        pk_string line = lines[sorted->order[k]];
        size_t end_size = line_end_after(line, sorted->input->text).size;
        chunk_append(chunk, line.data, line.size + end_size);
        if (end_size == 0)
            chunk_append(chunk, sorted->usual_end.data, sorted->usual_end.size);
    }
}

static void write_lines(const struct call *call, struct sorted_lines *sorted) {
    pk_string text = sorted->input->text;
    pk_string first_end = line_end_after(first_line(text), text);
    sorted->usual_end = first_end.size > 0 ? first_end : string_of("\n");
    if (sorted->input->had_bom)
        output_text(call->output, BYTE_ORDER_MARK);
    output_chunks(call->context, call->output, divide_up(sorted->lines.count, LINES_PER_CHUNK),
                  fill_chunk, sorted);
}

static bool sort_lines(const struct call *call, struct sorted_lines *sorted) {
    if (!split_text(call->context, sorted->input->text, SPLIT_WHOLE_LINES, &sorted->lines))
        return false;
    sorted->order = pk_pages_new(sorted->lines.count, sizeof *sorted->order);
    if (!sorted->order)
        return fail_no_memory();
    progress_stage("sorting");
    pk_concat_goal goal = call_has(call, &option_largest) ? PK_CONCAT_LARGEST : PK_CONCAT_SMALLEST;
    return succeeded(pk_concat_order(call->context, sorted->lines.strings, sorted->lines.count,
                                     goal, sorted->order));
}

static int run_concat_sort(const struct call *call) {
    if (wants_npy(call) && !call_has(call, &option_positions)) {
        refuse_call(call, "a .npy file cannot hold lines; give --positions");
        return EXIT_WRONG_CALL;
    }
    struct input input;
    if (!input_open(&input, call_text(call, &operand_file)))
        return EXIT_FAILED;
    struct sorted_lines sorted = {.input = &input};
    bool ok = refuse_npy(&input) && sort_lines(call, &sorted);
    if (ok && call_has(call, &option_positions))
        write_vector(call->context, call->output, sorted.order, sorted.lines.count, call_base(call),
                     '\n');
    else if (ok)
        write_lines(call, &sorted);
    pk_pages_free(sorted.order);
    pk_pages_free(sorted.lines.strings);
    return exit_status(input_close(&input) && ok);
}

static const struct option_group concat_sort_options = {
    .title = "Options",
    .options = PARAMETERS(&option_largest, &option_positions, &option_base),
};

const struct command command_concat_sort = {
    .name = "concat-sort",
    .summary = "Order lines so that, joined, they are smallest or largest",
    .description =
        "Prints the lines of FILE in the order that makes their concatenation smallest, comparing "
        "bytes. Lines that are interchangeable, such as ab and abab, keep their order.\n"
        "Spaces at either end are part of a line; its line end is not. Lines leave as they came, "
        "and a last line without a line end gets the first line's. Lines of only white space are "
        "left out, a byte order mark stays on top, and UTF-16 comes out as UTF-8.",
    .example = "$ printf '%s\\n' 3 30 34 5 9 | permkit concat-sort --largest\n"
               "9\n5\n34\n3\n30\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&concat_sort_options),
    .writes_npy = true,
    .run = run_concat_sort,
};
