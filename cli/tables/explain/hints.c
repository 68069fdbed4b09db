#include "tables/explain/hints.h"

#include "io/progress.h"
#include "tables/explain/remarks.h"
#include "tables/guess/footer_looks.h"
#include "tables/guess/looks.h"
#include "tables/guess/margins.h"
#include "tables/keys.h"

enum { LONGEST_TITLE_GUESSED = 10, KEYS_CHECKED_FOR_ENCODING = 10000 };

/* A first column that is kept in place may be a misspelt item. */
bool may_have_near_misses(const struct join *join) {
    bool has_leftover[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        has_leftover[side] = unmatched_in(join, side) > 0 || join->tables[side].first_item > 0;
    return has_leftover[REF] && has_leftover[DATA] && join->result.missing + join->result.extra > 0;
}

struct remedy find_remedy(const struct join *join) {
    progress_stage("looking for the cause");
    struct match_counts base = score_of(join);
    struct remedy best =
        may_have_near_misses(join) ? remedy_by_rules(join, base) : (struct remedy){0};
    if (!*best.options.text || best.score.unmatched > 0) {
        struct remedy by_column = remedy_by_column(join, base);
        best = by_column.score.met > best.score.met ? by_column : best;
    }
    best.score.met -= *best.options.text ? base.met : 0;
    return best;
}

/* A header or title that was read as rows leaves just the first few unmatched. Whether it is one,
 * or a key that is really missing, only the user knows. */
static void hint_at_top_rows(const struct join *join, enum side side) {
    const struct table *table = &join->tables[side];
    const struct layout *layout = &table->layout;
    size_t top = 0;
    while (top < table->count && notes_of(join, side)[top] & PK_NOTE_UNMATCHED)
        top++;
    if (has_column_items(table) && top > 0 && top < table->count &&
        (side == DATA || !has_column_items(&join->tables[DATA])))
        explain("To leave the leading columns in place, give --keep %s.",
                quote(table->names[table->first_item + top - 1].content).text);
    if (top == 0 || top == table->count || top > LONGEST_TITLE_GUESSED || layout->header ||
        !is_text(layout))
        return;
    struct row_shape last = {.next = layout->body};
    for (size_t row = 0; row < top; row++)
        last = next_filled_row(layout->dialect, last.next, layout->end);
    if (top < unmatched_in(join, side) &&
        !seems_to_be_header(layout->dialect, last.start, layout->end))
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
            count_filled_lines(between(last, end_of(table->input->text))));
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

void explain_hints(const struct join *join, const struct remedy *remedy) {
    explain_reading(&join->tables[REF]);
    explain_reading(&join->tables[DATA]);
    if (*remedy->options.text && remedy->score.unmatched == 0) {
        explain("With %s, all the keys match.", remedy->options.text);
        return;
    }
    if (*remedy->options.text)
        explain("With %s, %s would match.", remedy->options.text,
                counted(remedy->score.met, "more key").text);
    for (enum side side = REF; side < SIDES; side++) {
        hint_at_top_rows(join, side);
        hint_at_last_row(join, side);
        hint_at_encoding(join, side);
    }
}
