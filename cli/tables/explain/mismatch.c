#include "tables/explain/mismatch.h"

#include "tables/explain/hints.h"
#include "tables/explain/remarks.h"
#include "tables/guess/header_doubts.h"
#include "tables/guess/items.h"

enum { MOST_KEYS_SHOWN = 5 };

struct culprits {
    const struct table *table;
    const uint8_t *notes;
    uint8_t note;
    size_t count;
};

static const char *place_of(const struct table *table, size_t item) {
    return has_column_items(table) ? table->layout.header : row_at(table, item).data;
}

static size_t column_number(const struct table *table, size_t item) {
    return table->layout.header_shift + table->first_item + item + 1;
}

static struct phrase describe(struct culprits culprits, size_t item) {
    const struct table *table = culprits.table;
    struct phrase shown = {""};
    struct arena scratch = {0};
    struct item_fields key = fields_of(table, item, &scratch);
    for (size_t part = 0; part < key.key_parts; part++)
        phrase_add(&shown, "%s%s", part > 0 ? ", " : "", quote(key.fields[part].content).text);
    arena_free(&scratch);
    if (has_column_items(table))
        phrase_add(&shown, " in column %zu", column_number(table, item));
    if (key_at(table, item).size == 0)
        phrase_add(&shown, " (an empty key matches nothing)");
    if (culprits.note == PK_NOTE_UNMATCHED && culprits.notes[item] & PK_NOTE_REPEATED)
        phrase_add(&shown, " (a repeat)");
    if (table->layout.format == &format_text &&
        measure_row(table->layout.dialect, place_of(table, item), table->layout.end).width >
            table->layout.width)
        phrase_add(&shown, " (in a row with too many fields)");
    if (culprits.note != PK_NOTE_REPEATED)
        return shown;
    size_t first = find_key(table, key_at(table, item));
    if (has_column_items(table))
        phrase_add(&shown, ", first in column %zu", column_number(table, first));
    else
        phrase_add(&shown, ", first on line %zu",
                   input_line_of(table->input, place_of(table, first)));
    return shown;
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
              side == REF ? "key" : join->tables[DATA].layout.format->noun, complaint.text);
}

void report_mismatch(const struct join *join) {
    if (join->fault.has_missing)
        list_unmatched(join, REF);
    if (join->fault.has_extra)
        list_unmatched(join, DATA);
    for (enum side side = REF; side < SIDES && join->fault.has_repeats; side++)
        list_keys(culprits_in(join, side, PK_NOTE_REPEATED), "key", "repeated");
    struct remedy remedy =
        join->result.missing + join->result.extra > 0 ? find_remedy(join) : (struct remedy){0};
    explain_hints(join, &remedy);
}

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
    const char *noun = join->tables[DATA].layout.format->noun;
    if (join->policy.missing != MISSING_COUNT && result->missing > 0)
        note("%s %s of %s not found in %s",
             join->policy.missing == MISSING_FILL ? "filled in for" : "left out",
             counted(result->missing, "key").text, ref, data);
    if (join->policy.extra == EXTRA_DROP && result->extra > 0) {
        note("left out %s of %s not found in %s", counted(result->extra, noun).text, data, ref);
        if (has_column_items(&join->tables[DATA]))
            name_dropped_columns(&join->tables[DATA], result->data_notes, result->extra);
    }
    if (result->passed_over > 0)
        note("left out %s of %s with a repeated key", counted(result->passed_over, noun).text,
             data);
}

void warn_of_what_was_allowed(struct join *join) {
    for (enum side side = REF; side < SIDES; side++) {
        if (unmatched_in(join, side) > 0 && *notes_of(join, side) & PK_NOTE_UNMATCHED)
            doubt_first_row(&join->tables[side]);
        report_doubts(&join->tables[side]);
    }
    warn_of_near_misses(join);
}
