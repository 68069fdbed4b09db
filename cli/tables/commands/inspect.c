#include "call/options.h"
#include "tables/commands/table_files.h"
#include "tables/explain/remarks.h"
#include "tables/explain/summary.h"

static int show_reading(const struct call *call, struct table *table) {
    report_doubts(table);
    return exit_status(write_summary(call->output, table, call_has(call, &option_json)));
}

static int run_inspect(const struct call *call) {
    struct file_settings settings;
    int status = read_file_settings(call, BOTH_SIDES, &settings);
    settings.purpose = settings.key_parts > 0 ? FOR_POSITIONS : FOR_MOVING;
    return status == EXIT_DONE ? run_on_one_file(call, &operand_file, &settings, show_reading)
                               : status;
}

static const struct option_group own_options = {
    .title = "Options",
    .options = PARAMETERS(&option_json),
};

const struct command command_inspect = {
    .name = "inspect",
    .summary = "Show how a file is read, and which options read it that way",
    .description = "Shows how FILE is read: its delimiter, title, header and footer, and its first "
                   "keys. The options on the last line give the same reading without any guess.\n"
                   "Without --key, a file that splits evenly is read as a table.",
    .example = "$ printf 'Trees\\nid;height\\noak;20\\nelm;25\\n' > trees.csv\n"
               "$ permkit inspect trees.csv -k id | head -n 7\n"
               "format: text\ndelimiter: ;\nquotes: double\ntitle_lines: 1\nheader_rows: 1\n"
               "columns: 2\nitems: 2\n",
    .operands = PARAMETERS(&operand_file),
    .groups = GROUPS(&own_options, &reading_options),
    .run = run_inspect,
};
