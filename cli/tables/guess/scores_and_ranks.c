/* The guesses that only files of scores and ranks need. */
#include "npy/numbers.h"
#include "tables/cell.h"
#include "tables/guess/doubts.h"
#include "tables/guess/file_format.h"
#include "tables/guess/guess.h"
#include "tables/guess/looks.h"
#include "tables/guess/survey.h"
#include "text/decimal.h"
#include "text/number_list.h"

#include <ctype.h>

/* ---- Scores ---- */

static bool ends_word(char byte) {
    return is_space(byte) || byte == ';' || byte == '|';
}

/* As decimal marks, or under the other mark between thousands. */
static bool has_commas_only_in_numbers(pk_string text, char decimal_mark) {
    const char *end = end_of(text);
    for (const char *at = text.data; (at = memchr(at, ',', (size_t)(end - at)));) {
        const char *start = at;
        while (start > text.data && !ends_word(start[-1]))
            start--;
        while (at < end && !ends_word(*at))
            at++;
        struct cell_number number;
        parse_cell(between(start, at), decimal_mark, &number);
        if (number.kind == NUMBER_NONE)
            return false;
    }
    return true;
}

static bool could_be_numbers(pk_string text, enum decimal_mark mark) {
    return (mark != DECIMAL_MARK_POINT && has_commas_only_in_numbers(text, ',')) ||
           (mark != DECIMAL_MARK_COMMA && has_commas_only_in_numbers(text, '.'));
}

/* The delimiter that a table has if the commas at which it was split are inside numbers. 0 if they
 * cannot be, or if too few columns would be left. */
static char find_other_delimiter(const struct table *table, size_t least_columns) {
    const struct layout *layout = &table->layout;
    if (layout->dialect.delimiter != ',' || layout->is_delimiter_given || !layout->body ||
        !could_be_numbers(between(layout->body, layout->end), table->settings->decimal_mark))
        return 0;
    const char *first = first_row(layout).start;
    for (const char *other = USUAL_DELIMITERS; *other; other++) {
        struct dialect dialect = split_at(layout->dialect, *other);
        if (*other != ',' &&
            measure_row(dialect, first, layout->end).width >= max_size(least_columns, 2))
            return *other;
    }
    return least_columns <= 1 ? NO_DELIMITER : 0;
}

static bool is_header_split(const struct layout *layout) {
    return layout->header && measure_row(layout->dialect, layout->names, layout->end).width >=
                                 first_row(layout).width;
}

/* A header with a name for each field vouches for the commas, unless it may be a row of numbers. */
static bool are_commas_in_doubt(const struct table *table) {
    const enum decimal_mark mark = table->settings->decimal_mark;
    const struct layout *layout = &table->layout;
    if (layout->has_row_names)
        return false;
    return !is_header_split(layout) ||
           (mark == DECIMAL_MARK_COMMA && could_be_numbers(line_at(table, layout->names), mark));
}

/* `row` is the first. */
static void doubt_commas(struct table *table, const char *row, char other, bool are_in_numbers) {
    const char *prefix = table->settings->prefix;
    add_doubt(table, row, "commas are taken %s: %s",
              are_in_numbers ? "as parts of numbers, though they could separate columns"
                             : "to separate columns, though they could be parts of numbers",
              quote_line(table, row).text);
    if (!*prefix && table->settings->decimal_mark == DECIMAL_MARK_UNSTATED)
        advise(table, "Give --decimal comma if they are decimal marks.");
    advise(table,
           "Give --%sdelimiter , if they separate columns, or --%sdelimiter '%s' if they do not.",
           prefix, prefix, name_of_delimiter(other)->option);
}

void doubt_split_decimals(struct table *table) {
    char other = find_other_delimiter(table, table->layout.column_count);
    if (other && are_commas_in_doubt(table))
        doubt_commas(table, first_row(&table->layout).start, other, false);
}

/* A shared option may be meant for a text beside the array. */
static void doubt_ignored_lines(struct table *table, const char *option, uint64_t lines,
                                enum scope scope, bool is_beside_text) {
    if (lines == 0 || (scope == SHARED && is_beside_text))
        return;
    add_doubt(table, NULL, "--%s%s is ignored, since an array has no lines",
              scope == PER_FILE ? table->settings->prefix : "", option);
    advise(table, "Every row is read. To leave some out, slice the array before saving it.");
}

/* The reader of the header reports its own faults. */
static bool read_array_of_numbers(struct table *table, size_t most_axes, bool is_beside_text) {
    const struct file_settings *settings = table->settings;
    if (!read_npy_numbers(table->input, most_axes, &table->array))
        return false;
    doubt_ignored_lines(table, "skip", settings->skip, settings->skip_scope, is_beside_text);
    doubt_ignored_lines(table, "footer", settings->footer, settings->footer_scope, is_beside_text);
    table->layout = (struct layout){.format = &format_npy, .width = npy_columns(&table->array)};
    table->count = table->row_count = table->array.shape.lengths[0];
    return true;
}

/* Commas split JSON Lines evenly too, so they are told by their first line, whatever their name. */
static const struct format *format_of_records(const struct table *table) {
    const struct file_settings *settings = table->settings;
    if (settings->format)
        return settings->format->syntax ? settings->format : NULL;
    const pk_string line = trimmed(first_line(trimmed(table->input->text)));
    const bool is_object = starts_with(line, string_of("{")) && ends_with(line, string_of("}")) &&
                           *trimmed(between(line.data + 1, end_of(line))).data == '"';
    return is_object && !settings->dialect.delimiter ? &format_jsonl : NULL;
}

static bool refuse_records(struct table *table) {
    const struct format *format = format_of_records(table);
    if (!format)
        return true;
    set_fault(table, NULL, "expected a table or a .npy matrix, but this is %s",
              format == &format_jsonl ? "JSON Lines" : format->name);
    return format == &format_jsonl && advise(table, "Make a table of its members, as \"jq -r '[.a, "
                                                    ".b] | @csv'\" does, and give --no-header.");
}

/* Decimal commas split rows as evenly as a delimiter does. Only --decimal comma, or a header that
 * they do not split, shows what they are. */
bool read_number_table(pk_context *context, struct table *table, size_t least_columns) {
    if (is_npy(table->input->text))
        return read_array_of_numbers(table, 2, false);
    if (table->settings->purpose == FOR_CORRELATING && !refuse_records(table))
        return false;
    bool ok = read_alone(context, table);
    char other = find_other_delimiter(table, least_columns);
    if (!other || lacks_memory(table) || !are_commas_in_doubt(table))
        return ok;
    const char *row = first_row(&table->layout).start;
    const bool is_stated = table->settings->decimal_mark == DECIMAL_MARK_COMMA;
    const bool are_in_numbers = is_stated || table->layout.header;
    if (are_in_numbers) {
        struct file_settings settings = *table->settings;
        settings.dialect.delimiter = other;
        struct table trial = table_under(table, &settings);
        ok = read_alone(context, &trial);
        ok = table_end_trial(table, &trial, true) && ok;
    }
    if (!is_stated)
        doubt_commas(table, row, other, are_in_numbers);
    return ok;
}

static pk_string name_of_score(const struct table *table) {
    const size_t last = table->settings->column_count - 1;
    return is_text(&table->layout) ? name_of_column(&table->layout, table->layout.columns[last])
                                   : table->settings->columns[last].name;
}

/* "World Rank" and "rank_2020", but not "PageRank". */
bool has_rank_for_score(const struct table *table) {
    if (!has_score(table->settings) || table->settings->lowest_first != UNSAID)
        return false;
    const pk_string name = name_of_score(table);
    for (const char *word = name.data, *at = word; word < end_of(name); word = ++at) {
        while (at < end_of(name) && (isalpha((uint8_t)*at) || (uint8_t)*at >= 0x80))
            at++;
        if (is_among(between(word, at), WORDS("rank", "ranking", "place", "position")))
            return true;
    }
    return false;
}

void doubt_direction(struct table *table) {
    const char *prefix = table->settings->prefix;
    add_doubt(table, table->layout.names,
              "%s is named as a rank, but its highest number is put first",
              quote(name_of_score(table)).text);
    advise(table, "Give --%slowest-first if 1 is the top, or --%shighest-first if it is not.",
           prefix, prefix);
}

/* Names may be rising years, or count from 0 as pandas' do. Above fractions they may count from
 * anywhere, but 1, 2, 3 above whole numbers may be answers or ranks. */
static bool are_names_like_data(const struct layout *layout, const pk_string *names, size_t count) {
    const struct row_shape below = first_row(layout);
    const bool has_fractions = has_byte(between(below.start, below.line_end), '.');
    bool rises = true;
    uint64_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        if (kind_under_marks(layout->marks, names[i]) == WORD)
            return false;
        rises &= parse_decimal(names[i], &value) == DECIMAL_OK &&
                 (value >= FIRST_YEAR && value <= LAST_YEAR
                      ? value > last
                      : (i == 0 ? count > 1 && (value == 0 || has_fractions) : value == last + 1));
        last = value;
    }
    return !rises;
}

/* A column that was asked for by name makes the header certain, unless that name may be the label
 * of a row further down. A padded title has too few names. */
void doubt_assumed_header(struct table *table, const pk_string *names, size_t count,
                          bool are_picked) {
    const struct layout *layout = &table->layout;
    const bool is_named = has_named_column(table->settings);
    if (!layout->header || table->settings->header_scope ||
        (is_named && (!are_picked || layout->header == layout->start)))
        return;
    const struct phrase header = quote_line(table, layout->header);
    if (are_names_like_data(layout, names, count) &&
        !(are_picked &&
          has_names_made_of_digits(layout->dialect, between(layout->names, layout->end)))) {
        add_doubt(table, layout->header, "this holds numbers, but is taken as the header: %s",
                  header.text);
        advise(table, "Give --header if it is one, or --no-header if it is not.");
    } else if (!is_named &&
               (layout->named_width < layout->width ||
                2 * measure_row(layout->dialect, layout->names, layout->end).filled <= count)) {
        add_doubt(table, layout->header,
                  "this lacks names for some columns, but is taken as the header: %s", header.text);
        advise(table, "Give --header if it is one, or --skip N if it starts a title.");
    }
}

/* ---- Rank vectors ---- */

/* pandas heads a Series with 0. The other file may have that as a rank, which would make a shared
 * --header look like a mistake. */
static void trust_header_of_series(const struct input *input, struct file_settings *settings) {
    if (settings->header == SAID_YES && strings_equal(first_line(input->text), string_of("0")))
        settings->header_scope = PER_FILE;
}

static bool read_ranks_alone(const pk_context *context, struct table *table,
                             const struct table *other) {
    if (is_npy(table->input->text))
        return read_array_of_numbers(table, 1, !is_npy(other->input->text));
    if (!read_keyed(context, table))
        return false;
    find_doubts(table, NULL);
    return true;
}

bool read_rank_tables(pk_context *context, struct table_files *files) {
    for (enum side side = REF; side < SIDES; side++)
        trust_header_of_series(&files->inputs[side], &files->settings[side]);
    if (!is_npy(files->inputs[REF].text) && !is_npy(files->inputs[DATA].text))
        return read_pair(context, files->tables);
    return read_ranks_alone(context, &files->tables[REF], &files->tables[DATA]) &&
           read_ranks_alone(context, &files->tables[DATA], &files->tables[REF]);
}

pk_string find_list_of_ranks(const struct table *table) {
    if (!is_list(&table->layout) || table->count == 0)
        return (pk_string){0};
    pk_string text = trimmed(between(table->layout.body, table->layout.end));
    pk_string inside = without_brackets(text);
    if (inside.size < text.size && !has_byte(inside, *text.data))
        return entries_of(inside);
    return table->count == 1 ? entries_of(text) : (pk_string){0};
}

/* A first entry that is no rank from 1, such as a word or the 0 above a Series of pandas. */
bool may_have_header_above_ranks(const struct table *table) {
    if (is_array(table) || table->count < 2 || table->layout.header ||
        table->settings->header != UNSAID || find_list_of_ranks(table).data)
        return false;
    double first = plain_number_in(key_at(table, 0));
    return isnan(first) || first <= 0;
}

void doubt_zeros_above_ranks(struct table *ref) {
    add_doubt(
        ref, start_of_items(ref),
        "each file starts with 0, which is taken as a rank, though pandas writes such a header");
    advise(ref, "Give --header if it is one, or --no-header if it is not.");
}

/* ---- Numbers that were given as keys ---- */

/* Brackets may stand anywhere, as they do in cycles. */
static bool is_line_of_numbers(const struct table *table) {
    if (table->count != 1 || !is_list(&table->layout))
        return false;
    const pk_string line = key_at(table, 0);
    size_t numbers = 0;
    for (const char *word = line.data, *at = word; word < end_of(line); word = ++at) {
        while (at < end_of(line) && !is_one_of(*at, " \t,;()[]{}\""))
            at++;
        if (at > word && !(plain_number_in(between(word, at)) >= 0))
            return false;
        numbers += at > word;
    }
    return numbers > 1;
}

bool doubt_lines_of_numbers(struct table tables[SIDES]) {
    struct table *ref = &tables[REF];
    if (!is_line_of_numbers(ref) || !is_line_of_numbers(&tables[DATA]))
        return false;
    add_doubt(ref, NULL, "each file is one line of numbers, which is taken as a single key");
    if (starts_with(key_at(ref, 0), string_of("(")))
        advise(ref, "To compare two permutations, give --from cycles or --from one-line.");
    else
        advise(
            ref,
            "To compare two permutations, give --from one-line. For rank vectors, give --ranks.");
    return true;
}

/* The keys of lists that pair off without repeats are 1..n, or 0..n-1, if none is outside that. */
static bool are_keys_ranks(const struct join *join, uint32_t base) {
    const pk_match_result *result = &join->result;
    const struct table *ref = &join->tables[REF];
    if (result->missing + result->extra + result->ref_repeats > 0 || ref->count == 0)
        return false;
    for (size_t i = 0; i < ref->count; i++) {
        uint64_t number;
        if (parse_decimal(key_at(ref, i), &number) != DECIMAL_OK || number - base >= ref->count)
            return false;
    }
    return true;
}

bool may_be_rank_vectors(const struct join *join) {
    return !has_score(join->tables[REF].settings) && !has_score(join->tables[DATA].settings) &&
           (are_keys_ranks(join, 1) || are_keys_ranks(join, 0));
}
