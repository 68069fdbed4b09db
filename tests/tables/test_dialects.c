/* A property: on a table as some program saves it, each command gives the true result, a warning or
 * an error, and on a clean table the true result alone. The arguments are the number of tables,
 * and that of the first. */
#include "common/full/saved_table.h"
#include "common/harness.h"

#include "call/parse.h"
#include "io/report.h"
#include "support/bits.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

extern const struct command command_match, command_reorder, command_apply, command_compare,
    command_inspect, command_shuffle, command_argsort, command_correlate;

enum { LONGEST_TEXT = 8192, MOST_WORDS = 32 };

static uint64_t table_count = 3000, first_table;

enum file { FIRST, SECOND, RESULT, FILES };

static struct {
    int descriptor;
    char path[32];
} files[FILES];

static void put_file(enum file file, const char *text) {
    assert_int_equal(ftruncate(files[file].descriptor, 0), 0);
    assert_int_equal(pwrite(files[file].descriptor, text, strlen(text), 0), strlen(text));
    lseek(files[file].descriptor, 0, SEEK_SET);
}

struct outcome {
    bool has_failed, has_warned;
    char output[LONGEST_TEXT];
    struct phrase messages;
};

static void hear(void *user, const char *message) {
    struct outcome *outcome = user;
    outcome->has_warned |= strstr(message, "warning: ") != NULL;
    phrase_add(&outcome->messages, "%s\n", message);
}

/* `words` end in NULL. */
static struct outcome run(const struct command *command, const char *const *words) {
    char *argv[MOST_WORDS] = {(char *)"permkit", (char *)command->name};
    int argc = 2;
    while (*words)
        argv[argc++] = (char *)*words++;
    static struct output output;
    struct outcome outcome = {0};
    struct call call = {.command = command, .context = pk_context_new(), .output = &output};
    put_file(RESULT, "");
    report_redirect(hear, &outcome);
    assert_int_equal(parse_call(&call, argc, argv, 1), EXIT_DONE);
    assert_true(output_open(&output, files[RESULT].path));
    outcome.has_failed = command->run(&call) != EXIT_DONE;
    assert_true(output_commit(&output));
    assert_true(pread(files[RESULT].descriptor, outcome.output, LONGEST_TEXT - 1, 0) >= 0);
    pk_context_free(call.context);
    free(call.arguments);
    return outcome;
}

#define RUN(command, ...) run(&(command), (const char *const[]){__VA_ARGS__, NULL})
#define BOTH_FILES files[FIRST].path, files[SECOND].path

struct trial {
    uint64_t seed;
    struct saved_table table;
    uint32_t order[MOST_ROWS]; /* that is asked for */
    char *text;
};

static uint64_t true_results, warnings, errors;

/* Unless it `is_whole`, the truth need only start the output. */
static void judge(const struct trial *trial, const char *name, struct outcome outcome,
                  const char *truth, bool is_whole) {
    bool is_true = !outcome.has_failed &&
                   strncmp(outcome.output, truth, is_whole ? LONGEST_TEXT : strlen(truth)) == 0;
    bool has_spoken = outcome.has_failed || outcome.has_warned;
    *(outcome.has_failed ? &errors : outcome.has_warned ? &warnings : &true_results) += 1;
    if (trial->table.is_clean ? is_true && !has_spoken : is_true || has_spoken)
        return;
    printf("table %" PRIu64 ", %s:\n%s\ngave:\n%s%s\nand not:\n%s\n", trial->seed,
           trial->table.is_clean ? "clean" : "awkward", trial->text, outcome.messages.text,
           outcome.output, truth);
    fail_msg("%s is wrong", name);
}

static void put_keys(const struct trial *trial, size_t count) {
    struct phrase list = {""};
    for (size_t i = 0; i < count; i++)
        phrase_add(&list, "%s\n", trial->table.cells[trial->order[i]][trial->table.key_column]);
    put_file(FIRST, list.text);
}

/* As pandas and R count rows. */
static struct phrase positions_of(const struct trial *trial, size_t count, size_t empty_row) {
    struct phrase positions = {""};
    for (size_t i = 0; i < count; i++)
        phrase_add(&positions, "%u\n", trial->order[i] + 1 + (trial->order[i] >= empty_row));
    return positions;
}

/* Lenient policies, since strict ones would turn most wrong readings into errors. */
static void try_keys(const struct trial *trial) {
    size_t count = trial->table.rows - trial->seed % 2;
    put_keys(trial, count);
    judge(trial, "match",
          RUN(command_match, BOTH_FILES, "-k", "id", "--extra", "drop", "--missing", "fill"),
          positions_of(trial, count, trial->table.empty_row).text, true);
    char *truth = save_table(&trial->table, trial->order, count, true);
    judge(trial, "reorder",
          RUN(command_reorder, BOTH_FILES, "-k", "id", "--extra", "drop", "--missing", "skip"),
          truth, true);
    free(truth);
}

static void try_apply(const struct trial *trial) {
    char skip[24];
    snprintf(skip, sizeof skip, "%zu", count_title_lines(&trial->table));
    put_file(FIRST, positions_of(trial, trial->table.rows, SIZE_MAX).text);
    char *truth = save_table(&trial->table, trial->order, trial->table.rows,
                             trial->table.empty_row == SIZE_MAX);
    judge(trial, "apply", RUN(command_apply, BOTH_FILES, "--header", "--skip", skip), truth, true);
    free(truth);
}

static void try_compare(const struct trial *trial) {
    size_t rows = trial->table.rows;
    size_t inversions = 0;
    for (size_t i = 0; i < rows; i++)
        for (size_t j = i + 1; j < rows; j++)
            inversions += trial->order[i] > trial->order[j];
    struct phrase truth = {""};
    phrase_add(&truth, "shared: %zu\nonly_in_ref: 0\nonly_in_data: 0\nkendall_distance: %zu\n",
               rows, inversions);
    char *other = save_table(&trial->table, trial->order, rows, true);
    put_file(FIRST, other);
    judge(trial, "compare", RUN(command_compare, BOTH_FILES, "-k", "id"), truth.text, false);
    free(other);
}

/* No option of these tables has a space in it, so the shell's quotes can simply be dropped. */
static void try_inspect(const struct trial *trial, const char *key_option) {
    struct outcome first = RUN(command_inspect, files[SECOND].path, key_option);
    if (first.has_failed)
        return;
    struct outcome copy = first;
    const char *words[MOST_WORDS] = {files[SECOND].path};
    char *rest = strstr(copy.output, "\noptions: ") + strlen("\noptions: ");
    for (size_t i = 1; (words[i] = strtok_r(rest, " '\n", &rest)); i++)
        continue;
    struct trial clean = *trial;
    clean.table.is_clean = true;
    judge(&clean, "inspect", run(&command_inspect, words), first.output, true);
    true_results--;
}

/* ---- Commands with one file ---- */

static const uint32_t as_saved[MOST_ROWS] = {0, 1, 2, 3, 4, 5, 6, 7};

/* The first column that has only numbers; the width if none has. */
static size_t number_column_of(const struct saved_table *table) {
    size_t column = 0;
    while (column < table->width && !table->has_numbers[column])
        column++;
    return column;
}

/* Words that only spaces split are a list, in which a header cannot be known. Nor can a title that
 * spaces split into the words and numbers of a row. */
static void try_shuffle(struct trial trial) {
    const struct saved_table *table = &trial.table;
    const bool has_numbers = number_column_of(table) < table->width;
    if (table->delimiter == ' ' && (!has_numbers || (table->title && strstr(table->title, "2024"))))
        return;
    assert_int_equal(pk_random(NULL, table->rows, trial.seed, trial.order), PK_OK);
    char *truth = save_table(table, trial.order, table->rows, table->empty_row == SIZE_MAX);
    struct phrase seed = {""};
    phrase_add(&seed, "%" PRIu64, trial.seed);
    trial.table.is_clean &= has_numbers;
    judge(&trial, "shuffle", RUN(command_shuffle, files[SECOND].path, "--seed", seed.text), truth,
          true);
    free(truth);
}

static void try_argsort(struct trial trial, size_t column) {
    const struct saved_table *table = &trial.table;
    for (uint32_t row = 0; row < table->rows; row++) {
        size_t place = row;
        for (; place > 0 && strtod(table->cells[trial.order[place - 1]][column], NULL) >
                                strtod(table->cells[row][column], NULL);
             place--)
            trial.order[place] = trial.order[place - 1];
        trial.order[place] = row;
    }
    struct phrase key = {""};
    phrase_add(&key, "%zu", number_of_column(table, column));
    judge(&trial, "argsort", RUN(command_argsort, files[SECOND].path, "-k", key.text),
          positions_of(&trial, table->rows, table->empty_row).text, true);
}

static void try_correlate(const struct trial *trial) {
    struct saved_table plain = plain_copy_of(&trial->table);
    char *text = save_table(&plain, as_saved, plain.rows, true);
    put_file(FIRST, text);
    free(text);
    struct outcome truth = RUN(command_correlate, files[FIRST].path, "--header", "-d,");
    if (!truth.has_failed)
        judge(trial, "correlate", RUN(command_correlate, files[SECOND].path), truth.output, true);
}

static void try_alone(uint64_t *seed, struct trial trial) {
    struct saved_table *table = &trial.table;
    add_hazards(seed, table);
    trial.text = save_table(table, as_saved, table->rows, false);
    put_file(SECOND, trial.text);
    try_inspect(&trial, NULL);
    if (!table->is_misleading)
        try_shuffle(trial);
    if (!table->is_misleading && number_column_of(table) < table->width) {
        try_argsort(trial, number_column_of(table));
        try_correlate(&trial);
    }
    free(trial.text);
}

static void saved_tables_are_never_quietly_misread(void **state) {
    (void)state;
    for (enum file file = FIRST; file < FILES; file++) {
        files[file].descriptor = memfd_create("table", 0);
        snprintf(files[file].path, sizeof files[file].path, "/dev/fd/%d", files[file].descriptor);
    }
    for (uint64_t number = first_table; number < first_table + table_count; number++) {
        uint64_t seed = number;
        struct trial trial = {.seed = number, .table = draw_table(&seed)};
        fill_shuffled(&seed, trial.order, trial.table.rows);
        trial.text = save_table(&trial.table, as_saved, trial.table.rows, false);
        put_file(SECOND, trial.text);
        try_keys(&trial);
        try_apply(&trial);
        try_compare(&trial);
        try_inspect(&trial, number % 2 ? "-kid" : NULL);
        free(trial.text);
        try_alone(&seed, trial);
    }
    printf("%" PRIu64 " true results, %" PRIu64 " warnings, %" PRIu64 " errors\n", true_results,
           warnings, errors);
    assert_true(true_results > warnings + errors);
}

int main(int argc, char **argv) {
    if (argc > 1)
        table_count = strtoull(argv[1], NULL, 10);
    if (argc > 2)
        first_table = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(saved_tables_are_never_quietly_misread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
