#include "forms/result.h"

#include "call/output_names.h"

bool write_permutation(const struct sink *sink, const uint32_t *values, size_t n) {
    if (sink->settings->writes_npy)
        write_npy_header(sink->output, NPY_VALUE_TYPE, &(struct npy_shape){1, {n}});
    return form_table[sink->settings->to].write(sink, values, n);
}

void write_numbers(const struct call *call, const uint32_t *values, size_t n, uint32_t base,
                   char separator) {
    struct form_settings settings = {
        .base = base, .has_lines = separator == '\n', .writes_npy = wants_npy(call)};
    write_permutation(&(struct sink){call->context, &settings, call->output}, values, n);
}

int run_transform(const struct call *call, struct transform transform) {
    struct form_settings settings;
    int status = read_form_settings(call, transform.default_to, &settings);
    if (status != EXIT_DONE)
        return status;
    struct source sources[2] = {0};
    bool ok = true;
    for (size_t i = 0; ok && transform.files[i]; i++)
        ok = source_open(&sources[i], call->context, &settings,
                         call_text(call, transform.files[i])) &&
             source_require_content(&sources[i]) && source_parse(&sources[i]);
    ok = ok && (!transform.step || transform.step(sources, transform.shared)) &&
         source_convert(sources, list_form(settings.to)) && source_check(sources);
    ok = source_close(&sources[0], source_close(&sources[1], ok));
    source_free(&sources[1]);
    ok = ok && write_permutation(&(struct sink){call->context, &settings, call->output},
                                 sources->values, sources->n);
    source_free(&sources[0]);
    return exit_status(ok);
}
