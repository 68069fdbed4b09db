#include "perms/forms/result.h"

static bool write_permutation(const struct form_writer *writer, const uint32_t *values, size_t n) {
    return form_table[writer->settings->to].write(writer, values, n);
}

/* Of a matrix under --each, and otherwise of a vector. */
static void write_header(const struct form_writer *writer, uint64_t count, size_t n) {
    if (!writer->settings->writes_npy)
        return;
    struct npy_shape vector = {1, {n}}, matrix = {2, {count, n}};
    write_npy_header(writer->output, NPY_VALUE_TYPE, writer->settings->is_each ? &matrix : &vector);
}

/* Every so many permutations, since it takes as long as a small one. */
static void report_progress(uint64_t done, uint64_t total) {
    enum { INTERVAL = 1024 };
    if (done % INTERVAL == 0)
        progress_update(NULL, done, total);
}

bool write_series(const struct form_writer *writer, struct series series) {
    enum form form = list_form(writer->settings->to);
    struct buffer perm = {0}, code = {0};
    write_header(writer, series.count, series.n);
    bool ok = series.count == 0 || (buffer_reserve(&perm, series.n) &&
                                    (!is_code(form) || buffer_reserve(&code, series.n)));
    for (uint64_t index = 0; ok && index < series.count && !writer->output->error; index++) {
        ok = series.make(series.state, index, perm.values, series.n);
        announce_stage(writer->settings, "converting");
        if (ok && is_code(form))
            ok = succeeded(list_conversion(FORM_ONE_LINE, form)(writer->context, perm.values,
                                                                series.n, code.values));
        ok = ok && write_permutation(writer, is_code(form) ? code.values : perm.values, series.n);
        report_progress(index, series.count);
    }
    buffer_free(&perm);
    buffer_free(&code);
    return ok;
}

struct job {
    struct transform transform;
    struct form_writer writer;
    struct source sources[2];
    size_t results, first_size; /* as the pass that checks finds them */
};

static bool has_more(const struct job *job) {
    return source_has_more(&job->sources[0]) ||
           (job->transform.path_count > 1 && source_has_more(&job->sources[1]));
}

/* A file's only permutation serves for all those of the other file. */
static bool parse_next(struct source *source, const struct source *other) {
    if (source->taken == 1 && !source_has_more(source))
        source_rewind(source);
    if (source_has_more(source))
        return source_parse(source);
    fail_at(&source->input, NULL, "the file has %s, but %s has more",
            counted(source->taken, "permutation").text, other->input.name.text);
    return source->taken > 0 && explain("Give as many in both files, or only one in either.");
}

/* Leaves the next result in the first source. */
static bool compute(struct job *job) {
    struct source *sources = job->sources;
    for (size_t i = 0; i < job->transform.path_count; i++)
        if (!parse_next(&sources[i], &sources[1 - i]))
            return false;
    return (!job->transform.step || job->transform.step(sources, job->transform.shared)) &&
           source_convert(sources, list_form(job->writer.settings->to)) && source_check(sources);
}

static bool count_result(struct job *job) {
    const struct source *source = job->sources;
    if (job->results++ == 0)
        job->first_size = source->n;
    if (!job->writer.settings->writes_npy || source->n == job->first_size)
        return true;
    fail("%s: the result has %s, but the first has %zu; the rows of a .npy file have one size",
         source_place(source).text, counted(source->n, "item").text, job->first_size);
    return is_cycles(job->writer.settings->from) && explain("Give it with --size N.");
}

/* A pass that only checks and counts, so that a fault on the last line still leaves no result. A
 * lone matrix needs none if it goes to a file: its shape has the count, and a fault drops the file.
 */
static bool check_each(struct job *job) {
    const struct npy_array *array = &job->sources->array;
    job->first_size = array->data ? npy_columns(array) : 0;
    if (array->shape.axes == 2 && job->transform.path_count == 1 &&
        !is_stream(&job->writer.output->destination)) {
        job->results = array->shape.lengths[0];
        return true;
    }
    progress_stage("checking");
    while (has_more(job))
        if (!compute(job) || !count_result(job))
            return false;
    for (size_t i = 0; i < job->transform.path_count; i++)
        source_rewind(&job->sources[i]);
    return true;
}

static bool transform_each(struct job *job) {
    if (!check_each(job))
        return false;
    progress_stage("writing");
    write_header(&job->writer, job->results, job->first_size);
    for (size_t done = 0; done < job->results && !job->writer.output->error; done++) {
        if (!compute(job) ||
            !write_permutation(&job->writer, job->sources->values, job->sources->n))
            return false;
        report_progress(done, job->results);
    }
    return true;
}

bool write_transformed(const struct form_writer *writer, struct transform transform) {
    const struct form_settings *settings = writer->settings;
    struct job job = {.transform = transform, .writer = *writer};
    struct source *sources = job.sources;
    bool ok = true;
    for (size_t i = 0; ok && i < transform.path_count; i++)
        ok = source_open(&sources[i], writer->context, settings, transform.paths[i]) &&
             source_require_content(&sources[i]);
    ok = ok && (settings->is_each ? transform_each(&job) : compute(&job));
    ok = source_close(&sources[0], source_close(&sources[1], ok));
    source_free(&sources[1]);
    if (ok && !settings->is_each) {
        write_header(writer, 1, sources->n);
        ok = write_permutation(writer, sources->values, sources->n);
    }
    source_free(&sources[0]);
    return ok;
}
