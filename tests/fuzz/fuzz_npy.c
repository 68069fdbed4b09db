/* NumPy files. An input is the file, read as a permutation from 0 and as a code, and row by row. */
#include "driver.h"
#include "properties.h"

static void try_form(pk_string bytes, const char *form) {
    struct outcome read = run_on(bytes, "convert A --base 0 --from %s", form);
    if (read.status != EXIT_DONE)
        return;
    require(is_permutation(read.output, 0));
    pk_string saved = result_of(run_on(bytes, "convert A --base 0 --from %s -o saved.npy", form));
    require(starts_with(saved, string_of("\x93NUMPY")));
    require(strings_equal(result_of(run_on(saved, "convert A --base 0")), read.output));
}

/* With a size, since rows of no numbers take no room, and a header can fairly ask for billions. */
static void try_rows(pk_string bytes) {
    struct outcome saved = run_on(bytes, "convert A --base 0 --each --size 3 -o saved.npy");
    if (saved.status == EXIT_DONE)
        require(strings_equal(result_of(run_on(saved.output, "convert A --base 0 --each")),
                              result_of(run_on(bytes, "convert A --base 0 --each"))));
}

void try_input(pk_string bytes) {
    try_form(bytes, "one-line");
    try_form(bytes, "lehmer");
    try_rows(bytes);
}
