/* JSON Lines: one value on each line. */
#include "tables/formats/json.h"
#include "tables/formats/records.h"
#include "text/escape.h"

#include <yajl/yajl_gen.h>

/* ---- Reading ---- */

static const char *const complaints[] = {
    [MEMBER_ABSENT] = "is missing",
    [MEMBER_OF_OTHER_TYPE] = "is neither a string nor a number",
    [MEMBER_REPEATED] = "stands twice",
    [MEMBER_HALF_A_PAIR] = "holds half of a surrogate pair",
};

static const char *read_record(struct record_reader *reader, const char *at) {
    const struct file_settings *settings = reader->settings;
    if (!reader->state)
        reader->state = json_parser_new(settings, reader->arena);
    pk_string line = line_in(settings->dialect, at, reader->end);
    struct phrase cause;
    const struct member *members = json_parse(reader->state, line, &cause);
    if (!members)
        return record_fault(reader, at, "this line is not one JSON value (%s): %s", cause.text,
                            quote(line).text);
    for (size_t i = 0; i < settings->column_count; i++) {
        if (members[i].state != MEMBER_USABLE)
            return record_fault(reader, at, "the member %s %s in %s",
                                quote(settings->columns[i].name).text, complaints[members[i].state],
                                quote(line).text);
        reader->found.fields[i] = members[i].field;
    }
    if (settings->column_count == 0)
        reader->found.fields[0] = plain_field(line);
    reader->found.key_parts = max_size(settings->key_parts, 1);
    return skip_line_end(end_of(line), reader->end);
}

static void free_parser(void *parser) {
    json_parser_free(parser);
}

static bool starts_record(const char *at, const char *end) {
    return at < end && !is_line_end(*at);
}

/* ---- Writing ---- */

struct filling {
    yajl_gen generator;
    size_t parts;
    const struct column_choice *columns;
    const size_t *depths; /* 1 for a name that is one member, dots and all, and not a path */
    bool is_written[MOST_COLUMNS];
    pk_string values[MOST_COLUMNS];
};

/* Writes the object at a path, which is empty or ends in a dot. Each level takes part of a name. */
static void write_object(struct filling *filling, pk_string path) {
    yajl_gen_map_open(filling->generator);
    for (size_t i = 0; i < filling->parts; i++) {
        pk_string name = filling->columns[i].name;
        bool is_flat = filling->depths[i] == 1;
        if (filling->is_written[i] || !starts_with(name, path) || (is_flat && path.size > 0))
            continue;
        const char *member = name.data + path.size;
        const char *dot = is_flat ? NULL : memchr(member, '.', name.size - path.size);
        yajl_gen_string(filling->generator, (const unsigned char *)member,
                        (size_t)((dot ? dot : end_of(name)) - member));
        if (dot)
            write_object(filling, between(name.data, dot + 1));
        else
            yajl_gen_string(filling->generator, (const unsigned char *)filling->values[i].data,
                            filling->values[i].size);
        filling->is_written[i] = true;
    }
    yajl_gen_map_close(filling->generator);
}

static void write_key_alone(const struct table *table, const struct item_fields *key,
                            pk_string unused, struct chunk *chunk) {
    (void)unused;
    const struct file_settings *settings = table->settings;
    struct arena scratch = {0};
    struct filling filling = {.parts = settings->key_parts,
                              .columns = settings->columns,
                              .depths = table->layout.columns,
                              .values = {{"", 0}}};
    for (size_t i = 0; i < key->key_parts; i++)
        filling.values[i] = text_for_filling(key->fields[i], &scratch);
    if (filling.parts == 0) {
        chunk_append(chunk, filling.values[0].data, filling.values[0].size);
    } else {
        filling.generator = yajl_gen_alloc(&json_memory);
        yajl_gen_config(filling.generator, yajl_gen_print_callback, append_to_chunk, chunk);
        write_object(&filling, string_of(""));
        yajl_gen_free(filling.generator);
    }
    end_scratch(&scratch);
}

/* Where the first record has each part of the key, which is where a filled record gets it. */
static void find_depths(const struct table *table, size_t depths[MOST_COLUMNS]) {
    struct arena scratch = {0};
    struct json_parser *parser = json_parser_new(table->settings, &scratch);
    const struct member *members =
        json_parse(parser, line_at(table, row_at(table, 0).data), &(struct phrase){""});
    for (size_t i = 0; members && i < table->settings->key_parts; i++)
        depths[i] = members[i].depth;
    json_parser_free(parser);
    end_scratch(&scratch);
}

/* The place of a column, which other layouts count from the left, is here its depth. */
static bool write_records(const pk_context *context, struct output *output,
                          const struct table *table, const struct item_order *order) {
    struct table placed = *table;
    if (order->fill_from && table->count > 0)
        find_depths(table, placed.layout.columns);
    return copy_items(context, output, &placed, order);
}

const struct format format_jsonl = {
    .name = "jsonl",
    .noun = "record",
    .start = "{",
    .extensions = (const char *const[]){".jsonl", ".ndjson", NULL},
    .items_are_lines = true,
    .takes_key = true,
    .syntax = &(const struct record_syntax){starts_record, read_record, free_parser},
    .scan = scan_records,
    .get_fields = get_record_fields,
    .write = write_records,
    .write_filled = write_key_alone,
};
