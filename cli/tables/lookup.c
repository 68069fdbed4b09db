#include "tables/lookup.h"

#include "support/pages.h"

static void get_keys(void *user, size_t first, size_t count, pk_string *keys) {
    const struct table *table = user;
    const char *file = table->input->text.data;
    const union span *spans = table->keys + first;
    __builtin_prefetch(spans); /* all that a count of 0 asks for */
    for (size_t i = 0; i < count; i++)
        keys[i] = span_text(file, spans[i]);
}

pk_keys library_keys(const struct table *table) {
    /* get_keys() only reads through the pointer. */
    return (pk_keys){
        .layout = PK_KEYS_CALLBACK, .count = table->count, .get = get_keys, .user = (void *)table};
}

size_t find_key(const struct table *table, pk_string key) {
    size_t item = 0;
    while (item < table->count && !strings_equal(key_at(table, item), key))
        item++;
    return item;
}

struct match_counts count_matches(pk_context *context, struct table *ref,
                                  const struct table *data) {
    static const pk_match_policy lenient = {PK_DUPLICATES_FIRST, true, true, true};
    const pk_keys keys[SIDES] = {library_keys(ref), library_keys(data)};
    pk_match_result result = {.positions = pk_pages_new(ref->count, sizeof *result.positions)};
    bool ok = (result.positions &&
               pk_match_keys(context, &keys[REF], &keys[DATA], &lenient, &result) == PK_OK) ||
              run_out_of_memory(ref);
    pk_pages_free(result.positions);
    if (!ok)
        return (struct match_counts){0};
    return (struct match_counts){
        .met = data->count - result.extra - result.passed_over,
        .unmatched = result.missing + result.extra,
        .repeats = result.ref_repeats + result.data_repeats,
    };
}
