#include "rankings/moves.h"

#include "support/pages.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "tables/keys.h"
#include "text/escape.h"

/* A key that needs its quotes to stay on one line, or to keep its parts apart, keeps them. */
static void write_plain_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
    for (size_t part = 0; part < key.key_parts; part++) {
        struct field field = key.fields[part];
        bool as_written = key.key_parts > 1 || !is_one_line(field.content);
        pk_string text = as_written ? field.raw : field_text(field, &ref->arena);
        output_bytes(output, &(char){separator_of(ref->layout.dialect)}, part > 0);
        output_bytes(output, text.data, text.size);
    }
}

static void write_json_key(struct output *output, struct table *ref, size_t item) {
    const struct item_fields key = fields_of(ref, item, &ref->arena);
    output_text(output, key.key_parts > 1 ? "[" : "");
    for (size_t part = 0; part < key.key_parts; part++) {
        output_text(output, part > 0 ? ", " : "");
        write_json_string(output, field_text(key.fields[part], &ref->arena));
    }
    output_text(output, key.key_parts > 1 ? "]" : "");
}

/* `staying` lists, in order, the places that need not move. */
static void write_others(struct output *output, const struct shared_order *order,
                         const uint32_t *staying, size_t staying_count, struct move_style style) {
    bool is_json = style.is_json;
    output_text(output, is_json ? "{\"moves\": [" : "");
    for (size_t place = 0, stayed = 0; place < order->count; place++) {
        if (stayed < staying_count && staying[stayed] == place) {
            stayed++;
            continue;
        }
        output_text(output, is_json && place > stayed ? ", " : "");
        if (style.keys)
            (is_json ? write_json_key : write_plain_key)(output, style.keys, order->items[place]);
        else
            output_format(output, "%u", order->items[place] + style.base);
        output_text(output, is_json ? "" : "\n");
    }
    output_text(output, is_json ? "]}\n" : "");
}

/* The items of a longest increasing subsequence can stay, and each other item needs one move. */
bool write_moves(pk_context *context, struct output *output, const struct shared_order *order,
                 struct move_style style) {
    if (style.keys && !find_rows(context, style.keys))
        return report_fault(style.keys);
    uint32_t *staying = pk_pages_new(order->count, sizeof *staying);
    size_t count = 0;
    bool ok =
        (staying || fail_no_memory()) &&
        succeeded(pk_longest_increasing(context, order->places, order->count, staying, &count));
    if (ok)
        write_others(output, order, staying, count, style);
    pk_pages_free(staying);
    return ok && (!style.keys || !lacks_memory(style.keys) || fail_no_memory());
}
