#include "tables/explain/summary.h"

#include "tables/formats/format.h"
#include "tables/guess/margins.h"
#include "tables/keys.h"
#include "text/escape.h"

#include <ctype.h>
#include <stdio.h>

enum { MOST_NAMES = 20, MOST_KEYS = 5 };

struct summary {
    struct output *output;
    struct table *table;
    bool is_json;
    size_t words; /* in the list that is being written */
    char delimiter[2];
    size_t title_lines, footer_lines;
};

static void begin_list(struct summary *summary, const char *name) {
    output_format(summary->output, summary->is_json ? ", \"%s\": [" : "%s:", name);
    summary->words = 0;
}

static void end_list(const struct summary *summary) {
    output_text(summary->output, summary->is_json ? "]" : "\n");
}

static void separate(struct summary *summary) {
    output_text(summary->output, !summary->is_json ? " " : summary->words++ > 0 ? ", " : "");
}

static void add_text(struct summary *summary, pk_string text) {
    separate(summary);
    if (summary->is_json)
        write_json_string(summary->output, text);
    else
        output_text(summary->output, quote(text).text);
}

static void add_field(struct summary *summary, struct field field) {
    add_text(summary, trimmed(field_text(field, &summary->table->arena)));
}

static void write_for_shell(struct output *output, const char *word) {
    bool is_plain = true;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((uint8_t)*at) || strchr("-_.,:/", *at);
    output_text(output, is_plain ? "" : "'");
    for (; *word; word++)
        output_format(output, *word == '\'' ? "'\\%c'" : "%c", *word);
    output_text(output, is_plain ? "" : "'");
}

static void add_word(struct summary *summary, const char *word) {
    separate(summary);
    if (summary->is_json)
        write_json_string(summary->output, string_of(word));
    else
        write_for_shell(summary->output, word);
}

static void add_option(struct summary *summary, const char *name, const char *value) {
    add_word(summary, name);
    add_word(summary, value);
}

static void add_number(struct summary *summary, const char *name, size_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", number);
    add_option(summary, name, digits);
}

/* A mark that stands for itself is shown so, and white space by name. */
static const char *delimiter_of(const struct summary *summary) {
    return is_space(*summary->delimiter) && name_of_delimiter(*summary->delimiter)->option
               ? name_of_delimiter(*summary->delimiter)->option
               : summary->delimiter;
}

static const char *quotes_of(const struct layout *layout) {
    enum quotes quotes = layout->dialect.quotes;
    return !has_quotes(layout->dialect) ? "none"
           : quotes == QUOTES_BACKSLASH ? "backslash"
                                        : "double";
}

/* By name if the file has that name, and otherwise by number. */
static void add_key_column(struct summary *summary, size_t part) {
    const struct layout *layout = &summary->table->layout;
    struct column_choice choice = summary->table->settings->columns[part];
    if (is_text(layout) && (choice.number > 0 || !layout->header)) {
        add_number(summary, "--key", layout->columns[part] + 1);
        return;
    }
    char *word = arena_take(&summary->table->arena, choice.name.size + sizeof "name:\"\"");
    const char *mark = memchr(choice.name.data, ',', choice.name.size) ? "\"" : "";
    bool needs_prefix =
        is_digit(*trimmed(choice.name).data) || starts_with(choice.name, string_of("name:"));
    if (word)
        sprintf(word, "%s%s%.*s%s", needs_prefix ? "name:" : "", mark, (int)choice.name.size,
                choice.name.data, mark);
    add_option(summary, "--key", word ? word : "");
}

static void add_options_of_text(struct summary *summary) {
    const struct layout *layout = &summary->table->layout;
    bool has_row_names = layout->has_row_names || layout->header_shift;
    add_option(summary, "--delimiter", delimiter_of(summary));
    add_option(summary, "--quotes", quotes_of(layout));
    add_number(summary, "--header-rows", layout->header_rows);
    if (has_row_names || layout->is_one_short)
        add_word(summary, has_row_names ? "--row-names" : "--no-row-names");
    add_option(summary, "--empty-rows", layout->empty_rows == DROP_EMPTY_ROWS ? "drop" : "keep");
}

static void write_options(struct summary *summary) {
    const struct file_settings *settings = summary->table->settings;
    const struct layout *layout = &summary->table->layout;
    begin_list(summary, "options");
    add_option(summary, "--format", layout->format->name);
    for (size_t part = 0; part < min_size(settings->key_parts, layout->key_parts); part++)
        add_key_column(summary, part);
    if (settings->key_pattern)
        add_option(summary, "--key-pattern", settings->key_pattern);
    add_number(summary, "--skip", summary->title_lines);
    add_number(summary, "--footer", summary->footer_lines);
    if (is_text(layout))
        add_options_of_text(summary);
    end_list(summary);
}

static void write_names(struct summary *summary) {
    const struct layout *layout = &summary->table->layout;
    struct field names[MOST_NAMES];
    size_t count = layout->header
                       ? split_row(layout->dialect, layout->names, layout->end, names, MOST_NAMES)
                       : 0;
    begin_list(summary, "names");
    for (size_t i = 0; i < count; i++)
        add_field(summary, names[i]);
    end_list(summary);
}

/* Without a key, the first line of each item stands for it. */
static void write_first_keys(struct summary *summary) {
    struct table *table = summary->table;
    struct key_maker maker = key_maker_for(table->settings, &table->arena);
    begin_list(summary, "first_keys");
    for (size_t item = 0;
         table->layout.format->get_fields && item < min_size(table->count, MOST_KEYS); item++) {
        struct item_fields key = fields_of(table, item, &table->arena);
        if (key.key_parts == 0)
            add_text(summary, first_line(row_at(table, item)));
        for (size_t part = 0; part < key.key_parts; part++)
            add_text(summary, key_of_field(&maker, key.fields[part]));
    }
    key_maker_end(&maker);
    end_list(summary);
}

static void write_word(const struct summary *summary, const char *name, const char *word) {
    if (!summary->is_json) {
        output_format(summary->output, "%s: %s\n", name, word);
        return;
    }
    output_format(summary->output, "%s\"%s\": ", strcmp(name, "format") == 0 ? "{" : ", ", name);
    write_json_string(summary->output, string_of(word));
}

static void write_count(const struct summary *summary, const char *name, size_t count) {
    output_format(summary->output, summary->is_json ? ", \"%s\": %zu" : "%s: %zu\n", name, count);
}

bool write_summary(struct output *output, struct table *table, bool is_json) {
    const struct layout *layout = &table->layout;
    pk_string title = title_of(table);
    struct summary summary = {
        output,
        table,
        is_json,
        .delimiter = {(char)(is_text(layout) ? layout->dialect.delimiter : NO_DELIMITER)},
        .title_lines = input_line_of(table->input, end_of(title)) -
                       (title.size == 0 || is_line_end(end_of(title)[-1])),
        .footer_lines = count_filled_lines(footer_of(table)),
    };
    write_word(&summary, "format", layout->format->name);
    write_word(&summary, "delimiter", delimiter_of(&summary));
    write_word(&summary, "quotes", quotes_of(layout));
    write_count(&summary, "title_lines", summary.title_lines);
    write_count(&summary, "header_rows", layout->header_rows);
    write_count(&summary, "columns", layout->width - 2 * (size_t)is_boxed(layout));
    write_count(&summary, "items", table->count);
    write_count(&summary, "footer_lines", summary.footer_lines);
    write_names(&summary);
    write_first_keys(&summary);
    write_options(&summary);
    output_text(output, is_json ? "}\n" : "");
    return !lacks_memory(table) || fail_no_memory();
}
