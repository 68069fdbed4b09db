#include "perms/forms/gap_list.h"

#include "io/lines.h"

static const char *skip_any(const char *at, const char *end, const char *bytes) {
    while (at < end && is_one_of(*at, bytes))
        at++;
    return at;
}

bool take_gap_list(pk_string *text, pk_string *members) {
    const char *end = end_of(*text), *open = skip_any(text->data, end, " \t");
    const char *close = open < end && *open == '[' ? memchr(open, ']', (size_t)(end - open)) : NULL;
    if (!close || close == open + 1)
        return false;
    pk_string inside = trimmed(between(open + 1, close));
    pk_string rest = between(skip_any(close + 1, end, " \t" COMMAS), end);
    if ((inside.size > 0 && *inside.data != '(') || has_byte(inside, '[') ||
        (rest.size > 0 && trimmed(take_line(&rest)).size > 0))
        return false;
    *members = inside;
    *text = rest;
    return true;
}

pk_string take_gap_member(pk_string *members) {
    const char *start = members->data, *end = end_of(*members), *at = start;
    for (bool is_in_cycle = false; at < end && (is_in_cycle || *at != ','); at++)
        is_in_cycle = *at == '(' || (is_in_cycle && *at != ')');
    *members = trimmed(between(at + (at < end), end));
    return trimmed(between(start, at + (at == start)));
}

const char *find_open_gap_list(pk_string text) {
    const char *open = find_last_byte(text, '[');
    return open && !has_byte(between(open, end_of(text)), ']') ? open : NULL;
}
