#include "forms/result.h"

#include "call/common_options.h"
#include "call/output_names.h"
#include "forms/cycles.h"
#include "forms/rank.h"
#include "npy/numbers.h"
#include "support/pages.h"
#include "text/number_list.h"

void write_numbers(const struct call *call, const uint32_t *values, size_t n, uint32_t base,
                   char separator) {
    if (wants_npy(call)) {
        write_npy_header(call->output, NPY_VALUE_TYPE, &(struct npy_shape){1, {n}});
        write_npy_values(call->context, call->output, values, n, base);
    } else if (n > 0)
        write_number_list(call->context, call->output, values, n, base, separator);
    else if (separator != '\n')
        output_text(call->output, "\n");
}

bool write_permutation(const struct call *call, const uint32_t *values, size_t n, enum form to) {
    uint32_t base = is_code(to) ? 0 : call_base(call);
    bool line_each = call_has(call, &option_lines);
    if (to == FORM_RANK)
        return write_rank(call->context, call->output, values, n);
    if (to == FORM_CYCLES)
        return write_cycles(call->context, call->output, values, n, base, line_each);
    write_numbers(call, values, n, base, line_each ? '\n' : ' ');
    return true;
}

/* Closes and frees the source, whether or not all was `ok` so far. */
static bool write_source(struct source *source, enum form to, bool ok) {
    ok = ok && source_convert(source, held_form(to)) && source_check(source);
    if (!source_close(source, ok))
        return false;
    ok = write_permutation(source->call, source->values, source->n, to);
    pk_pages_free(source->values);
    return ok;
}

int transform_file(const struct call *call, const struct parameter *operand, source_step_fn *step,
                   enum form default_to) {
    enum form to = call_to(call, default_to);
    int status = check_forms(call, to);
    if (status != EXIT_DONE)
        return status;
    struct source source;
    if (!require_form_limit(to, call_number(call, &option_size, 0)) ||
        !source_open(&source, call, call_text(call, operand), NO_SIZE))
        return EXIT_FAILED;
    bool ok = require_form_limit(to, source.n) && (!step || step(&source, to));
    return exit_status(write_source(&source, to, ok));
}
