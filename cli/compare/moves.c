#include "compare/ranking.h"

#include "hints/remarks.h"
#include "reading/items.h"
#include "support/pages.h"
#include "text/json.h"
#include "keys/keys.h"

/* A key that needs its quotes to stay on one line, or to keep its parts apart, keeps them. */
static void write_plain_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
const struct field *fields = key.fields;
const size_t parts = key.key_parts;
    for (size_t part = 0; part < parts; part++) {
        bool as_written = parts > 1 || !is_one_line(fields[part].content);
        pk_string text = as_written ? fields[part].raw : field_text(fields[part], &ref->arena);
        output_bytes(output, &(char){separator_of(ref->layout.dialect)}, part > 0);
        output_bytes(output, text.data, text.size);
    }
}

static void write_json_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
const struct field *fields = key.fields;
const size_t parts = key.key_parts;
    output_text(output, parts > 1 ? "[" : "");
    for (size_t part = 0; part < parts; part++) {
        output_text(output, part > 0 ? ", " : "");
        write_json_string(output, field_text(fields[part], &ref->arena));
    }
    output_text(output, parts > 1 ? "]" : "");
}

/* `staying` lists, in order, the places that need not move. */
static void write_others(struct output *output, struct join *join, const struct ranking *ranking,
                         const uint32_t *staying, size_t staying_count, struct move_style style) {
    bool is_json = style.is_json;
    output_text(output, is_json ? "{\"moves\": [" : "");
    for (size_t place = 0, stayed = 0; place < ranking->shared; place++) {
        if (stayed < staying_count && staying[stayed] == place) {
            stayed++;
            continue;
        }
        output_text(output, is_json && place > stayed ? ", " : "");
        if (style.as_numbers)
            output_format(output, "%u", ranking->items[place] + style.base);
        else
            (is_json ? write_json_key : write_plain_key)(output, &join->tables[REF],
                                                         ranking->items[place]);
        output_text(output, is_json ? "" : "\n");
    }
    output_text(output, is_json ? "]}\n" : "");
}

/* The keys of a longest increasing subsequence can stay, and each other key needs one move. */
bool write_moves(struct output *output, struct join *join, const struct ranking *ranking,
                 struct move_style style) {
    pk_context *context = join->context;
    uint32_t *staying = pk_pages_new(ranking->shared, sizeof *staying);
    size_t count = 0;
    bool ok = (staying || fail_no_memory()) &&
              (find_rows(context, &join->tables[REF]) || report_fault(&join->tables[REF])) &&
              succeeded(pk_longest_increasing(context, ranking->places, ranking->shared, staying,
                                              &count));
    if (ok)
        write_others(output, join, ranking, staying, count, style);
    pk_pages_free(staying);
    return ok && (!join->tables[REF].arena.has_failed || fail_no_memory());
}
