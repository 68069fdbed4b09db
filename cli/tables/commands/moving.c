#include "tables/commands/moving.h"

#include "call/options.h"
#include "tables/formats/format.h"

const struct parameter option_undo = {
    .name = "undo",
    .help = "Apply the inverse, which restores a file that the permutation was applied to.",
};

static const struct parameter option_columns = {
    .name = "columns",
    .help = "Move DATA's columns in place of its rows.",
};

static const struct parameter option_keep = {
    .name = "keep",
    .kind = VALUE_TEXT,
    .value_name = "COLUMN",
    .help = "Keep all columns through this one in front (default: none).",
};

const struct option_group moving_options = {
    .title = "Matrices",
    .options = PARAMETERS(&option_columns, &option_keep, &option_symmetric),
};

int read_moving_settings(const struct call *call, struct file_settings *settings) {
    int status = read_file_settings(call, BOTH_SIDES, settings);
    settings->purpose = FOR_MOVING;
    settings->is_symmetric = call_has(call, &option_symmetric);
    settings->has_column_items = settings->is_symmetric || call_has(call, &option_columns);
    return status == EXIT_DONE ? read_keep(call, &option_keep, settings) : status;
}

int check_result_name(const struct call *call, const struct table *data) {
    if (wants_npy(call) && data->layout.format != &format_npy)
        return wrong_call(call, "%s is text, which a .npy file cannot hold",
                          data->input->name.text);
    return EXIT_DONE;
}

bool write_moved(const struct call *call, const struct table *data, uint32_t *positions,
                 size_t count) {
    if (call_has(call, &option_undo) &&
        !succeeded(pk_invert(call->context, positions, count, positions)))
        return false;
    return data->layout.format->write(call->context, call->output, data,
                                      &(struct item_order){.positions = positions, .count = count});
}
