/* Lists and tables. An input is options, REF and DATA, with "%%\n" between them. Each option is a
 * letter from the table below. */
#include "driver.h"
#include "properties.h"

#include "io/lines.h"
#include "support/bits.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>

/* The commands that take an option, and what it lets `reorder` do to DATA. */
enum {
    MATCH = 1 << 0,
    REORDER = 1 << 1,
    COMPARE = 1 << 2,
    APPLY = 1 << 3,
    KEYED = MATCH | REORDER | COMPARE,
    MAY_DROP = 1 << 4,
    MAY_REPEAT = 1 << 5,
    MAY_INVENT = 1 << 6,
    MOVES_COLUMNS = 1 << 7,
    IS_LENIENT = 1 << 8, /* `match` and `reorder` may differ, or pair keys other than one to one */
};

static const struct option {
    char letter;
    uint32_t traits;
    const char *words;
} options[] = {
    {'k', KEYED, "-k id"},
    {'n', KEYED, "-k name"},
    {'1', KEYED, "-k 1"},
    {'2', KEYED, "-k 2"},
    {'3', KEYED, "--data-key 3"},
    {'4', KEYED, "--ref-key id"},
    {'h', KEYED | APPLY, "--header"},
    {'H', KEYED | APPLY, "--no-header"},
    {'j', KEYED, "--ref-header"},
    {'J', KEYED, "--ref-no-header"},
    {'t', KEYED | APPLY, "--skip 1"},
    {'T', KEYED, "--data-skip 2"},
    {',', KEYED | APPLY, "-d comma"},
    {'>', KEYED | APPLY, "-d tab"},
    {'_', KEYED | APPLY, "-d space"},
    {'0', KEYED, "--ref-delimiter none"},
    {'.', KEYED | APPLY, "-d single-space"},
    {'b', KEYED | APPLY, "--quotes backslash"},
    {'q', KEYED | APPLY, "--quotes none"},
    {'e', KEYED | APPLY, "--empty-rows keep"},
    {'E', KEYED | APPLY, "--footer 1"},
    {'w', KEYED | APPLY, "--row-names"},
    {'W', KEYED | APPLY, "--no-row-names"},
    {'R', KEYED, "--data-header-rows 2"},
    {'g', KEYED, "--key-pattern ^(.)"},
    {'M', KEYED, "--keep 0"},
    {'Y', REORDER | APPLY | IS_LENIENT | MOVES_COLUMNS, "--symmetric"},
    {'D', APPLY | MOVES_COLUMNS, "--columns"},
    {'c', KEYED | MOVES_COLUMNS, "--columns"},
    {'C', KEYED, "--ref-columns"},
    {'K', KEYED, "--keep 2"},
    {'L', KEYED, "--keep length"},
    {'x', KEYED, "--exact"},
    {'i', KEYED, "-i"},
    {'z', KEYED, "--ignore-leading-zeros"},
    {'p', KEYED, "--strip-prefix chr"},
    {'s', KEYED, "--strip-suffix .bam --strip-suffix _1"},
    {'P', KEYED, "--duplicates pair"},
    {'F', MATCH | REORDER | IS_LENIENT | MAY_DROP | MAY_REPEAT, "--duplicates first"},
    {'Z', MATCH | REORDER | IS_LENIENT | MAY_DROP | MAY_REPEAT, "--duplicates last"},
    {'A', REORDER | IS_LENIENT | MAY_REPEAT, "--duplicates all"},
    {'f', MATCH | REORDER | IS_LENIENT | MAY_INVENT, "--missing fill"},
    {'S', REORDER | IS_LENIENT, "--missing skip"},
    {'d', MATCH | REORDER | IS_LENIENT | MAY_DROP, "--extra drop"},
    {'a', REORDER | IS_LENIENT, "--extra append"},
    {'m', COMPARE, "--moves"},
    {'o', COMPARE, "--json"},
    {'r', COMPARE, "--ranks"},
    {'v', COMPARE, "--score 2"},
    {'V', COMPARE, "--data-score rank --top 2"},
    {'G', COMPARE, "--group 3"},
    {'l', KEYED | APPLY, "--line-ends lf"},
    {'u', APPLY, "--undo"},
    {'y', APPLY, "--from lehmer"},
};

struct files {
    pk_string letters, ref, data;
};

static bool has_trait(const struct files *files, uint32_t traits) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (has_byte(files->letters, options[i].letter) && (options[i].traits & traits))
            return true;
    return false;
}

static struct outcome run_command(const struct files *files, const char *name, uint32_t command) {
    char words[COUNT_OF(options) * sizeof "--ignore-leading-zeros"] = "";
    for (size_t i = 0, length = 0; i < COUNT_OF(options); i++)
        if (has_byte(files->letters, options[i].letter) && (options[i].traits & command))
            length +=
                (size_t)snprintf(words + length, sizeof words - length, " %s", options[i].words);
    return run(files->ref, files->data, "%s A B%s", name, words);
}

static bool has_line(pk_string text, pk_string line) {
    for (const char *at = text.data; at < end_of(text); at++) {
        pk_string candidate = first_line(between(at, end_of(text)));
        if (strings_equal(candidate, line))
            return true;
        at = end_of(candidate) - (end_of(candidate) == end_of(text));
    }
    return false;
}

static void require_lines_from(pk_string result, pk_string data) {
    while (result.size > 0) {
        pk_string line = first_line(result);
        require(line.size == 0 || has_line(data, line));
        result = between(end_of(line) + (line.size < result.size), end_of(result));
    }
}

/* Blank rows may go, but no row with a digit or a letter is blank. */
static void require_same_content(pk_string result, pk_string data, bool may_drop, bool may_add) {
    int64_t gains[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < result.size; i++)
        gains[(uint8_t)result.data[i]]++;
    for (size_t i = 0; i < data.size; i++)
        gains[(uint8_t)data.data[i]]--;
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        require(!isalnum(byte) || gains[byte] == 0 || (gains[byte] < 0 ? may_drop : may_add));
}

static struct outcome try_reorder(const struct files *files) {
    struct outcome reordered = run_command(files, "reorder", REORDER);
    if (reordered.status != EXIT_DONE || !is_plain(files->data))
        return reordered;
    require_same_content(reordered.output, files->data, has_trait(files, MAY_DROP),
                         has_trait(files, MAY_REPEAT | MAY_INVENT));
    if (!has_trait(files, MAY_INVENT | MOVES_COLUMNS))
        require_lines_from(reordered.output, files->data);
    return reordered;
}

static void try_apply(struct files files, pk_string perm) {
    files.ref = perm;
    struct outcome applied = run_command(&files, "apply", APPLY);
    if (applied.status != EXIT_DONE || !is_plain(files.data))
        return;
    require_same_content(applied.output, files.data, false, false);
    if (!has_trait(&files, MOVES_COLUMNS))
        require_lines_from(applied.output, files.data);
}

/* A shuffle has every row, whatever top it has guessed. */
static void try_alone(const struct files *files) {
    const char *ends = has_byte(files->letters, 'l') ? "lf" : "any";
    struct outcome shuffled = run_on(files->data, "shuffle A --seed 1%s",
                                     has_byte(files->letters, 'h') ? " --header" : "");
    if (shuffled.status == EXIT_DONE && is_plain(files->data)) {
        require_same_content(shuffled.output, files->data, false, false);
        require_lines_from(shuffled.output, files->data);
    }
    run_on(files->data, "argsort A -k 2 --line-ends %s", ends);
    run_on(files->data, "correlate A --line-ends %s", ends);
}

static bool is_identity(pk_string positions) {
    uint64_t expected = 1;
    for (pk_string digits; (digits = take_digits(&positions)).size > 0;)
        if (value_of(digits) != expected++)
            return false;
    return true;
}

/* Under the strict rules, the three commands must agree on whether the keys pair off. */
static void require_agreement(const struct files *files, struct outcome matched,
                              struct outcome reordered) {
    enum { EXIT_OTHER_ORDER = 3 };
    int verdict = run_command(files, "compare --check", MATCH).status;
    require(matched.status == reordered.status);
    if (matched.status == EXIT_DONE) {
        require(is_permutation(matched.output, 1));
        require(verdict == (is_identity(matched.output) ? EXIT_DONE : EXIT_OTHER_ORDER));
    } else {
        require(verdict != EXIT_DONE && verdict != EXIT_OTHER_ORDER);
    }
}

void try_input(pk_string bytes) {
    struct files files = {.letters = take_part(&bytes)};
    files.ref = take_part(&bytes);
    files.data = bytes;
    struct outcome matched = run_command(&files, "match", MATCH);
    struct outcome reordered = try_reorder(&files);
    if (!has_trait(&files, IS_LENIENT))
        require_agreement(&files, matched, reordered);
    run_command(&files, "compare", COMPARE);
    run_on(files.data, "inspect A %s", has_byte(files.letters, 'k') ? "-k id" : "--json");
    try_alone(&files);
    try_apply(files, matched.status == EXIT_DONE ? matched.output : files.ref);
}
