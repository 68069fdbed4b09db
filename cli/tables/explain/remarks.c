#include "tables/explain/remarks.h"

static void report(const struct table *table, const struct remark *remark, bool is_fault) {
    pk_string line = first_line(string_of(remark->text));
    if (is_fault)
        fail_at(table->input, remark->at, "%.*s", (int)line.size, line.data);
    else if (!remark->is_warning)
        note_at(table->input, remark->at, "%.*s", (int)line.size, line.data);
    else
        warn_at(table->input, remark->at, "%.*s", (int)line.size, line.data);
    while (*end_of(line)) {
        line = first_line(string_of(end_of(line) + 1));
        explain("%.*s", (int)line.size, line.data);
    }
}

bool report_fault(const struct table *table) {
    if (lacks_memory(table))
        return fail_no_memory();
    if (*table->fault.text) /* or the reader of a .npy header has spoken */
        report(table, &table->fault, true);
    return false;
}

bool report_pair_fault(const struct table tables[SIDES]) {
    return report_fault(&tables[has_failed(&tables[REF]) ? REF : DATA]);
}

void report_doubts(struct table *table) {
    for (size_t i = 0; i < table->doubt_count; i++)
        if (table->doubts[i].is_warning || !table->settings->is_quiet)
            report(table, &table->doubts[i], false);
    table->doubt_count = 0;
    table->is_doubt_last = false;
}

static void describe_keys(const struct table *table, struct phrase *text) {
    const struct layout *layout = &table->layout;
    if (has_column_items(table) && table->first_item > 0)
        phrase_add(text, ", and columns through %s kept in place",
                   quote(table->names[table->first_item - 1].content).text);
    for (size_t part = 0; part < layout->key_parts && !is_list(layout); part++)
        phrase_add(text, "%s%zu", part == 0 ? ", and the key in column " : ",",
                   layout->columns[part] + 1);
}

void explain_reading(const struct table *table) {
    const struct layout *layout = &table->layout;
    if (!is_text(layout) || (is_list(layout) && !layout->header))
        return;
    struct phrase text = {""};
    if (is_list(layout))
        phrase_add(&text, "as a list");
    else
        phrase_add(&text, "as split at %s", name_of_delimiter(layout->dialect.delimiter)->plural);
    if (layout->header)
        phrase_add(&text, ", with a header on line %zu%s",
                   input_line_of(table->input, layout->header),
                   layout->header_shift ? " that names columns 2 onward" : "");
    describe_keys(table, &text);
    explain("%s was read %s.", table->input->name.text, text.text);
}
