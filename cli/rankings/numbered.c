#include "rankings/numbered.h"

#include "tables/explain/remarks.h"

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

/* A word, or the 0 above a Series of pandas. */
static bool may_start_with_header(const struct rank_file *file) {
    const struct table *table = file->table;
    return has_rank_in_each_row(file) && file->count > 1 && !table->layout.header &&
           table->settings->header == UNSAID && (isnan(*file->values) || *file->values == 0);
}

/* Whether both files hold ranks when they are read so. Spoils the rankings. */
static bool works(struct checker *checker, struct attempt attempt) {
    const struct rank_file *files = checker->files;
    size_t count = files[REF].count - attempt.has_header[REF];
    for (enum side side = REF; side < SIDES; side++) {
        bool has_header = attempt.has_header[side];
        if ((has_header && !may_start_with_header(&files[side])) ||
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
                file->count - 1 + base, rank.shown.text);
        return;
    }
    fail_at(input, rank.at, "the rank %s does not fit the others", rank.shown.text);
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

/* Above ranks from 0, a header 0 passes for a tie. */
static void warn_of_header_as_rank(struct checker *checker, uint32_t base) {
    const struct rank_file *ref = &checker->files[REF];
    if (base != 0 || !works(checker, (struct attempt){base, {true, true}}))
        return;
    warn_at(
        ref->table->input, find_written_rank(checker->context, ref, 0).at,
        "each file starts with 0, which is taken as a rank, though pandas writes such a header");
    explain("Give --header if it is one, or --no-header if it is not.");
}

bool rank_by_vectors(pk_context *context, const struct rank_file files[SIDES], uint32_t base,
                     struct rankings *rankings) {
    struct checker checker = {context, files, rankings, PK_OK};
    if (!rankings_new(rankings, max_size(files[REF].count, files[DATA].count)))
        return false;
    warn_of_header_as_rank(&checker, base);
    bool ok = check_and_rank(&checker, base);
    for (enum side side = REF; side < SIDES && ok; side++)
        report_doubts(files[side].table);
    return ok;
}
