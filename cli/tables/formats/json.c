#include "tables/formats/json.h"

#include "io/fatal.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum { LONGEST_PATH = 512, DEEPEST_PATH = 32 };

/* One parser takes line after line, since making one costs more than most lines do. */
struct json_parser {
    const struct file_settings *settings;
    struct arena *arena;
    yajl_handle handle;
    pk_string line;
    /* yajl reads a token twice, and trusts it to stay the same. The file may change, so yajl gets a
     * copy of the line, in which each byte keeps its offset. */
    char *copy;
    size_t capacity;
    bool masks_constants; /* only once a line has needed it */
    size_t values, depth;
    /* The depth of an array, or of a path too deep to keep; 0 if there is none. */
    size_t hidden_from;
    char path[LONGEST_PATH];
    size_t path_sizes[DEEPEST_PATH + 1]; /* at each depth; past LONGEST_PATH if it did not fit */
    struct member members[];
};

/* ---- Memory ---- */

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

yajl_alloc_funcs json_memory = {allocate, reallocate, release, NULL};

/* ---- What Python writes, and yajl does not read ---- */

/* The constant that a filled text starts with; empty if there is none. */
static pk_string leading_constant(pk_string text) {
    static const char *const constants[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (*text.data == *constants[i] && starts_with(text, string_of(constants[i])))
            return (pk_string){text.data, strlen(constants[i])};
    return (pk_string){text.data, 0};
}

/* Each becomes a 0 in the place of its second byte, and spaces that keep it apart from others.
 * A line end and a NUL must follow the text. */
static void mask_constants(char *text, size_t size) {
    bool is_in_string = false;
    for (size_t i = 0; (i += strcspn(text + i, is_in_string ? "\"\\" : "\"NI-")) < size;
         i += text[i] == '\\' ? 2 : 1) {
        is_in_string ^= text[i] == '"';
        size_t length = leading_constant((pk_string){text + i, size - i}).size;
        if (length > 0) {
            memset(text + i, ' ', length);
            text[i + 1] = '0';
        }
    }
}

static bool starts_with_surrogate(const char *at, const char *end, const char *second_digits) {
    return end - at >= 6 && at[0] == '\\' && at[1] == 'u' && is_one_of(at[2], "dD") &&
           is_one_of(at[3], second_digits);
}

/* For a first half alone, yajl writes what another string could hold too. A second half alone gets
 * bytes of its own. */
static bool has_half_a_pair(pk_string token) {
    const char *end = end_of(token);
    for (const char *at = token.data; at < end; at += *at == '\\' ? 2 : 1)
        if (starts_with_surrogate(at, end, "89abAB") &&
            !starts_with_surrogate(at + 6, end, "cdefCDEF"))
            return true;
    return false;
}

/* ---- From yajl's tokens to fields ---- */

/* In the line: the last `size` bytes that yajl has read. */
static pk_string last_read(const struct json_parser *parser, size_t size) {
    return (pk_string){parser->line.data + yajl_get_bytes_consumed(parser->handle) - size, size};
}

/* The string that yajl has just read, in its quotes. Only a quote inside it follows a backslash. */
static pk_string last_string(const struct json_parser *parser) {
    const char *end = parser->copy + yajl_get_bytes_consumed(parser->handle);
    const char *open = end - 2;
    while (*open != '"' || open[-1] == '\\')
        open--;
    return last_read(parser, (size_t)(end - open));
}

/* A string with escapes lies in yajl's own buffer. */
static bool was_decoded(const struct json_parser *parser, const void *text) {
    return (uintptr_t)text - (uintptr_t)parser->copy > parser->line.size;
}

/* These make a member of the value that yajl has just read, and calls `text`. */
typedef struct member member_maker_fn(const struct json_parser *parser, pk_string text);

static struct member other_member(const struct json_parser *parser, pk_string unused) {
    (void)unused;
    return (struct member){MEMBER_OF_OTHER_TYPE, .field = plain_field(last_read(parser, 0))};
}

static struct member null_member(const struct json_parser *parser, pk_string unused) {
    (void)unused;
    return (struct member){MEMBER_USABLE, .field = plain_field(last_read(parser, 0))};
}

static struct member number_member(const struct json_parser *parser, pk_string text) {
    pk_string number = last_read(parser, text.size);
    pk_string constant = leading_constant(between(number.data - 1, end_of(parser->line)));
    if (strings_equal(constant, string_of("NaN")))
        return null_member(parser, text);
    return (struct member){MEMBER_USABLE,
                           .field = plain_field(constant.size > 0 ? constant : number)};
}

static struct member string_member(const struct json_parser *parser, pk_string text) {
    bool has_escapes = was_decoded(parser, text.data);
    pk_string raw = has_escapes ? last_string(parser) : last_read(parser, text.size + 2);
    pk_string content = between(raw.data + 1, end_of(raw) - 1);
    char *kept = has_escapes ? arena_take(parser->arena, text.size) : NULL;
    if (kept)
        content = (pk_string){memcpy(kept, text.data, text.size), text.size};
    return (struct member){has_escapes && has_half_a_pair(raw) ? MEMBER_HALF_A_PAIR : MEMBER_USABLE,
                           .field = {raw, content, QUOTES_NONE}};
}

/* ---- Following the path ---- */

/* A member named a.b beats the path a.b. */
PK_INLINE int take_value(struct json_parser *parser, member_maker_fn *make, pk_string text) {
    const size_t depth = parser->depth;
    parser->values += depth == 0;
    if (depth == 0 || parser->hidden_from > 0 || parser->path_sizes[depth] > LONGEST_PATH)
        return true;
    const pk_string path = {parser->path, parser->path_sizes[depth]};
    for (size_t i = 0; i < parser->settings->column_count; i++) {
        struct member *member = &parser->members[i];
        if (!strings_equal(parser->settings->columns[i].name, path))
            continue;
        if (member->state == MEMBER_ABSENT || depth < member->depth) {
            *member = make(parser, text);
            member->depth = depth;
        } else if (depth == member->depth) {
            member->state = MEMBER_REPEATED;
        }
    }
    return true;
}

static int on_null(void *parser) {
    return take_value(parser, null_member, (pk_string){0});
}

static int on_boolean(void *parser, int value) {
    (void)value;
    return take_value(parser, other_member, (pk_string){0});
}

static int on_number(void *parser, const char *digits, size_t size) {
    return take_value(parser, number_member, (pk_string){digits, size});
}

static int on_string(void *parser, const unsigned char *text, size_t size) {
    return take_value(parser, string_member, (pk_string){(const char *)text, size});
}

static int descend(struct json_parser *parser, bool is_array) {
    take_value(parser, other_member, (pk_string){0});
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
    struct json_parser *parser = user;
    if (parser->hidden_from == parser->depth--)
        parser->hidden_from = 0;
    return true;
}

/* A name that cannot be decoded is no column's, like one that is too long. */
static int on_name(void *user, const unsigned char *name, size_t size) {
    struct json_parser *parser = user;
    if (parser->hidden_from > 0)
        return true;
    if (was_decoded(parser, name) && has_half_a_pair(last_string(parser)))
        size = LONGEST_PATH + 1;
    size_t above = parser->path_sizes[parser->depth - 1];
    size_t dot = parser->depth > 1;
    parser->path_sizes[parser->depth] = above + dot + size;
    if (above + dot + size <= LONGEST_PATH)
        memcpy(append_bytes(parser->path + above, ".", dot), name, size);
    return true;
}

/* ---- Lines ---- */

static void start_yajl(struct json_parser *parser) {
    static const yajl_callbacks callbacks = {on_null,   on_boolean, NULL,      NULL,
                                             on_number, on_string,  on_object, on_name,
                                             on_end,    on_array,   on_end};
    parser->handle = yajl_alloc(&callbacks, &json_memory, parser);
    yajl_config(parser->handle, yajl_allow_multiple_values, 1);
    yajl_config(parser->handle, yajl_dont_validate_strings, 1);
    parser->depth = parser->hidden_from = 0;
}

struct json_parser *json_parser_new(const struct file_settings *settings, struct arena *arena) {
    struct json_parser *parser = require_memory(
        calloc(1, sizeof *parser + settings->column_count * sizeof *parser->members));
    parser->settings = settings;
    parser->arena = arena;
    start_yajl(parser);
    return parser;
}

void json_parser_free(struct json_parser *parser) {
    yajl_free(parser->handle);
    free(parser->copy);
    free(parser);
}

/* The line end that follows ends a number, and is an error inside a string. */
static bool run_yajl(struct json_parser *parser) {
    const pk_string line = parser->line;
    if (line.size + sizeof "\n" > parser->capacity) {
        parser->capacity = line.size + sizeof "\n";
        parser->copy = reallocate(NULL, parser->copy, parser->capacity);
    }
    memcpy(append_bytes(parser->copy, line.data, line.size), "\n", sizeof "\n");
    if (parser->masks_constants)
        mask_constants(parser->copy, line.size);
    parser->values = 0;
    for (size_t i = 0; i < parser->settings->column_count; i++)
        parser->members[i].state = MEMBER_ABSENT;
    return yajl_parse(parser->handle, (const unsigned char *)parser->copy, line.size + 1) ==
           yajl_status_ok;
}

static void describe_error(yajl_handle handle, struct phrase *cause) {
    unsigned char *error = yajl_get_error(handle, 0, NULL, 0);
    pk_string text = first_line(string_of((const char *)error));
    phrase_add(cause, "%.*s", (int)text.size - ends_with(text, string_of(".")), text.data);
    yajl_free_error(handle, error);
}

const struct member *json_parse(struct json_parser *parser, pk_string line, struct phrase *cause) {
    parser->line = line;
    bool is_valid = run_yajl(parser);
    if (!is_valid && !parser->masks_constants) {
        parser->masks_constants = true;
        yajl_free(parser->handle);
        start_yajl(parser);
        is_valid = run_yajl(parser);
    }
    if (is_valid && parser->depth == 0 && parser->values == 1)
        return parser->members;
    *cause = (struct phrase){""};
    if (is_valid)
        phrase_add(cause,
                   parser->depth > 0 ? "it ends before its value does" : "it has several values");
    else
        describe_error(parser->handle, cause);
    return NULL;
}
