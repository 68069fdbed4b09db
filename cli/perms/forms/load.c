#include "perms/forms/load.h"

#include "perms/forms/faults.h"
#include "perms/forms/source.h"
#include "support/bits.h"

static bool finish(struct source *source, bool ok, struct permutation *result) {
    *result = (struct permutation){0};
    ok = source_close(source, ok);
    if (ok)
        *result = (struct permutation){source_take_values(source), source->n};
    source_free(source);
    return ok;
}

static bool build_and_check(struct source *source) {
    return source_convert(source, FORM_ONE_LINE) && source_check(source);
}

/* A list is checked first, since its fault often explains a wrong size. */
bool load_permutation(pk_context *context, const struct form_settings *settings, const char *path,
                      struct size_rule rule, struct permutation *perm) {
    bool may_be_empty = rule.expected == 0 && !settings->has_size;
    struct source source;
    bool ok = source_open(&source, context, settings, path) &&
              (may_be_empty || source_require_content(&source)) && source_parse(&source);
    if (is_cycles(settings->from) && !settings->has_size)
        source.n = max_size(source.n, rule.expected);
    ok = ok && (!form_table[settings->from].is_list || build_and_check(&source)) &&
         (!rule.accept || rule.accept(rule.user, source.n)) && build_and_check(&source);
    return finish(&source, ok, perm);
}

bool load_positions(pk_context *context, const struct form_settings *settings, const char *path,
                    size_t rows, struct permutation *positions) {
    struct source source;
    bool ok = source_open(&source, context, settings, path) && source_require_content(&source) &&
              source_parse(&source) && source_convert(&source, FORM_ONE_LINE);
    for (size_t i = 0; ok && i < source.n; i++)
        ok = source.values[i] < rows || fail_bad_position(&source.slice, source.values, i, rows);
    return finish(&source, ok, positions);
}
