#include "perms/forms/lines.h"

#include "io/lines.h"
#include "io/report.h"
#include "support/bits.h"
#include "support/pages.h"

/* The bytes that continue a line, or 0. A last line is not continued but cut short. */
static size_t continuation_size(const char *at, const char *end) {
    size_t line_end = *at == '\\' ? line_end_size(at + 1, end) : 0;
    return line_end > 0 && at + 1 + line_end < end ? 1 + line_end : 0;
}

/* Each line end that is taken out comes back as a blank line, after the joined one. */
static pk_string copy_joined(pk_string text, char *copy) {
    const char *end = end_of(text);
    char *out = copy;
    size_t owed = 0;
    for (const char *at = text.data; at < end;) {
        size_t continuation = continuation_size(at, end), line_end = line_end_size(at, end);
        if (continuation > 0) {
            at += continuation;
            owed++;
        } else if (line_end > 0) {
            at += line_end;
            out = (char *)memset(out, '\n', owed + 1) + owed + 1;
            owed = 0;
        } else {
            *out++ = *at++;
        }
    }
    return between(copy, out);
}

bool join_continued_lines(struct input *input, char **copy) {
    *copy = NULL;
    if (!has_byte(input->text, '\\'))
        return true;
    *copy = pk_pages_new(STORE_PADDING + input->text.size + STORE_PADDING, 1);
    if (!*copy)
        return fail_no_memory();
    input->text = copy_joined(input->text, *copy + STORE_PADDING);
    return true;
}
