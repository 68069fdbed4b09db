#include "problems/shrinker.h"

/* a to z, then aa to zz and on: the shortest names that differ. */
static struct name nth_name(size_t number) {
    struct name name = {0};
    for (number++; number > 0; number = (number - 1) / ALPHABET) {
        memmove(name.letters + 1, name.letters, name.size++);
        name.letters[0] = (char)('a' + (number - 1) % ALPHABET);
    }
    return name;
}

static struct name without(struct name name, size_t first, size_t end) {
    if (first >= end || end > name.size || end - first == name.size)
        return name;
    memmove(name.letters + first, name.letters + end, name.size - end);
    name.size -= end - first;
    return name;
}

static struct name lowered(struct name name, char from, char to) {
    for (size_t i = 0; i < name.size && to < from; i++)
        if (name.letters[i] == from)
            name.letters[i] = to;
    return name;
}

struct name edit_name(pk_string text, size_t item, struct change change) {
    struct name name = {.size = text.size};
    memcpy(name.letters, text.data, text.size);
    const uint32_t edit = change.edit;
    if (edit == EDIT_REMOVE || !is_changed(change, item))
        return name;
    if (edit == RENAME)
        return nth_name(item);
    if (edit < DROP_START)
        return without(name, edit - KEEP_START, name.size);
    if (edit < DROP_LETTER)
        return without(name, 0, DROP_LETTER - edit);
    if (edit < LOWER_LETTER)
        return without(name, edit - DROP_LETTER, edit - DROP_LETTER + 1);
    return lowered(name, (char)('a' + (edit - LOWER_LETTER) / 2),
                   (char)('a' + (edit - LOWER_LETTER) % 2));
}

bool alters_name(pk_string name, size_t item, uint32_t edit) {
    const struct name edited = edit_name(name, item, (struct change){edit, item, item + 1});
    return !strings_equal((pk_string){edited.letters, edited.size}, name);
}

void write_edited_name(struct output *output, struct name name, const char *then) {
    output_bytes(output, name.letters, name.size);
    output_text(output, then);
}
