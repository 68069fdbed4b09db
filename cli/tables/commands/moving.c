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

bool read_moving_settings(const struct call *call, enum purpose purpose,
                          struct file_settings *settings) {
    if (!read_file_settings(call, BOTH_SIDES, purpose, settings))
        return false;
    settings->is_symmetric = call_has(call, &option_symmetric);
    settings->has_column_items = settings->is_symmetric || call_has(call, &option_columns);
    return read_keep(call, &option_keep, settings);
}

bool check_output_suits(const struct call *call, const struct table *data) {
    return is_array(data) || !wants_npy(call) ||
           refuse_call(call, "%s is text, which a .npy file cannot hold", data->input->name.text);
}

bool undo_if_asked(const struct call *call, uint32_t *perm, size_t n) {
    return !call_has(call, &option_undo) || succeeded(pk_invert(call->context, perm, n, perm));
}

bool write_moved(const pk_context *context, struct output *output, const struct table *data,
                 const uint32_t *positions, size_t count) {
    return data->layout.format->write(context, output, data,
                                      &(struct item_order){.positions = positions, .count = count});
}
