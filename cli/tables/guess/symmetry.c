#include "tables/guess/symmetry.h"

#include "tables/join.h"
#include "tables/keys.h"

static bool fail_not_square(struct table *table) {
    set_fault(table, NULL, "the matrix is not square: it has %s and %s%s",
              counted(table->row_count, "row").text, counted(table->count, "column").text,
              table->layout.header ? " beside their names" : "");
    if (!table->layout.header)
        advise(table, "If it has names above and beside it, give --header.");
    return false;
}

static bool fail_other_name(struct table *table, size_t item, struct field name, pk_string key) {
    set_fault(table, name.raw.data, "row %zu of the matrix is named %s, but its column is named %s",
              item + 1, quote(name.content).text,
              quote(table->names[table->first_item + item].content).text);
    if (has_key(table, key))
        advise(table, "Its rows and columns are in different orders. First move only its rows, or "
                      "only its columns.");
    return false;
}

bool check_symmetry(struct table *table) {
    const struct layout *layout = &table->layout;
    if (table->row_count != table->count)
        return fail_not_square(table);
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    bool ok = true;
    for (size_t item = 0; layout->header && item < table->count && ok; item++) {
        struct field name = field_in(layout->dialect, row_at(table, item), is_boxed(layout));
        pk_string key = key_of_field(&maker, name);
        ok = strings_equal(key, key_at(table, item)) || fail_other_name(table, item, name, key);
    }
    key_maker_end(&maker);
    return ok;
}
