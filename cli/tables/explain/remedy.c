/* Keys may differ in several ways at once, and then no single option helps. So a trial starts with
 * all the options that might, and drops each that turns out not to be needed. */
#include "tables/explain/trial.h"

#include <ctype.h>

/* Either may be empty. */
struct decoration {
    pk_string prefix, suffix;
};

enum { KEYS_TRIED = 3, LONGEST_KEY = 1000 };

/* The first unmatched item from `item` on whose key is of any use here; or the table's count. */
static size_t next_unmatched(const struct join *join, enum side side, size_t item) {
    const struct table *table = &join->tables[side];
    const uint8_t *notes = notes_of(join, side);
    while (item < table->count &&
           (!(notes[item] & PK_NOTE_UNMATCHED) || key_at(table, item).size == 0 ||
            key_at(table, item).size > LONGEST_KEY))
        item++;
    return item;
}

static bool same_but_for_case(const char *a, const char *b, size_t size) {
    size_t i = 0;
    while (i < size && tolower((uint8_t)a[i]) == tolower((uint8_t)b[i]))
        i++;
    return i == size;
}

/* Where an id would end: not between two letters or two digits. */
static bool is_boundary(pk_string text, size_t at) {
    if (at == 0 || at == text.size)
        return true;
    uint8_t before = (uint8_t)text.data[at - 1];
    uint8_t after = (uint8_t)text.data[at];
    return !(isdigit(before) && isdigit(after)) && !(islower(before) && islower(after)) &&
           (after & 0xc0) != 0x80;
}

static size_t size_of(struct decoration decoration) {
    return decoration.prefix.size + decoration.suffix.size;
}

/* Keeps the smallest wrapping, so that "k1" finds "k1.bam" and not "k1.b.bam". */
static void consider_wrapping(struct budget *budget, pk_string a, pk_string b,
                              struct decoration *best) {
    pk_string inner = a.size < b.size ? a : b;
    pk_string outer = a.size < b.size ? b : a;
    size_t spare = outer.size - inner.size;
    if (spare == 0 || (size_of(*best) > 0 && spare >= size_of(*best)) ||
        !spend(budget, spare * inner.size / 8))
        return;
    for (size_t at = 0; at <= spare; at++)
        if (same_but_for_case(outer.data + at, inner.data, inner.size) && is_boundary(outer, at) &&
            is_boundary(outer, at + inner.size))
            *best =
                (struct decoration){{outer.data, at}, {outer.data + at + inner.size, spare - at}};
}

/* What surrounds an unmatched key of one file inside one of the other: "k1" in "runs/k1.bam". */
static struct decoration guess_wrapping(const struct join *join) {
    const struct table *ref = &join->tables[REF];
    const struct table *data = &join->tables[DATA];
    struct decoration best = {0};
    struct budget allowance = {ref->budget->left / 4}; /* the rest is for trying what is found */
    size_t key = next_unmatched(join, REF, 0);
    for (size_t tried = 0; tried < KEYS_TRIED && key < ref->count && size_of(best) == 0; tried++) {
        for (size_t row = next_unmatched(join, DATA, 0); row < data->count;
             row = next_unmatched(join, DATA, row + 1))
            consider_wrapping(&allowance, key_at(ref, key), key_at(data, row), &best);
        key = next_unmatched(join, REF, key + 1);
    }
    spend(ref->budget, ref->budget->left / 4 - allowance.left);
    return best;
}

/* What all of one file's unmatched keys have in common, up to and from a punctuation mark. */
static struct decoration guess_shared_affixes(const struct join *join, enum side side) {
    const struct table *table = &join->tables[side];
    size_t item = next_unmatched(join, side, 0);
    if (item == table->count)
        return (struct decoration){0};
    pk_string first = key_at(table, item);
    pk_string prefix = first;
    pk_string suffix = first;
    for (; item < table->count; item = next_unmatched(join, side, item + 1)) {
        while (!starts_with(key_at(table, item), prefix))
            prefix.size--;
        while (!ends_with(key_at(table, item), suffix))
            suffix = between(suffix.data + 1, end_of(suffix));
    }
    while (suffix.size > 0 && !ispunct((uint8_t)*suffix.data))
        suffix = between(suffix.data + 1, end_of(suffix));
    prefix.size = min_size(prefix.size, first.size - suffix.size);
    while (prefix.size > 0 && !ispunct((uint8_t)end_of(prefix)[-1]))
        prefix.size--;
    return (struct decoration){prefix, suffix};
}

enum change_kind { STRIP_PREFIX, STRIP_SUFFIX, IGNORE_ZEROS, IGNORE_CASE, NOT_EXACT };

struct changes {
    struct change {
        enum change_kind kind;
        pk_string affix;
        bool is_dropped;
    } list[2 * SIDES + 3];
    size_t count;
};

static void add_change(struct changes *changes, bool is_possible, struct change change) {
    if (is_possible)
        changes->list[changes->count++] = change;
}

/* A delimiter or a quote in it means that the key is in a column, which is another trial's to
 * find. */
static bool is_worth_stripping(pk_string affix) {
    return affix.size > 0 && is_easy_to_type(affix) && !has_byte(affix, ';') &&
           !has_byte(affix, '|');
}

/* Listed in the order in which we would rather do without them. */
static struct changes possible_changes(const struct key_rules *rules,
                                       const struct decoration decorations[SIDES]) {
    struct changes changes = {0};
    for (size_t i = 0; i < SIDES; i++) {
        add_change(&changes, is_worth_stripping(decorations[i].prefix),
                   (struct change){.kind = STRIP_PREFIX, .affix = decorations[i].prefix});
        add_change(&changes, is_worth_stripping(decorations[i].suffix),
                   (struct change){.kind = STRIP_SUFFIX, .affix = decorations[i].suffix});
    }
    add_change(&changes, !rules->ignores_zeros, (struct change){.kind = IGNORE_ZEROS});
    add_change(&changes, !rules->ignores_case, (struct change){.kind = IGNORE_CASE});
    add_change(&changes, rules->is_exact, (struct change){.kind = NOT_EXACT});
    return changes;
}

static void add_affix(struct affixes *affixes, pk_string affix) {
    if (affixes->count < MOST_AFFIXES)
        affixes->texts[affixes->count++] = affix;
}

static void apply(struct change change, struct key_rules *rules, struct phrase *options) {
    phrase_add(options, "%s", *options->text ? " " : "");
    switch (change.kind) {
    case STRIP_PREFIX:
        add_affix(&rules->prefixes, change.affix);
        phrase_add(options, "--strip-prefix %s", quote(change.affix).text);
        break;
    case STRIP_SUFFIX:
        add_affix(&rules->suffixes, change.affix);
        phrase_add(options, "--strip-suffix %s", quote(change.affix).text);
        break;
    case IGNORE_ZEROS:
        rules->ignores_zeros = true;
        phrase_add(options, "--ignore-leading-zeros");
        break;
    case IGNORE_CASE:
        rules->ignores_case = true;
        phrase_add(options, "--ignore-case");
        break;
    case NOT_EXACT:
        rules->is_exact = false;
        phrase_add(options, "%sno --exact", *options->text ? "and " : "");
        break;
    }
}

static struct remedy try_changes(const struct join *join, const struct changes *changes) {
    struct trial trial = trial_of(join);
    struct remedy remedy = {0};
    for (size_t i = 0; i < changes->count; i++)
        if (!changes->list[i].is_dropped)
            apply(changes->list[i], &trial.files[REF].rules, &remedy.options);
    trial.files[DATA].rules = trial.files[REF].rules;
    if (*remedy.options.text)
        remedy.score = try_settings(join, &trial);
    return remedy;
}

static struct remedy fewest_changes(const struct join *join, struct match_counts base,
                                    const struct decoration decorations[SIDES]) {
    struct changes changes = possible_changes(&join->settings[REF].rules, decorations);
    struct remedy best = try_changes(join, &changes);
    for (size_t i = 0; i < changes.count && best.score.unmatched < base.unmatched; i++) {
        changes.list[i].is_dropped = true;
        struct remedy without = try_changes(join, &changes);
        if (without.score.met >= best.score.met && without.score.repeats <= best.score.repeats)
            best = without;
        else
            changes.list[i].is_dropped = false;
    }
    return improves_on(best.score, base) ? best : (struct remedy){0};
}

static bool is_bare(struct decoration decoration) {
    return decoration.prefix.size == 0 && decoration.suffix.size == 0;
}

struct remedy remedy_by_rules(const struct join *join, struct match_counts base) {
    struct remedy best = fewest_changes(join, base, (struct decoration[SIDES]){0});
    if (join->tables[REF].layout.key_parts > 1)
        return best; /* such a key is not text that an affix could be read from */
    const struct decoration guesses[][SIDES] = {
        {guess_wrapping(join)},
        {guess_shared_affixes(join, REF), guess_shared_affixes(join, DATA)},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        if (is_bare(guesses[i][REF]) && is_bare(guesses[i][DATA]))
            continue;
        struct remedy remedy = fewest_changes(join, base, guesses[i]);
        /* Any two keys may have one inside the other; an affix has to show a pattern. */
        bool is_pattern = remedy.score.met > base.met + 1 || remedy.score.unmatched == 0 ||
                          min_size(join->result.missing, join->result.extra) <= 1;
        if (remedy.score.met > best.score.met && is_pattern)
            best = remedy;
    }
    return best;
}
