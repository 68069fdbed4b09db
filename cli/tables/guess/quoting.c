#include "tables/guess/quoting.h"

static bool is_even(const struct table *table) {
    const struct layout *layout = &table->layout;
    return !is_list(layout) && !table->odd_rows[LONG_ROW] && !table->odd_rows[SHORT_ROW];
}

static bool has_escaped_quote(pk_string text) {
    const char *at = text.data;
    while ((at = memchr(at, '\\', (size_t)(end_of(text) - at))) && ++at < end_of(text))
        if (*at == '"')
            return true;
    return false;
}

/* An escaped quote that splits a field in each row passes for a header that is one short, and one
 * in the first rows can make them pass for a title. */
static bool is_surely_even(const struct table *table) {
    return is_even(table) && !table->layout.is_one_short && !table->layout.rival_header;
}

bool read_with_either_quotes(const pk_context *context, struct table *table,
                             table_reader_fn *read) {
    enum { ENOUGH_TO_TELL_A_LIST = 1 << 20 };
    bool ok = read(context, table);
    pk_string text = table->input->text;
    if (ok && is_list(&table->layout))
        text.size = min_size(text.size, ENOUGH_TO_TELL_A_LIST);
    if (table->settings->dialect.quotes || table->layout.has_rule ||
        (ok && is_surely_even(table)) || !has_escaped_quote(text))
        return ok;
    struct file_settings settings = *table->settings;
    settings.dialect.quotes = QUOTES_BACKSLASH;
    struct table trial = table_under(table, &settings);
    bool is_better = read(context, &trial) && is_even(&trial) &&
                     (!ok || !is_even(table) || trial.layout.width < table->layout.width ||
                      trial.layout.body < table->layout.body);
    return table_end_trial(table, &trial, is_better) || ok;
}
