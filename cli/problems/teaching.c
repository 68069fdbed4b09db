#include "problems/teaching.h"

#include "io/utf8.h"
#include "support/bits.h"

struct phrase show_name(pk_string name) {
    const struct phrase quoted = quote(name);
    struct phrase phrase = {""};
    phrase_add(&phrase, "%.*s", (int)strlen(quoted.text) - 2, quoted.text + 1);
    return phrase;
}

size_t count_characters(pk_string text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += !is_continuation(text.data[i]);
    return count;
}

void write_padded_to(struct output *output, const char *text, size_t width) {
    const size_t length = count_characters(string_of(text));
    output_format(output, "%s%*s", text, (int)(width - min_size(width, length)), "");
}
