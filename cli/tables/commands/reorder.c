#include "support/pages.h"
#include "tables/commands/two_files.h"
#include "tables/explain/remarks.h"
#include "tables/formats/rows.h"
#include "tables/guess/guess.h"
#include "text/decimal.h"

static const struct parameter option_missing = {
    .name = "missing",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "skip", "fill"),
    .help = "For a key of REF that is not in DATA: fail (the default), leave it out, or write it "
            "with NA in the other fields.",
};

static const struct parameter option_extra = {
    .name = "extra",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "drop", "append"),
    .help = "For a row of DATA that is not in REF: fail (the default), leave it out, or put it "
            "last, in DATA's order.",
};

static const struct parameter option_duplicates = {
    .name = "duplicates",
    .kind = VALUE_CHOICE,
    .value_name = "RULE",
    .choices = CHOICES("error", "pair", "first", "last", "all"),
    .help = "For a key that repeats: fail (the default), pair the k-th mention with the k-th row, "
            "or give every mention the first row, the last or all of them.",
};

static const struct policy_options policy_options = {&option_missing, &option_extra,
                                                     &option_duplicates};

static uint32_t *list_extra_items(const pk_match_result *result, size_t count) {
    uint32_t *items = pk_pages_new(count, sizeof *items);
    for (uint32_t item = 0, found = 0; items && found < count; item++)
        if (result->data_notes[item] & PK_NOTE_UNMATCHED)
            items[found++] = item;
    return items;
}

/* Without quotes, a delimiter in a filled field would shift the fields after it. */
static bool check_filling(const struct join *join) {
    struct table *ref = &join->tables[REF];
    const struct layout *layout = &join->tables[DATA].layout;
    bool fills_members = !is_text(layout) && join->tables[DATA].settings->key_parts > 0;
    if (has_quotes(layout->dialect) || is_list(layout) || fills_members)
        return true;
    if (!can_be_written(join->policy.fill, layout->dialect))
        return fail("without quotes, %s cannot be a field of this table",
                    quote(join->policy.fill).text);
    for (size_t item = 0; item < ref->count; item++) {
        if (join->result.positions[item] != PK_NONE)
            continue;
        struct item_fields key = fields_of(ref, item, &ref->arena);
        for (const struct field *part = key.fields; part < key.fields + key.key_parts; part++)
            if (!can_be_written(text_for_filling(*part, &ref->arena), layout->dialect))
                return fail_at(
                    ref->input, part->raw.data,
                    "without quotes, the missing key %s cannot be a field of the other file",
                    quote(part->content).text);
    }
    return true;
}

/* PHYLIP has the number of rows above them, and whatever reads the result will trust it. */
static void warn_of_old_count(const struct table *data, const struct item_order *order) {
    if (!data->settings->is_symmetric || data->layout.header)
        return;
    pk_string title = trimmed(title_of(data));
    size_t rows = count_places(order);
    uint64_t stated;
    if (parse_decimal(title, &stated) != DECIMAL_OK || stated != data->count || stated == rows)
        return;
    warn_at(data->input, title.data, "this title still says %zu, but the result has %s",
            data->count, counted(rows, "row").text);
    explain("A title is copied as it is. If it is the number of rows, change it to %zu in the "
            "result.",
            rows);
}

static bool write_in_order(struct output *output, const struct join *join) {
    struct table *ref = &join->tables[REF];
    const struct table *data = &join->tables[DATA];
    const bool fills = join->policy.missing == MISSING_FILL && join->result.missing > 0;
    if (fills && !find_rows(join->context, ref))
        return report_fault(ref);
    if (fills && !check_filling(join))
        return false;

    size_t extra = join->policy.extra == EXTRA_APPEND ? join->result.extra : 0;
    uint32_t *appended = list_extra_items(&join->result, extra);
    const struct item_order order = {
        .positions = join->result.positions,
        .count = ref->count,
        .next = join->result.next,
        .fill_from = fills ? ref : NULL,
        .fill = join->policy.fill,
        .appended = appended,
        .appended_count = extra,
    };
    warn_of_old_count(data, &order);
    bool ok = (appended || fail_no_memory()) &&
              data->layout.format->write(join->context, output, data, &order);
    pk_pages_free(appended);
    return ok;
}

static bool check_policy_suits(const struct call *call, const struct join *join) {
    const struct table *data = &join->tables[DATA];
    return join->policy.missing != MISSING_FILL || has_column_items(data) ||
           data->layout.format->write_filled ||
           refuse_call(call, "--missing fill would have to invent a %s record; give --missing skip",
                       data->layout.format->name);
}

static int reorder(const struct call *call, struct table_files *files, struct join *join) {
    if (!open_both(call, files) || !read_or_explain(call->context, files->tables))
        return EXIT_FAILED;
    if (!check_policy_suits(call, join))
        return EXIT_WRONG_CALL;
    return exit_status(join_or_explain(call, &policy_options, join) &&
                       write_in_order(call->output, join));
}

static int run_reorder(const struct call *call) {
    struct table_files files = {0};
    struct join join = {.context = call->context, .tables = files.tables};
    if (!read_policy(call, &policy_options, &join.policy) ||
        !read_both_settings(call, FOR_KEYS, FOR_COPYING, files.settings))
        return EXIT_WRONG_CALL;

    int status = reorder(call, &files, &join);
    join_free(&join);
    return close_tables(&files) ? status : EXIT_FAILED;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_missing, &option_fill, &option_extra, &option_duplicates,
                          &option_symmetric, &option_quiet),
};

const struct command command_reorder = {
    .name = "reorder",
    .summary = "Put DATA's rows or columns in REF's order",
    .description = "Prints DATA with its rows in the order of REF's keys. Rows leave as they came, "
                   "byte for byte; a title and header stay on top, and blank rows are left out.\n"
                   "A missing, extra or repeated key is an error unless an option allows it. Under "
                   "--key, a file of one column is a plain list.",
    .example = "$ printf 'oak\\nelm\\nash\\n' > ids.txt\n"
               "$ printf 'n,id\\n1,ash\\n2,oak\\n3,elm\\n' > trees.csv\n"
               "$ permkit reorder ids.txt trees.csv -k id\n"
               "n,id\n2,oak\n3,elm\n1,ash\n",
    .operands = PARAMETERS(&operand_ref, &operand_data),
    .groups = GROUPS(&own_options, &paired_reading_options, &column_options, &equality_options),
    .run = run_reorder,
};
