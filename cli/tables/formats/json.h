/* One line of JSON as Python writes it, with NaN and Infinity. A column is a member, or a path of
 * members such as a.b. */
#ifndef TABLES_FORMATS_JSON_H
#define TABLES_FORMATS_JSON_H

#include "io/phrase.h"
#include "tables/settings.h"

#include <yajl/yajl_common.h>

enum member_state {
    MEMBER_ABSENT,
    MEMBER_USABLE,
    MEMBER_OF_OTHER_TYPE,
    MEMBER_REPEATED,
    MEMBER_HALF_A_PAIR, /* a string that cannot be decoded */
};

struct member {
    enum member_state state;
    size_t depth; /* 1 for a member of the outermost object */
    /* `raw` is in the line, with any quotes. `content` is decoded, and empty for null and NaN. */
    struct field field;
};

/* For one thread. It looks for the settings' columns, and puts decoded strings in the arena. */
struct json_parser *json_parser_new(const struct file_settings *settings, struct arena *arena);
void json_parser_free(struct json_parser *parser);

/* A member for each column, until the next call. NULL if the line is not one value; `*cause` then
 * says why, and the parser can only be freed. */
const struct member *json_parse(struct json_parser *parser, pk_string line, struct phrase *cause);

/* yajl does not survive an allocation that fails, so these end the run instead. */
extern yajl_alloc_funcs json_memory;

#endif
