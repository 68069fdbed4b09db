#include "tables/missing.h"

#include <ctype.h>

bool is_marked(const struct missing_marks *marks, pk_string cell) {
    for (size_t i = 0; marks && i < marks->count; i++)
        if (strings_equal(bare_cell(cell), marks->texts[i]))
            return true;
    return false;
}

bool starts_with_mark(const struct missing_marks *marks, pk_string lines) {
    for (size_t i = 0; marks && i < marks->count; i++) {
        const pk_string mark = marks->texts[i];
        if (mark.size > 0 && starts_with(lines, mark) &&
            (lines.size == mark.size || !isalnum((uint8_t)lines.data[mark.size])))
            return true;
    }
    return false;
}
