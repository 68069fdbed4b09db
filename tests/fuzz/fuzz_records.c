/* FASTA, FASTQ, JSON Lines and arrays. An input is one file, which is tried in every format. */
#include "driver.h"
#include "properties.h"

#include "support/bits.h"

#include <limits.h>

/* Only white space may come or go: a last line end is added, and blank lines are left out. */
static void require_same_bytes(pk_string result, pk_string data) {
    int64_t gains[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < result.size; i++)
        gains[(uint8_t)result.data[i]]++;
    for (size_t i = 0; i < data.size; i++)
        gains[(uint8_t)data.data[i]]--;
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        require(gains[byte] == 0 || is_space((char)byte));
}

/* What is written must read back as the same records. */
static void try_format(pk_string data, const char *options) {
    struct outcome shuffled = run_on(data, "shuffle A --seed 1 %s", options);
    if (shuffled.status != EXIT_DONE || !is_plain(data) || !is_plain(shuffled.output))
        return;
    require_same_bytes(shuffled.output, data);
    pk_string restored =
        result_of(run_on(shuffled.output, "shuffle A --seed 1 --undo %s", options));
    struct outcome matched = run(data, data, "match A B %s --duplicates pair", options);
    if (matched.status == EXIT_DONE)
        require(
            strings_equal(result_of(run(data, restored, "match A B %s --duplicates pair", options)),
                          matched.output));
}

/* Swapping two rows twice changes nothing. */
static void try_array(pk_string data, const char *options) {
    struct outcome once = run((pk_string){"2 1", 3}, data, "apply A B --format npy %s", options);
    if (once.status == EXIT_DONE && starts_with(data, string_of("\x93NUMPY")))
        require(strings_equal(
            result_of(run((pk_string){"2 1", 3}, once.output, "apply A B %s", options)), data));
}

void try_input(pk_string bytes) {
    static const char *const formats[] = {"--format fasta", "--format fastq", "--format jsonl"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        try_format(bytes, formats[i]);
    run(string_of("a\n\"b\n"), bytes,
        "reorder A B --data-format jsonl -k m.id --missing fill --extra append");
    run(bytes, bytes, "compare A B --format jsonl -k id,m.id --moves --key-pattern ^(.+)[.]");
    run(bytes, bytes, "compare A B --format jsonl -k id --score s --group m.id --decimal comma");
    run_on(bytes, "argsort A --format jsonl -k s");
    run_on(bytes, "inspect A --format jsonl -k id --json");
    try_array(bytes, "");
    try_array(bytes, "--columns");
    try_array(bytes, "--symmetric");
}
