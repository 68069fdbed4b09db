#include "problems/testing/workshop.h"

#include "io/fatal.h"
#include "io/input.h"
#include "io/output.h"
#include "io/report.h"
#include "support/bits.h"
#include "support/parallel.h"

#include <stdlib.h>

/* Where one warden works. */
struct bench {
    bool is_busy;
    size_t index; /* of the command that it runs */
    struct run_request request;
};

static struct {
    struct path folder;
    struct bench *benches;
    size_t count;
} workshop;

const char *workshop_folder(void) {
    return workshop.folder.text;
}

bool make_work_folder(const char *path) {
    const int error = make_one_folder(path);
    return !error || fail("cannot make %s: %s", show_path(path).text, strerror(error));
}

bool write_whole_file(const char *path, pk_string text) {
    struct output output;
    if (!output_open(&output, path))
        return false;
    output_bytes(&output, text.data, text.size);
    return output_commit(&output);
}

bool copy_file(const char *from, const char *to) {
    struct input input;
    if (!input_open_raw(&input, from))
        return false;
    const bool ok = write_whole_file(to, input.text);
    return input_close(&input) && ok;
}

bool open_workshop(uint32_t wardens) {
    workshop.count = min_size(wardens, PK_MAX_THREADS);
    workshop.benches = calloc(workshop.count, sizeof *workshop.benches);
    if (!workshop.benches)
        return fail_no_memory();
    fatal_set_last_act(dismiss_wardens);
    return hire_wardens(workshop.count, &workshop.folder);
}

void close_workshop(void) {
    fatal_hold_signals();
    dismiss_wardens();
    fatal_set_last_act(NULL);
    fatal_release_signals();
    free(workshop.benches);
    memset(&workshop, 0, sizeof workshop);
}

/* ---- Running ---- */

static bool occupy_bench(size_t warden, size_t index, const struct run_steps *steps, void *job) {
    struct bench *bench = &workshop.benches[warden];
    struct run_request *request = &bench->request;
    *request = (struct run_request){
        .folder = format_path("%s/run-%zu", workshop_folder(), warden + 1),
        .input = format_path("%s", conventions.null_device),
        .output = format_path("%s/output-%zu", workshop_folder(), warden + 1),
    };
    remove_tree(request->folder.text);
    remove_tree(request->output.text);
    if (!make_work_folder(request->folder.text) || !steps->prepare(job, index, request))
        return false;
    bench->index = index;
    bench->is_busy = *request->command.program.text != '\0';
    return !bench->is_busy || start_run(warden, request);
}

static bool conclude_next_run(const struct run_steps *steps, void *job) {
    size_t warden;
    struct run_result result;
    if (!await_run(&warden, &result))
        return false;
    struct bench *bench = &workshop.benches[warden];
    bench->is_busy = false;
    return steps->conclude(job, bench->index, &bench->request, &result);
}

bool run_all(size_t count, const struct run_steps *steps, void *job) {
    for (size_t next = 0;;) {
        bool is_any_busy = false;
        for (size_t warden = 0; warden < workshop.count; warden++) {
            while (!workshop.benches[warden].is_busy && next < count)
                if (!occupy_bench(warden, next++, steps, job))
                    return false;
            is_any_busy |= workshop.benches[warden].is_busy;
        }
        if (!is_any_busy || !conclude_next_run(steps, job))
            return !is_any_busy;
    }
}
