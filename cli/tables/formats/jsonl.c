/* JSON Lines: one value on each line. A column is a member, or a path of members such as a.b. */
#include "io/fatal.h"
#include "tables/formats/records.h"

#include <stdlib.h>
#include <strings.h>
#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

enum { LONGEST_PATH = 512, DEEPEST_PATH = 32 };

enum value_kind { IS_ABSENT, IS_USABLE, IS_UNUSABLE, IS_REPEATED };

/* One parser takes line after line, since making one costs more than most lines do. */
struct parser {
    yajl_handle handle;
    struct record_reader *reader;
    pk_string line;
    size_t values, depth;
    /* The depth of an array, or of a path too deep to keep; 0 if there is none. */
    size_t hidden_from;
    char path[LONGEST_PATH];
    size_t path_sizes[DEEPEST_PATH + 1]; /* at each depth; past LONGEST_PATH if it did not fit */
    struct {
        enum value_kind kind;
        size_t depth;
    } columns[MOST_COLUMNS];
};

/* yajl would write a question mark for it, and so make two keys equal. */
static bool has_half_a_surrogate_pair(pk_string line) {
    for (const char *at = line.data; at + 6 <= end_of(line); at += *at == '\\' ? 2 : 1)
        if (strncasecmp(at, "\\ud", 3) == 0 && is_one_of(at[3], "89abAB") &&
            !(at + 12 <= end_of(line) && strncasecmp(at + 6, "\\ud", 3) == 0 &&
              is_one_of(at[9], "cdefCDEF")))
            return true;
    return false;
}

/* A string with escapes lies in the parser's own buffer, and must be copied. */
static struct field keep_value(struct parser *parser, pk_string text) {
    if ((uintptr_t)text.data - (uintptr_t)parser->line.data <= parser->line.size)
        return plain_field(text);
    char *copy = arena_take(parser->reader->arena, text.size);
    pk_string content =
        copy ? (pk_string){memcpy(copy, text.data, text.size), text.size} : parser->line;
    return (struct field){parser->line, content, QUOTES_NONE};
}

/* A member named a.b beats the path a.b. */
static int take_value(struct parser *parser, enum value_kind kind, pk_string text) {
    const struct file_settings *settings = parser->reader->settings;
    parser->values += parser->depth == 0;
    if (parser->depth == 0 || parser->hidden_from > 0 ||
        parser->path_sizes[parser->depth] > LONGEST_PATH)
        return true;
    for (size_t i = 0; i < settings->column_count; i++) {
        bool was_found = parser->columns[i].kind != IS_ABSENT;
        if (!strings_equal(settings->columns[i].name,
                           (pk_string){parser->path, parser->path_sizes[parser->depth]}) ||
            (was_found && parser->columns[i].depth < parser->depth))
            continue;
        parser->columns[i].kind =
            was_found && parser->columns[i].depth == parser->depth ? IS_REPEATED : kind;
        parser->columns[i].depth = parser->depth;
        parser->reader->found.fields[i] = keep_value(parser, text);
    }
    return true;
}

static pk_string nothing(const struct parser *parser) {
    return (pk_string){parser->line.data, 0};
}

static int on_null(void *parser) {
    return take_value(parser, IS_USABLE, nothing(parser));
}

static int on_boolean(void *parser, int value) {
    (void)value;
    return take_value(parser, IS_UNUSABLE, nothing(parser));
}

static int on_number(void *parser, const char *digits, size_t size) {
    return take_value(parser, IS_USABLE, (pk_string){digits, size});
}

static int on_string(void *parser, const unsigned char *text, size_t size) {
    return take_value(parser, IS_USABLE, (pk_string){(const char *)text, size});
}

static int descend(struct parser *parser, bool is_array) {
    take_value(parser, IS_UNUSABLE, nothing(parser));
    if (++parser->depth > DEEPEST_PATH || is_array)
        parser->hidden_from = parser->hidden_from > 0 ? parser->hidden_from : parser->depth;
    return true;
}

static int on_object(void *parser) {
    return descend(parser, false);
}

static int on_array(void *parser) {
    return descend(parser, true);
}

static int on_end(void *user) {
    struct parser *parser = user;
    if (parser->hidden_from == parser->depth--)
        parser->hidden_from = 0;
    return true;
}

static int on_name(void *user, const unsigned char *name, size_t size) {
    struct parser *parser = user;
    if (parser->hidden_from > 0)
        return true;
    size_t above = parser->path_sizes[parser->depth - 1];
    size_t dot = parser->depth > 1;
    parser->path_sizes[parser->depth] = above + dot + size;
    if (above + dot + size <= LONGEST_PATH)
        memcpy(mempcpy(parser->path + above, ".", dot), name, size);
    return true;
}

static void free_parser(void *state) {
    struct parser *parser = state;
    if (parser->handle)
        yajl_free(parser->handle);
    free(parser);
}

/* yajl does not survive an allocation that fails. */
static void *require_memory(void *block) {
    if (!block)
        fatal_error(pk_status_text(PK_NO_MEMORY));
    return block;
}

static void *allocate(void *unused, size_t size) {
    (void)unused;
    return require_memory(malloc(size));
}

static void *reallocate(void *unused, void *block, size_t size) {
    (void)unused;
    return require_memory(realloc(block, size));
}

static void release(void *unused, void *block) {
    (void)unused;
    free(block);
}

static yajl_alloc_funcs memory = {allocate, reallocate, release, NULL};

static struct parser *parser_of(struct record_reader *reader) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_name,
                                             on_end,    on_array,   on_end};
    if (reader->state)
        return reader->state;
    struct parser *parser = reader->state = require_memory(calloc(1, sizeof *parser));
    parser->reader = reader;
    parser->handle = yajl_alloc(&callbacks, &memory, parser);
    yajl_config(parser->handle, yajl_allow_multiple_values, 1);
    yajl_config(parser->handle, yajl_dont_validate_strings, 1);
    return parser;
}

/* The line end that follows ends a number, and is an error inside a string. */
static bool parse_line(struct parser *parser, pk_string line) {
    parser->line = line;
    parser->values = 0;
    memset(parser->columns, 0, parser->reader->settings->column_count * sizeof *parser->columns);
    bool is_valid =
        yajl_parse(parser->handle, (const unsigned char *)line.data, line.size) == yajl_status_ok &&
        yajl_parse(parser->handle, (const unsigned char *)"\n", 1) == yajl_status_ok;
    if (is_valid && parser->depth == 0 && parser->values == 1)
        return true;
    unsigned char *error = is_valid ? NULL : yajl_get_error(parser->handle, 0, NULL, 0);
    pk_string cause = string_of(error               ? (const char *)error
                                : parser->depth > 0 ? "it ends before its value does"
                                                    : "it has several values");
    cause = error && memmem(line.data, line.size, "NaN", 3) ? string_of("JSON has no NaN")
                                                            : first_line(cause);
    record_fault(parser->reader, line.data, "this line is not one JSON value (%.*s): %s",
                 (int)cause.size - ends_with(cause, string_of(".")), cause.data, quote(line).text);
    if (error)
        yajl_free_error(parser->handle, error);
    return false;
}

/* What is wrong with a column of the last line, or NULL. */
static const char *complaint_about(const struct parser *parser, size_t column) {
    struct field field = parser->reader->found.fields[column];
    switch (parser->columns[column].kind) {
    case IS_ABSENT:
        return "is missing";
    case IS_UNUSABLE:
        return "is neither a string nor a number";
    case IS_REPEATED:
        return "stands twice";
    default:
        return field.raw.data != field.content.data && has_half_a_surrogate_pair(parser->line)
                   ? "may hold half of a surrogate pair"
                   : NULL;
    }
}

static const char *read_record(struct record_reader *reader, const char *at) {
    const struct file_settings *settings = reader->settings;
    struct parser *parser = parser_of(reader);
    pk_string line = line_from(at, reader->end);
    if (!parse_line(parser, line))
        return NULL;
    for (size_t i = 0; i < settings->column_count; i++)
        if (complaint_about(parser, i))
            return record_fault(reader, at, "the member %s %s in %s",
                                quote(settings->columns[i].name).text, complaint_about(parser, i),
                                quote(line).text);
    if (settings->column_count == 0)
        reader->found.fields[0] = plain_field(line);
    reader->found.key_parts = max_size(settings->key_parts, 1);
    return skip_line_end(end_of(line), reader->end);
}

static bool starts_record(const char *at, const char *end) {
    return at < end && !is_line_end(*at);
}

/* Whether the file's first record has a column as one member, dots and all, and not as a path. */
static void find_flat_names(const struct table *table, bool is_flat[MOST_COLUMNS]) {
    struct arena scratch = {0};
    pk_string first = table->count > 0 ? row_at(table, 0) : string_of("{}");
    struct record_reader reader = {
        .settings = table->settings, .end = end_of(first), .arena = &scratch};
    struct parser *parser = parser_of(&reader);
    parse_line(parser, first_line(first));
    for (size_t i = 0; i < table->settings->key_parts; i++)
        is_flat[i] = parser->columns[i].depth == 1;
    free_parser(parser);
    end_scratch(&scratch);
}

struct filling {
    yajl_gen generator;
    size_t parts;
    const struct column_choice *columns;
    bool is_flat[MOST_COLUMNS], is_written[MOST_COLUMNS];
    pk_string values[MOST_COLUMNS];
};

/* Writes the object at a path, which is empty or ends in a dot. Each level takes part of a name. */
static void write_object(struct filling *filling, pk_string path) {
    yajl_gen_map_open(filling->generator);
    for (size_t i = 0; i < filling->parts; i++) {
        pk_string name = filling->columns[i].name;
        if (filling->is_written[i] || !starts_with(name, path) ||
            (filling->is_flat[i] && path.size > 0))
            continue;
        const char *member = name.data + path.size;
        const char *dot = filling->is_flat[i] ? NULL : memchr(member, '.', name.size - path.size);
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
    struct filling filling = {
        .parts = settings->key_parts, .columns = settings->columns, .values = {{"", 0}}};
    for (size_t i = 0; i < key->key_parts; i++)
        filling.values[i] = text_for_filling(key->fields[i], &scratch);
    if (filling.parts == 0) {
        chunk_append(chunk, filling.values[0].data, filling.values[0].size);
    } else {
        find_flat_names(table, filling.is_flat);
        filling.generator = yajl_gen_alloc(&memory);
        yajl_gen_config(filling.generator, yajl_gen_print_callback, append_to_chunk, chunk);
        write_object(&filling, string_of(""));
        yajl_gen_free(filling.generator);
    }
    end_scratch(&scratch);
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
    .write = copy_items,
    .write_filled = write_key_alone,
};
