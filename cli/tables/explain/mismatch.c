#include "tables/explain/mismatch.h"

#include "io/utf8.h"
#include "tables/explain/remarks.h"
#include "tables/explain/remedy.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

enum { MOST_KEYS_SHOWN = 5, LONGEST_TITLE_GUESSED = 10, KEYS_CHECKED_FOR_ENCODING = 10000 };

/* ---- Which keys are at fault ---- */

struct culprits {
    const struct table *table;
    const uint8_t *notes;
    uint8_t note;
    size_t count;
};

/* The columns of a matrix without a header are known by its rows. */
static bool has_keys_in_header(const struct table *table) {
    return has_column_items(table) && table->layout.header;
}

static const char *noun_of(const struct table *table) {
    return has_column_items(table) && !table->layout.header ? "row" : table->layout.format->noun;
}

static const char *place_of(const struct table *table, size_t item) {
    return has_keys_in_header(table) ? table->layout.header : row_at(table, item).data;
}

static size_t column_number(const struct table *table, size_t item) {
    return table->layout.header_shift + table->first_item + item + 1;
}

static struct phrase describe(struct culprits culprits, size_t item) {
    const struct table *table = culprits.table;
    struct phrase phrase = {""};
    struct arena scratch = {0};
    struct item_fields key = fields_of(table, item, &scratch);
    for (size_t part = 0; part < key.key_parts; part++)
        phrase_add(&phrase, "%s%s", part > 0 ? ", " : "", quote(key.fields[part].content).text);
    arena_free(&scratch);
    if (has_keys_in_header(table))
        phrase_add(&phrase, " in column %zu", column_number(table, item));
    if (key_at(table, item).size == 0)
        phrase_add(&phrase, " (an empty key matches nothing)");
    if (culprits.note == PK_NOTE_UNMATCHED && culprits.notes[item] & PK_NOTE_REPEATED)
        phrase_add(&phrase, " (a repeat)");
    if (table->layout.format == &format_text &&
        measure_row(table->layout.dialect, place_of(table, item), table->layout.end).width >
            table->layout.width)
        phrase_add(&phrase, " (in a row with too many fields)");
    if (culprits.note != PK_NOTE_REPEATED)
        return phrase;
    size_t first = find_key(table, key_at(table, item));
    if (has_keys_in_header(table))
        phrase_add(&phrase, ", first in column %zu", column_number(table, first));
    else
        phrase_add(&phrase, ", first on line %zu",
                   input_line_of(table->input, place_of(table, first)));
    return phrase;
}

/* "FILE:LINE: 7 keys are not in X: 'a'", and then the next few, each on a line. */
static void list_keys(struct culprits culprits, const char *noun, const char *complaint) {
    const struct input *input = culprits.table->input;
    size_t shown = 0;
    for (size_t item = 0; shown < min_size(culprits.count, MOST_KEYS_SHOWN); item++) {
        if (!(culprits.notes[item] & culprits.note))
            continue;
        const char *place = place_of(culprits.table, item);
        if (shown++ == 0)
            fail_at(input, place, "%s %s %s: %s", counted(culprits.count, noun).text,
                    culprits.count == 1 ? "is" : "are", complaint, describe(culprits, item).text);
        else
            explain("%s:%zu: %s", input->name.text, input_line_of(input, place),
                    describe(culprits, item).text);
    }
    if (culprits.count > shown)
        explain("and %zu more", culprits.count - shown);
}

static struct culprits culprits_in(const struct join *join, enum side side, uint8_t note) {
    const pk_match_result *result = &join->result;
    size_t repeats = side == REF ? result->ref_repeats : result->data_repeats;
    return (struct culprits){&join->tables[side], notes_of(join, side), note,
                             note == PK_NOTE_REPEATED ? repeats : unmatched_in(join, side)};
}

static void list_unmatched(const struct join *join, enum side side) {
    struct phrase complaint = {""};
    phrase_add(&complaint, "not in %s", join->tables[other_side(side)].input->name.text);
    list_keys(culprits_in(join, side, PK_NOTE_UNMATCHED),
              side == REF ? "key" : noun_of(&join->tables[DATA]), complaint.text);
}

/* ---- Why they may be ---- */

/* A header or title that was read as rows leaves just the first few unmatched. Whether it is one,
 * or a key that is really missing, only the user knows. */
static void hint_at_top_rows(const struct join *join, enum side side) {
    const struct table *table = &join->tables[side];
    const struct layout *layout = &table->layout;
    size_t top = 0;
    while (top < table->count && notes_of(join, side)[top] & PK_NOTE_UNMATCHED)
        top++;
    if (has_keys_in_header(table) && top > 0 && top < table->count &&
        (side == DATA || !has_column_items(&join->tables[DATA])))
        explain("To leave the leading columns in place, give --keep %s.",
                quote(table->names[table->first_item + top - 1].content).text);
    if (top == 0 || top == table->count || top > LONGEST_TITLE_GUESSED || layout->header ||
        !is_text(layout) || has_column_items(table))
        return;
    struct row_shape last = {.next = layout->body};
    for (size_t row = 0; row < top; row++)
        last = next_filled_row(layout->dialect, last.next, layout->end);
    if (top < unmatched_in(join, side) && !seems_to_be_header(layout, last.start))
        return;
    size_t line = input_line_of(table->input, last.start);
    if (top == 1)
        explain("If line %zu of %s is a header, give --%sheader.", line, table->input->name.text,
                table->settings->prefix);
    else
        explain("If the first %zu lines of %s are a title or header, give --%sskip %zu.", line,
                table->input->name.text, table->settings->prefix, line);
}

/* Likewise a last row such as a total, which has as many fields as any. */
static void hint_at_last_row(const struct join *join, enum side side) {
    const struct table *table = &join->tables[side];
    const struct layout *layout = &table->layout;
    if (!is_text(layout) || is_list(layout) || has_column_items(table) || table->count < 2 ||
        unmatched_in(join, side) != 1 ||
        !(notes_of(join, side)[table->count - 1] & PK_NOTE_UNMATCHED) || find_likely_footer(layout))
        return;
    const char *last = table->last_row.data;
    explain("If line %zu of %s is a footer, give --%sfooter %zu.",
            input_line_of(table->input, last), table->input->name.text, table->settings->prefix,
            count_filled_lines(table, last));
}

static bool has_unmatched_outside_utf8(const struct join *join, enum side side) {
    const struct table *table = &join->tables[side];
    for (size_t item = 0, checked = 0; item < table->count && checked < KEYS_CHECKED_FOR_ENCODING;
         item++) {
        if (!(notes_of(join, side)[item] & PK_NOTE_UNMATCHED))
            continue;
        if (!is_utf8(key_at(table, item)))
            return true;
        checked++;
    }
    return false;
}

static void hint_at_encoding(const struct join *join, enum side side) {
    if (unmatched_in(join, other_side(side)) > 0 && has_unmatched_outside_utf8(join, side) &&
        !has_unmatched_outside_utf8(join, other_side(side)))
        explain("%s is not UTF-8, so its keys are compared as bytes. Save it as UTF-8, or "
                "convert it with iconv.",
                join->tables[side].input->name.text);
}

static void hint_at_line_ends(const struct table *table) {
    if (!table->settings->dialect.line_ends && has_stray_cr(table))
        explain("If a lone CR in %s is a plain character, give --%sline-ends lf.",
                table->input->name.text, table->settings->prefix);
}

/* Returns whether the remedy leaves nothing more to explain. */
static bool explain_remedy(const struct remedy *remedy) {
    const char *options = remedy->options.text;
    if (!*options)
        return false;
    if (remedy->counts.unmatched == 0)
        explain("With %s, all the keys match.", options);
    else if (remedy->counts.met > 0)
        explain("With %s, %s would match.", options, counted(remedy->counts.met, "more key").text);
    else
        explain("With %s, as many keys would match, each with its whole record.", options);
    return remedy->counts.unmatched == 0;
}

void hint_at_reading(pk_context *context, struct table tables[SIDES]) {
    if (lacks_memory(&tables[REF]) || lacks_memory(&tables[DATA]))
        return;
    hint_at_line_ends(&tables[has_failed(&tables[REF]) ? REF : DATA]);
    struct remedy remedy = find_readable_format(context, tables);
    if (remedy.counts.unmatched == 0)
        explain_remedy(&remedy);
    else
        explain("With %s, %s would match.", remedy.options.text,
                counted(remedy.counts.met, "key").text);
}

/* Adds to the last message how the files were read, the remedy, and any other likely cause. */
static void explain_hints(const struct join *join, const struct remedy *remedy) {
    explain_reading(&join->tables[REF]);
    explain_reading(&join->tables[DATA]);
    if (explain_remedy(remedy))
        return;
    for (enum side side = REF; side < SIDES; side++) {
        hint_at_top_rows(join, side);
        hint_at_last_row(join, side);
        hint_at_encoding(join, side);
        hint_at_line_ends(&join->tables[side]);
    }
}

void report_mismatch(const struct join *join) {
    if (join->fault.has_missing)
        list_unmatched(join, REF);
    if (join->fault.has_extra)
        list_unmatched(join, DATA);
    for (enum side side = REF; side < SIDES && join->fault.has_repeats; side++)
        list_keys(culprits_in(join, side, PK_NOTE_REPEATED), "key", "repeated");
    struct phrase group = join->fault.has_repeats ? find_group(join) : (struct phrase){""};
    bool needs_remedy = !*group.text && join->result.missing + join->result.extra > 0;
    struct remedy remedy = needs_remedy ? find_remedy(join) : (struct remedy){0};
    explain_hints(join, &remedy);
    if (*group.text)
        explain("With --group %s, no key repeats within its group.", group.text);
}

/* ---- What the policy has allowed ---- */

/* A lenient policy would hide a wrong column or a difference of case. Looking for one means reading
 * the files again, so we do it when that is cheap or when nothing matches at all. */
static void warn_of_near_misses(const struct join *join) {
    enum { CHEAP_TO_READ_AGAIN = 4 << 20 };
    const pk_match_result *result = &join->result;
    if (!may_have_near_misses(join))
        return;
    bool none_match = result->missing == join->tables[REF].count;
    if (!none_match && join->tables[REF].input->text.size + join->tables[DATA].input->text.size >
                           CHEAP_TO_READ_AGAIN)
        return;
    struct remedy remedy = find_remedy(join);
    if (none_match || *remedy.options.text) {
        warn_at(join->tables[REF].input, NULL, "%s in %s",
                none_match ? "none of its keys is" : "some of its keys are not",
                join->tables[DATA].input->name.text);
        explain_hints(join, &remedy);
    }
}

/* A dropped column may well be one that was meant to stay in front. */
static void name_dropped_columns(const struct table *data, const uint8_t *notes, size_t count) {
    struct phrase names = {""};
    for (size_t item = 0, shown = 0; shown < min_size(count, MOST_KEYS_SHOWN); item++)
        if (notes[item] & PK_NOTE_UNMATCHED)
            phrase_add(&names, "%s%s", shown++ > 0 ? ", " : "",
                       quote(data->names[data->first_item + item].content).text);
    explain("%s%s. To keep leading columns in front, give --keep with the last of them.",
            names.text, count > MOST_KEYS_SHOWN ? " and more" : "");
}

void note_what_was_allowed(const struct join *join) {
    const pk_match_result *result = &join->result;
    const char *ref = join->tables[REF].input->name.text;
    const char *data = join->tables[DATA].input->name.text;
    const char *noun = noun_of(&join->tables[DATA]);
    if (join->policy.missing != MISSING_IS_COUNTED && result->missing > 0)
        note("%s %s of %s not found in %s",
             join->policy.missing == MISSING_FILL ? "filled in for" : "left out",
             counted(result->missing, "key").text, ref, data);
    if (join->policy.extra == EXTRA_DROP && result->extra > 0) {
        note("left out %s of %s not found in %s", counted(result->extra, noun).text, data, ref);
        if (has_keys_in_header(&join->tables[DATA]))
            name_dropped_columns(&join->tables[DATA], result->data_notes, result->extra);
    }
    if (result->passed_over > 0)
        note("left out %s of %s with a repeated key", counted(result->passed_over, noun).text,
             data);
}

void warn_of_what_was_allowed(const struct join *join) {
    for (enum side side = REF; side < SIDES; side++) {
        if (unmatched_in(join, side) > 0 && *notes_of(join, side) & PK_NOTE_UNMATCHED)
            doubt_first_row(&join->tables[side]);
        if (unmatched_in(join, side) > 0)
            doubt_stray_cr(&join->tables[side]);
        report_doubts(&join->tables[side]);
    }
    warn_of_near_misses(join);
}
