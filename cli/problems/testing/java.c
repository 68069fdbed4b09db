#include "problems/testing/java.h"

#include "io/lines.h"

#include <ctype.h>

enum { DEEPEST_TYPE = 8 };

static bool is(pk_string token, const char *word) {
    return strings_equal(token, string_of(word));
}

static bool is_in_name(char byte) {
    return isalnum((uint8_t)byte) || is_one_of(byte, "_$.");
}

/* Past the `mark` that closes a comment or a literal, or else `end`. */
static const char *skip_to(const char *at, const char *end, const char *mark) {
    const bool has_escapes = *mark != '*';
    while (at < end && !starts_with(between(at, end), string_of(mark)))
        at += has_escapes && *at == '\\' ? 2 : 1;
    return at < end ? at + strlen(mark) : end;
}

/* A name with its dots, a whole comment or literal, or else one byte. */
static pk_string take_token(pk_string *rest) {
    const char *start = rest->data;
    const char *end = end_of(*rest);
    const char *at = start + 1;
    if (starts_with(*rest, string_of("//")))
        at = end_of(first_line(*rest));
    else if (starts_with(*rest, string_of("/*")))
        at = skip_to(start + 2, end, "*/");
    else if (starts_with(*rest, string_of("\"\"\"")))
        at = skip_to(start + 3, end, "\"\"\"");
    else if (*start == '"' || *start == '\'')
        at = skip_to(at, end, *start == '"' ? "\"" : "'");
    while (is_in_name(*start) && at < end && is_in_name(*at))
        at++;
    *rest = between(at, end);
    return between(start, at);
}

/* Where the reading has got to. */
struct scope {
    pk_string package;
    pk_string types[DEEPEST_TYPE + 1]; /* the last to be declared at each depth of braces */
    size_t depth;
    bool is_public; /* the declaration that is being read */
};

static struct phrase name_of_class(const struct scope *scope) {
    struct phrase name = {""};
    if (scope->package.size > 0)
        phrase_add(&name, "%.*s.", (int)scope->package.size, scope->package.data);
    for (size_t depth = 0; depth < scope->depth; depth++)
        phrase_add(&name, "%s%.*s", depth > 0 ? "$" : "", (int)scope->types[depth].size,
                   scope->types[depth].data);
    return name;
}

static void take_name(struct scope *scope, pk_string before, pk_string name,
                      struct java_names *names) {
    if (is(before, "package") && scope->depth == 0) {
        scope->package = name;
    } else if (is(before, "class") || is(before, "interface") || is(before, "enum") ||
               is(before, "record")) {
        scope->types[scope->depth] = name;
        if (scope->is_public && scope->depth == 0)
            names->file = show_line(name);
    } else if (is(before, "void") && is(name, "main") && scope->depth > 0) {
        /* Of several, that of the public class is the one that a judge would run. */
        if (!*names->main.text || (scope->depth == 1 && is(scope->types[0], names->file.text)))
            names->main = name_of_class(scope);
    }
    scope->is_public |= is(name, "public");
}

struct java_names find_java_names(pk_string source) {
    struct java_names names = {.file = {"Main"}};
    struct scope scope = {0};
    for (pk_string before = {"", 0}; source.size > 0;) {
        const pk_string token = take_token(&source);
        if (is_in_name(*token.data)) {
            if (scope.depth <= DEEPEST_TYPE)
                take_name(&scope, before, token, &names);
            before = token;
        } else if (is_one_of(*token.data, "{};")) {
            scope.depth += is(token, "{");
            scope.depth -= is(token, "}") && scope.depth > 0;
            scope.is_public = false;
        }
    }
    if (!*names.main.text)
        names.main = names.file;
    return names;
}
