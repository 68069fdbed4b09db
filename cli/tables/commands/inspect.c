#include "call/options.h"
#include "tables/commands/reading_options.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "tables/keys.h"
#include "text/figures.h"

#include <stdio.h>

enum { MOST_NAMES = 20, MOST_KEYS = 5 };

/* The words of one figure. Any that are not in the file are kept in the table's arena. */
struct words {
    struct table *table;
    pk_string list[MOST_KEYS * MOST_KEY_COLUMNS];
    size_t count;
};

static void add_word(struct words *words, pk_string word) {
    words->list[words->count++] = word;
}

static void add_option(struct words *words, const char *name, pk_string value) {
    add_word(words, string_of(name));
    add_word(words, value);
}

static void add_number(struct words *words, const char *name, size_t number) {
    add_option(words, name, arena_number(&words->table->arena, number));
}

/* A mark that stands for itself is shown so, and white space by name. */
static pk_string delimiter_of(const struct layout *layout) {
    if (!is_text(layout))
        return string_of(name_of_delimiter(NO_DELIMITER)->option);
    const char *delimiter = &layout->dialect.delimiter;
    const char *name = name_of_delimiter(*delimiter)->option;
    return name && is_space(*delimiter) ? string_of(name) : (pk_string){delimiter, 1};
}

static pk_string quotes_of(const struct layout *layout) {
    if (!has_quotes(layout->dialect))
        return string_of("none");
    return string_of(layout->dialect.quotes == QUOTES_BACKSLASH ? "backslash" : "double");
}

static size_t count_title_lines(const struct table *table) {
    pk_string title = title_of(table);
    bool ends_a_line = title.size == 0 || has_line_end(table->layout.dialect, title);
    return input_line_of(table->input, end_of(title)) - ends_a_line;
}

/* By name if the file has that name, and otherwise by number. */
static void add_key_column(struct words *words, size_t part) {
    const struct layout *layout = &words->table->layout;
    struct column_choice choice = words->table->settings->columns[part];
    if (is_text(layout) && (choice.number > 0 || !layout->header)) {
        add_number(words, "--key", layout->columns[part] + 1);
        return;
    }
    char *word = arena_take(&words->table->arena, choice.name.size + sizeof "name:\"\"");
    const char *mark = has_byte(choice.name, ',') ? "\"" : "";
    bool needs_prefix =
        is_digit(*trimmed(choice.name).data) || starts_with(choice.name, string_of("name:"));
    if (word)
        sprintf(word, "%s%s%.*s%s", needs_prefix ? "name:" : "", mark, (int)choice.name.size,
                choice.name.data, mark);
    add_option(words, "--key", string_of(word ? word : ""));
}

static void add_options_of_text(struct words *words) {
    const struct layout *layout = &words->table->layout;
    bool has_row_names = layout->has_row_names || layout->header_shift;
    add_option(words, "--delimiter", delimiter_of(layout));
    add_option(words, "--quotes", quotes_of(layout));
    if (has_stray_cr(words->table))
        add_option(words, "--line-ends",
                   string_of(layout->dialect.line_ends == ENDS_LF ? "lf" : "any"));
    add_number(words, "--header-rows", layout->header_rows);
    if (has_row_names || layout->is_one_short)
        add_word(words, string_of(has_row_names ? "--row-names" : "--no-row-names"));
    add_option(words, "--empty-rows",
               string_of(layout->empty_rows == DROP_EMPTY_ROWS ? "drop" : "keep"));
}

/* Those that repeat the reading without a guess. */
static void write_options(struct figures *figures, struct table *table) {
    const struct file_settings *settings = table->settings;
    struct words words = {.table = table};
    add_option(&words, "--format", string_of(table->layout.format->name));
    for (size_t part = 0; part < min_size(settings->key_parts, table->layout.key_parts); part++)
        add_key_column(&words, part);
    if (settings->key_pattern)
        add_option(&words, "--key-pattern", string_of(settings->key_pattern));
    add_number(&words, "--skip", count_title_lines(table));
    add_number(&words, "--footer", count_filled_lines(table, footer_of(table).data));
    if (is_text(&table->layout))
        add_options_of_text(&words);
    figure_words(figures, "options", words.list, words.count, write_shell_word);
}

static void write_names(struct figures *figures, struct table *table) {
    const struct layout *layout = &table->layout;
    struct field fields[MOST_NAMES];
    pk_string names[MOST_NAMES];
    size_t count = layout->header
                       ? split_row(layout->dialect, layout->names, layout->end, fields, MOST_NAMES)
                       : 0;
    for (size_t i = 0; i < count; i++)
        names[i] = trimmed(field_text(fields[i], &table->arena));
    figure_words(figures, "names", names, count, write_quotation);
}

/* Without a key, the first line of each item stands for it. */
static void write_first_keys(struct figures *figures, struct table *table) {
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    struct words words = {.table = table};
    for (size_t item = 0; !is_array(table) && item < min_size(table->count, MOST_KEYS); item++) {
        struct item_fields key = fields_of(table, item, &table->arena);
        if (key.key_parts == 0)
            add_word(&words, line_at(table, row_at(table, item).data));
        for (size_t part = 0; part < key.key_parts; part++)
            add_word(&words, key_of_field(&maker, key.fields[part]));
    }
    key_maker_end(&maker);
    figure_words(figures, "first_keys", words.list, words.count, write_quotation);
}

static bool inspect(const struct call *call, struct table *table) {
    if (!read_alone(call->context, table))
        return report_fault(table);
    report_doubts(table);

    const struct layout *layout = &table->layout;
    struct figures figures = figures_begin(call->output, call_has(call, &option_json));
    figure_text(&figures, "format", string_of(layout->format->name));
    figure_text(&figures, "delimiter", delimiter_of(layout));
    figure_text(&figures, "quotes", quotes_of(layout));
    figure_count(&figures, "title_lines", count_title_lines(table));
    figure_count(&figures, "header_rows", layout->header_rows);
    figure_count(&figures, "columns", layout->width - 2 * (size_t)is_boxed(layout));
    figure_count(&figures, "items", table->count);
    figure_count(&figures, "footer_lines", count_filled_lines(table, footer_of(table).data));
    write_names(&figures, table);
    write_first_keys(&figures, table);
    write_options(&figures, table);
    figures_end(&figures);
    return !lacks_memory(table) || fail_no_memory();
}

static int run_inspect(const struct call *call) {
    struct table_files files = {0};
    struct file_settings *settings = &files.settings[DATA];
    if (!read_file_settings(call, BOTH_SIDES, FOR_MOVING, settings))
        return EXIT_WRONG_CALL;
    settings->is_alone = true;
    if (settings->key_parts > 0)
        settings->purpose = FOR_POSITIONS;

    bool ok = open_table(&files, DATA, call_text(call, &operand_file)) &&
              inspect(call, &files.tables[DATA]);
    return exit_status(close_tables(&files) && ok);
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_json),
};

const struct command command_inspect = {
    .name = "inspect",
    .summary = "Show how a file is read, and which options read it that way",
    .description = "Shows how FILE is read: its delimiter, title, header and footer, and its first "
                   "keys. The options on the last line give the same reading without any guess.\n"
                   "Without --key, a file that splits evenly is read as a table.",
    .example = "$ printf 'Trees\\nid;height\\noak;20\\nelm;25\\n' > trees.csv\n"
               "$ permkit inspect trees.csv -k id | head -n 7\n"
               "format: text\ndelimiter: ;\nquotes: double\ntitle_lines: 1\nheader_rows: 1\n"
               "columns: 2\nitems: 2\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&own_options, &reading_options),
    .run = run_inspect,
};
