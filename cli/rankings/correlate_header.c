#include "rankings/correlate_header.h"

#include "tables/guess/looks.h"
#include "text/decimal.h"

/* Rising years, and the 0, 1, 2 of pandas, are numbers too. */
static bool are_names_like_data(const struct number_matrix *matrix) {
    enum { FIRST_YEAR = 1700, LAST_YEAR = 2200 };
    bool rises = true;
    uint64_t last = 0;
    for (size_t i = 0; i < matrix->count; i++) {
        uint64_t value = 0;
        if (kind_of_cell(matrix->names[i]) == WORD)
            return false;
        rises &= parse_decimal(matrix->names[i], &value) == DECIMAL_OK &&
                 (value >= FIRST_YEAR && value <= LAST_YEAR ? value > last
                                                            : i == 0 || value == last + 1);
        last = value;
    }
    return !rises;
}

/* If a column was asked for by name, the header is certain, and reading has raised its doubts. */
void warn_of_header(const struct table *table, const struct number_matrix *matrix) {
    const struct file_settings *settings = table->settings;
    const struct layout *layout = &table->layout;
    if (!layout->header || has_named_column(settings))
        return;
    if (!settings->header_scope && are_names_like_data(matrix)) {
        warn_at(table->input, layout->header, "this holds numbers, but is taken as the header: %s",
                quote_line(table, layout->header).text);
        explain("Give --header if it is one, or --no-header if it is not.");
    }
    if (layout->is_one_short && !layout->has_row_names && settings->row_names == UNSAID) {
        warn_at(table->input, layout->header,
                "this header is one field short, and is taken to name columns %zu onward",
                1 + layout->header_shift);
        explain("Give --row-names if column 1 has no name, or --no-row-names if it has the first.");
    }
}
