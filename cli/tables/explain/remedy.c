#include "tables/explain/remedy.h"

#include "io/fatal.h"
#include "io/progress.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"

#include <ctype.h>

/* Settings for both files, to be copied and changed. */
struct trial {
    struct file_settings files[SIDES];
};

static struct trial trial_of(const struct join *join) {
    return (struct trial){{*join->tables[REF].settings, *join->tables[DATA].settings}};
}

/* Counts of 0 for lack of memory would make a false hint. */
static void require_memory(const struct table tables[SIDES]) {
    if (lacks_memory(&tables[REF]) || lacks_memory(&tables[DATA]))
        fatal_error(pk_status_text(PK_NO_MEMORY));
}

/* All zeros if the files cannot be read so, or the budget does not allow the trial. */
static struct match_counts try_settings(const struct join *join, const struct trial *trial) {
    struct table tables[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        tables[side] = table_under(&join->tables[side], &trial->files[side]);
    struct budget *budget = tables[REF].budget;
    struct match_counts counts = {0};
    /* A scan on all threads costs less for each byte than a guess. A search that ran out of budget
     * may have found another reading than the user would get. */
    if (spend(budget, (tables[REF].input->text.size + tables[DATA].input->text.size) / 2) &&
        read_pair(join->context, tables) && budget->left > 0)
        counts = count_matches(join->context, &tables[REF], &tables[DATA]);
    require_memory(tables);
    table_clear(&tables[REF]);
    table_clear(&tables[DATA]);
    return counts;
}

/* Whether text, once quoted in a hint, comes back from the shell and from --key as it went out. */
static bool is_easy_to_type(pk_string text) {
    struct phrase quoted = quote(text);
    return text.size > 0 && strlen(quoted.text) == text.size + 2 && !strpbrk(quoted.text, ",\"") &&
           !has_byte(text, '\'');
}

/* ---- Other rules for when keys are equal ---- */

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
        remedy.counts = try_settings(join, &trial);
    return remedy;
}

/* Keys may differ in several ways at once, and then no single option helps. So a trial starts with
 * all the options that might, and drops each that turns out not to be needed. */
static struct remedy fewest_changes(const struct join *join, struct match_counts base,
                                    const struct decoration decorations[SIDES]) {
    struct changes changes = possible_changes(&join->tables[REF].settings->rules, decorations);
    struct remedy best = try_changes(join, &changes);
    for (size_t i = 0; i < changes.count && best.counts.unmatched < base.unmatched; i++) {
        changes.list[i].is_dropped = true;
        struct remedy without = try_changes(join, &changes);
        if (without.counts.met >= best.counts.met && without.counts.repeats <= best.counts.repeats)
            best = without;
        else
            changes.list[i].is_dropped = false;
    }
    /* More keys must meet, and not by merging keys that were distinct. */
    return best.counts.met > base.met && best.counts.repeats <= base.repeats ? best
                                                                             : (struct remedy){0};
}

/* The fewest options of equality under which the most keys meet. */
static struct remedy remedy_by_rules(const struct join *join, struct match_counts base) {
    struct remedy best = fewest_changes(join, base, (struct decoration[SIDES]){0});
    if (join->tables[REF].layout.key_parts > 1)
        return best; /* such a key is not text that an affix could be read from */
    const struct decoration guesses[][SIDES] = {
        {guess_wrapping(join)},
        {guess_shared_affixes(join, REF), guess_shared_affixes(join, DATA)},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        if (size_of(guesses[i][REF]) + size_of(guesses[i][DATA]) == 0)
            continue;
        struct remedy remedy = fewest_changes(join, base, guesses[i]);
        /* Any two keys may have one inside the other; an affix has to show a pattern. */
        bool is_pattern = remedy.counts.met > base.met + 1 || remedy.counts.unmatched == 0 ||
                          min_size(join->result.missing, join->result.extra) <= 1;
        if (remedy.counts.met > best.counts.met && is_pattern)
            best = remedy;
    }
    return best;
}

/* ---- Other places for the keys: a header, each column, each delimiter's columns ---- */

enum { MOST_COLUMNS_TRIED = 64 };

struct search {
    const struct join *join;
    size_t least_met; /* a few numbers may match by chance */
    struct remedy best;
};

static bool is_complete(const struct remedy *remedy) {
    return *remedy->options.text && remedy->counts.unmatched == 0;
}

/* A repeat in the right column is still a repeat, so those do not count against it. */
static void consider(struct search *search, const struct trial *trial, struct phrase options) {
    if (is_complete(&search->best))
        return;
    struct match_counts counts = try_settings(search->join, trial);
    if (counts.met >= search->least_met &&
        (!*search->best.options.text || counts.unmatched < search->best.counts.unmatched))
        search->best = (struct remedy){options, counts};
}

static void set_key(struct file_settings *file, struct column_choice choice, bool is_per_file) {
    file->columns[0] = choice;
    file->key_parts = 1;
    file->column_count = max_size(file->column_count, 1);
    file->key_scope = is_per_file ? PER_FILE : SHARED;
}

/* As an option takes it; empty for a name that would not come back as it went out. */
static struct phrase spell_column(struct column_choice choice) {
    struct phrase text = {""};
    if (choice.number > 0)
        phrase_add(&text, "%zu", choice.number);
    else if (is_easy_to_type(choice.name) && !is_digit(*choice.name.data))
        text = quote(choice.name);
    return text;
}

static void try_column(struct search *search, enum side side, struct column_choice choice) {
    const struct phrase column = spell_column(choice);
    if (!*column.text)
        return;
    const struct join *join = search->join;
    const struct file_settings *other = join->tables[other_side(side)].settings;
    bool may_share = join->tables[side].settings->key_parts == 0 && other->key_parts == 0 &&
                     !other->has_column_items;
    for (int is_per_file = !may_share; is_per_file <= 1; is_per_file++) {
        struct trial trial = trial_of(join);
        set_key(&trial.files[side], choice, is_per_file);
        if (!is_per_file)
            set_key(&trial.files[other_side(side)], choice, false);
        struct phrase options = {""};
        phrase_add(&options, "--%skey %s", is_per_file ? trial.files[side].prefix : "",
                   column.text);
        consider(search, &trial, options);
    }
}

static void try_columns_of(struct search *search, enum side side) {
    const struct table *table = &search->join->tables[side];
    struct layout layout = layout_as_table(table);
    const char *top = layout.header ? layout.names : layout.body;
    top = next_filled_row(layout.dialect, top, layout.end).start;
    struct field fields[MOST_COLUMNS_TRIED];
    size_t count = split_row(layout.dialect, top, layout.end, fields, MOST_COLUMNS_TRIED);
    bool has_header = table->layout.header != NULL;
    bool prefers_names = has_header || seems_to_be_header(&layout, top);
    for (size_t i = 0; i < count; i++) {
        struct column_choice named = {.name = trimmed(fields[i].content)};
        struct column_choice numbered = {.number = i + 1};
        try_column(search, side, prefers_names ? named : numbered);
        try_column(search, side, prefers_names ? numbered : named);
    }
}

static void try_delimiters(struct search *search, enum side side) {
    for (const struct delimiter_name *name = delimiter_names; name->delimiter; name++) {
        struct trial trial = trial_of(search->join);
        trial.files[side].dialect.delimiter = name->delimiter;
        struct phrase options = {""};
        phrase_add(&options, "--%sdelimiter %s", trial.files[side].prefix,
                   name->delimiter == '|' ? "'|'" : name->option);
        consider(search, &trial, options);
    }
}

static void try_quotes(struct search *search, enum side side) {
    pk_string text = search->join->tables[side].input->text;
    for (enum quotes quotes = QUOTES_BACKSLASH; quotes <= QUOTES_NONE && has_byte(text, '"');
         quotes++) {
        struct trial trial = trial_of(search->join);
        trial.files[side].dialect.quotes = quotes;
        struct phrase options = {""};
        phrase_add(&options, "--%squotes %s", trial.files[side].prefix,
                   quotes == QUOTES_NONE ? "none" : "backslash");
        consider(search, &trial, options);
    }
}

static void try_header_as_keys(struct search *search, enum side side) {
    struct trial trial = trial_of(search->join);
    take_keys_from_header(&trial.files[side]);
    struct phrase options = {""};
    phrase_add(&options, "--%scolumns", side == REF ? "ref-" : "");
    consider(search, &trial, options);
}

/* The key column under which the most keys meet, if that is most of them. */
static struct remedy remedy_by_column(const struct join *join, struct match_counts base) {
    const struct table *tables = join->tables;
    size_t fewer = min_size(tables[REF].count, tables[DATA].count);
    struct search search = {.join = join, .least_met = max_size(base.met + 1, fewer / 2)};
    if (base.met >= fewer || tables[REF].layout.key_parts > 1)
        return search.best;
    for (enum side side = REF; side < SIDES; side++) {
        const struct file_settings *settings = tables[side].settings;
        if (has_column_items(&tables[side]) || !is_text(&tables[side].layout))
            continue;
        if (settings->key_scope != PER_FILE && !has_score(settings))
            try_header_as_keys(&search, side);
        try_columns_of(&search, side);
        if (settings->key_parts > 0) {
            try_delimiters(&search, side);
            try_quotes(&search, side);
        }
    }
    return search.best;
}

/* ---- Records that were read as lines ---- */

/* NULL leaves a file as it is. */
static void try_formats(struct search *search, const struct format *const chosen[SIDES]) {
    struct trial trial = trial_of(search->join);
    struct phrase options = {""};
    for (enum side side = REF; side < SIDES; side++) {
        if (!chosen[side])
            continue;
        trial.files[side].format = chosen[side];
        if (!*options.text || chosen[REF] != chosen[DATA])
            phrase_add(&options, "%s--%sformat %s", *options.text ? " " : "",
                       chosen[REF] == chosen[DATA] ? "" : trial.files[side].prefix,
                       chosen[side]->name);
    }
    if (*options.text)
        consider(search, &trial, options);
}

static struct remedy remedy_by_format(const struct join *join, size_t least_met) {
    struct search search = {.join = join, .least_met = least_met};
    const struct format *found[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        found[side] =
            join->tables[side].settings->format ? NULL : format_passed_over(&join->tables[side]);
    try_formats(&search, found);
    if (found[REF] && found[DATA]) {
        try_formats(&search, (const struct format *[SIDES]){[REF] = found[REF]});
        try_formats(&search, (const struct format *[SIDES]){[DATA] = found[DATA]});
    }
    return search.best;
}

struct remedy find_readable_format(pk_context *context, struct table tables[SIDES]) {
    return remedy_by_format(&(struct join){.context = context, .tables = tables}, 1);
}

/* ---- Keys that repeat only from one group to another ---- */

/* The groups that both files have; 0 if a key repeats within one, or if none has keys to rank. */
static size_t count_groups(const struct join *join, struct column_choice group) {
    struct trial trial = trial_of(join);
    for (enum side side = REF; side < SIDES; side++)
        add_group_column(&trial.files[side], group);
    struct match_counts keys = try_settings(join, &trial);
    if (keys.met == 0 || keys.repeats > 0)
        return 0;
    for (enum side side = REF; side < SIDES; side++) {
        trial.files[side].key_parts = trial.files[side].column_count = 1;
        trial.files[side].key_pattern = NULL;
    }
    size_t groups = try_settings(join, &trial).met;
    return groups < keys.met ? groups : 0;
}

static bool could_take_group(const struct table *table) {
    const struct file_settings *settings = table->settings;
    return settings->purpose == FOR_RANKING && !settings->has_group && settings->key_parts > 0 &&
           settings->key_parts < MOST_KEY_COLUMNS && !is_list(&table->layout);
}

static bool is_in_use(const struct layout *layout, size_t column) {
    for (size_t i = 0; i < layout->column_count; i++)
        if (layout->columns[i] == column)
            return true;
    return false;
}

/* A rank or a score may set the repeats apart too, so the column with the fewest values wins. */
struct phrase find_group(const struct join *join) {
    const struct table *tables = join->tables;
    const struct layout *layout = &tables[is_text(&tables[REF].layout) ? REF : DATA].layout;
    struct phrase best = {""};
    if (!is_text(layout) || !could_take_group(&tables[REF]) || !could_take_group(&tables[DATA]) ||
        join->result.missing == tables[REF].count)
        return best;
    progress_stage("looking for the cause");
    size_t fewest = SIZE_MAX;
    for (size_t column = 0; column < min_size(layout->width, MOST_COLUMNS_TRIED); column++) {
        struct column_choice choices[] = {{.name = name_of_column(layout, column)},
                                          {.number = column + 1}};
        for (size_t i = 0; i < COUNT_OF(choices) && !is_in_use(layout, column); i++) {
            struct phrase spelling = spell_column(choices[i]);
            size_t groups = *spelling.text ? count_groups(join, choices[i]) : 0;
            if (groups > 0 && groups < fewest) {
                fewest = groups;
                best = spelling;
            }
        }
    }
    return best;
}

/* ---- The best of the remedies ---- */

static struct remedy better_of(struct remedy first, struct remedy second) {
    return second.counts.met > first.counts.met ? second : first;
}

/* A first column that is kept in place may be a misspelt item. */
bool may_have_near_misses(const struct join *join) {
    bool has_leftover[SIDES];
    for (enum side side = REF; side < SIDES; side++)
        has_leftover[side] = unmatched_in(join, side) > 0 || join->tables[side].first_item > 0;
    return has_leftover[REF] && has_leftover[DATA] && join->result.missing + join->result.extra > 0;
}

struct remedy find_remedy(const struct join *join) {
    progress_stage("looking for the cause");
    struct table *tables = join->tables;
    struct match_counts base = count_matches(join->context, &tables[REF], &tables[DATA]);
    require_memory(tables);
    /* To make records whole is a gain, even if no more keys meet. */
    bool are_split = has_split_records(&tables[REF]) || has_split_records(&tables[DATA]);
    struct remedy best = remedy_by_format(join, max_size(base.met + !are_split, 1));
    if (!is_complete(&best) && may_have_near_misses(join))
        best = better_of(best, remedy_by_rules(join, base));
    if (!is_complete(&best))
        best = better_of(best, remedy_by_column(join, base));
    best.counts.met -= *best.options.text ? base.met : 0;
    return best;
}
