#include "text/string_list.h"

#include "io/report.h"
#include "support/pages.h"
#include "io/strings.h"
#include "text/words.h"

#include <stdatomic.h>

struct splitting {
    pk_string *strings;
    bool keeps_space;
    atomic_bool has_blanks;
};

static size_t keep_batch(void *shared, size_t first, const pk_string *words, size_t count) {
    struct splitting *splitting = shared;
    pk_string *strings = splitting->strings + first;
    bool keeps_space = splitting->keeps_space;
    for (size_t i = 0; i < count; i++) {
        strings[i] = words[i];
        if ((uint8_t)words[i].data[0] > ' ' && (uint8_t)end_of(words[i])[-1] > ' ')
            continue;
        pk_string content = trimmed(words[i]);
        if (!keeps_space || content.size == 0)
            strings[i] = content;
        if (content.size == 0)
            splitting->has_blanks = true;
    }
    return count;
}

static void drop_blanks(struct string_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->strings[i].size > 0)
            list->strings[kept++] = list->strings[i];
    list->count = kept;
}

static bool collect(struct word_scan *scan, enum split_rule rule, struct string_list *list) {
    list->strings = pk_pages_new(scan->count, sizeof *list->strings);
    if (!list->strings)
        return fail_no_memory();
    list->count = scan->count;
    struct splitting splitting = {.strings = list->strings,
                                  .keeps_space = rule == SPLIT_WHOLE_LINES};
    word_scan_run(scan, keep_batch, &splitting, &(struct word){0});
    if (splitting.has_blanks)
        drop_blanks(list);
    return true;
}

bool split_text(const pk_context *context, pk_string text, enum split_rule rule,
                struct string_list *list) {
    *list = (struct string_list){0};
    struct word_scan scan;
    bool ok =
        word_scan_begin(&scan, context, text, rule == SPLIT_WORDS ? WHITE_SPACE : LINE_ENDS) &&
        collect(&scan, rule, list);
    word_scan_free(&scan);
    return ok;
}
