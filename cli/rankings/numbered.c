#include "rankings/numbered.h"

#include "npy/numbers.h"
#include "perms/forms/source.h"
#include "support/pages.h"
#include "tables/cell.h"
#include "tables/explain/remarks.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "text/number_list.h"

/* The numbers in a file of ranks: one in each row, all in one list, or in a .npy vector. */
struct rank_file {
    struct table *table;
    pk_string list; /* its data is NULL unless they are all in one */
    double *values; /* NaN for what is no number */
    size_t count;
};

/* Either decimal mark will do, since a number that is misread does not fit the other ranks. */
static bool read_values(struct table *table, struct rank_file *file) {
    *file = (struct rank_file){.table = table, .list = find_list_of_ranks(table)};
    file->count = file->list.data ? 0 : table->count;
    for (pk_string rest = file->list; rest.size > 0; take_entry(&rest))
        file->count++;
    if (!require_item_limit(file->count))
        return false;
    file->values = pk_pages_new(file->count, sizeof *file->values);
    if (!file->values)
        return fail_no_memory();
    pk_string rest = file->list;
    for (size_t i = 0; i < file->count; i++)
        file->values[i] = is_array(table) ? npy_real(&table->array, i)
                                          : plain_number_in(file->list.data ? take_entry(&rest)
                                                                            : key_at(table, i));
    return true;
}

/* An entry as it was written, for a message. */
struct written_rank {
    const char *at; /* NULL in a .npy file, or if its line cannot be found */
    struct phrase phrase;
};

static struct written_rank find_written_rank(const pk_context *context,
                                             const struct rank_file *file, size_t index) {
    struct table *table = file->table;
    if (is_array(table))
        return (struct written_rank){NULL, show_npy_entry(&table->array, index)};
    if (file->list.data) {
        pk_string rest = file->list;
        for (size_t i = 0; i < index; i++)
            take_entry(&rest);
        pk_string entry = take_entry(&rest);
        return (struct written_rank){entry.data, quote(entry)};
    }
    /* Finding the rows takes another pass over the file, which only a message is worth. */
    if (!find_rows(context, table))
        return (struct written_rank){NULL, quote(key_at(table, index))};
    struct field field = fields_of(table, index, &table->arena).fields[0];
    return (struct written_rank){field.raw.data, quote(field.content)};
}

/* One way to read the two files. */
struct attempt {
    uint32_t base;
    bool has_header[SIDES]; /* so the first entry is no rank */
};

struct checker {
    pk_context *context;
    const struct rank_file *files;
    struct rankings *rankings; /* has room for the longer file */
    pk_status status;
};

static bool is_in_range(double value, size_t count, uint32_t base) {
    return value >= base && value + 1 <= (double)(count + base);
}

/* Ranks without ties are the usual kind, and need no sort. Spoils `scratch`. */
static bool are_whole_and_distinct(const double *values, size_t count, uint32_t base,
                                   double *scratch) {
    uint8_t *seen = memset(scratch, 0, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t whole = (uint32_t)values[i];
        if (whole != values[i] || seen[whole - base]++)
            return false;
    }
    return true;
}

/* Tied ranks are their own ranks under some rule. Returns how many entries the best rule fits. */
static size_t count_fitting(struct checker *checker, const double *values, size_t count,
                            uint32_t base, double *ranks) {
    static const pk_ties rules[] = {PK_TIES_LEAST, PK_TIES_MEAN, PK_TIES_DENSE, PK_TIES_GREATEST};
    const pk_column column = {.values = values};
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(rules) && most < count && checker->status == PK_OK; i++) {
        checker->status = pk_rank_column(checker->context, &column, count, rules[i], ranks);
        size_t fitting = 0;
        while (fitting < count && ranks[fitting] - 1 + base == values[fitting])
            fitting++;
        most = max_size(most, fitting);
    }
    if (checker->status == PK_OK && most == count)
        checker->status = pk_rank_column(checker->context, &column, count, PK_TIES_LEAST, ranks);
    return most;
}

/* Returns the first entry that shows the values to be no ranks. If there is none, it returns
 * `count` and has filled `ranks`. */
static size_t find_misfit(struct checker *checker, const double *values, size_t count,
                          uint32_t base, double *ranks) {
    for (size_t i = 0; i < count; i++)
        if (!is_in_range(values[i], count, base))
            return i;
    if (!are_whole_and_distinct(values, count, base, ranks))
        return count_fitting(checker, values, count, base, ranks);
    for (size_t i = 0; i < count; i++)
        ranks[i] = values[i] + 1 - base;
    return count;
}

/* Whether both files hold ranks when they are read so. Spoils the rankings. */
static bool works(struct checker *checker, struct attempt attempt) {
    const struct rank_file *files = checker->files;
    size_t count = files[REF].count - attempt.has_header[REF];
    for (enum side side = REF; side < SIDES; side++) {
        bool has_header = attempt.has_header[side];
        if ((has_header && !may_have_header_above_ranks(files[side].table)) ||
            files[side].count - has_header != count ||
            find_misfit(checker, files[side].values + has_header, count, attempt.base,
                        checker->rankings->ranks[side]) < count)
            return false;
    }
    return checker->status == PK_OK;
}

static void offer_header(const struct rank_file files[SIDES], struct attempt attempt,
                         uint32_t base) {
    const char *also = attempt.base == base ? "" : attempt.base == 0 ? " --base 0" : " --base 1";
    const struct table *table = files[attempt.has_header[REF] ? REF : DATA].table;
    if (attempt.has_header[REF] && attempt.has_header[DATA])
        explain("If each file starts with a header, give --header%s.", also);
    else
        explain("If %s starts with a header, give --%sheader%s.", table->input->name.text,
                table->settings->prefix, also);
}

static bool holds_ranks(struct checker *checker, enum side side, uint32_t base) {
    const struct rank_file *file = &checker->files[side];
    return find_misfit(checker, file->values, file->count, base, checker->rankings->ranks[side]) ==
           file->count;
}

static void explain_mixed_bases(struct checker *checker) {
    const struct rank_file *files = checker->files;
    for (enum side side = REF; side < SIDES && files[REF].count == files[DATA].count; side++)
        if (holds_ranks(checker, side, 0) && !holds_ranks(checker, side, 1) &&
            !holds_ranks(checker, other_side(side), 0) && holds_ranks(checker, other_side(side), 1))
            explain(
                "Only %s counts from 0. The files must count alike, since --base 0 is for both.",
                files[side].table->input->name.text);
}

/* Offers only the options under which both files hold ranks. */
static bool offer_remedies(struct checker *checker, uint32_t base) {
    for (uint32_t other = 0; other <= 1; other++) {
        for (uint32_t headers = 1; headers < 1 << SIDES; headers++) {
            struct attempt attempt = {other, {headers >> REF & 1, headers >> DATA & 1}};
            if (works(checker, attempt))
                offer_header(checker->files, attempt, base);
        }
    }
    if (works(checker, (struct attempt){.base = 1 - base}))
        explain("If every number is a rank, counted from %u, give --base %u.", 1 - base, 1 - base);
    explain_mixed_bases(checker);
    return false;
}

static void report_misfit(const pk_context *context, const struct rank_file *file, size_t index,
                          uint32_t base) {
    const struct input *input = file->table->input;
    struct written_rank rank = find_written_rank(context, file, index);
    if (!is_in_range(file->values[index], file->count, base)) {
        fail_at(input, rank.at, "expected a rank from %u to %zu, but found %s", base,
                file->count - 1 + base, rank.phrase.text);
        return;
    }
    fail_at(input, rank.at, "the rank %s does not fit the others", rank.phrase.text);
    explain("Tied items share a mean, least, greatest or dense rank, by one rule throughout. For "
            "other numbers, give --key and --score.");
}

static bool check_and_rank(struct checker *checker, uint32_t base) {
    const struct rank_file *files = checker->files;
    for (enum side side = REF; side < SIDES; side++) {
        size_t misfit = find_misfit(checker, files[side].values, files[side].count, base,
                                    checker->rankings->ranks[side]);
        if (!succeeded(checker->status))
            return false;
        if (misfit < files[side].count) {
            report_misfit(checker->context, &files[side], misfit, base);
            return offer_remedies(checker, base);
        }
    }
    if (files[REF].count == files[DATA].count)
        return true;
    fail("%s ranks %s, but %s ranks %zu", files[REF].table->input->name.text,
         counted(files[REF].count, "item").text, files[DATA].table->input->name.text,
         files[DATA].count);
    return offer_remedies(checker, base);
}

bool rank_by_vectors(pk_context *context, struct table_files *files, uint32_t base,
                     struct rankings *rankings) {
    if (!read_rank_tables(context, files))
        return report_pair_fault(files->tables);
    struct rank_file vectors[SIDES] = {0};
    struct checker checker = {context, vectors, rankings, PK_OK};
    bool ok = read_values(&files->tables[REF], &vectors[REF]) &&
              read_values(&files->tables[DATA], &vectors[DATA]) &&
              rankings_new(rankings, max_size(vectors[REF].count, vectors[DATA].count));
    /* Above ranks from 0, a header 0 passes for a tie. */
    if (ok && base == 0 && works(&checker, (struct attempt){base, {true, true}}))
        doubt_zeros_above_ranks(&files->tables[REF]);
    ok = ok && check_and_rank(&checker, base);
    for (enum side side = REF; side < SIDES; side++) {
        if (ok)
            report_doubts(&files->tables[side]);
        pk_pages_free(vectors[side].values);
    }
    return ok;
}

/* Items past the end of the permutation are fixed points, which cycles leave out. */
static void rank_items(struct permutation perm, double *ranks, size_t count) {
    for (size_t place = 0; place < count; place++)
        ranks[place < perm.n ? perm.values[place] : place] = (double)place + 1;
}

bool rank_by_permutations(pk_context *context, const struct form_settings *settings,
                          const char *const paths[SIDES], const struct phrase names[SIDES],
                          struct rankings *rankings) {
    struct permutation perms[SIDES] = {0};
    bool ok = load_permutation(context, settings, paths[REF], &perms[REF]) &&
              load_permutation(context, settings, paths[DATA], &perms[DATA]);
    if (ok && perms[REF].n != perms[DATA].n && !is_cycles(settings->from))
        ok = fail("%s has %s, but %s has %zu", names[REF].text, counted(perms[REF].n, "item").text,
                  names[DATA].text, perms[DATA].n);
    ok = ok && rankings_new(rankings, max_size(perms[REF].n, perms[DATA].n));
    for (enum side side = REF; side < SIDES; side++) {
        if (ok)
            rank_items(perms[side], rankings->ranks[side], rankings->count);
        pk_pages_free(perms[side].values);
    }
    return ok;
}
