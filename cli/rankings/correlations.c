#include "rankings/correlations.h"

#include "io/progress.h"
#include "npy/header.h"
#include "rankings/heat_map.h"
#include "support/pages.h"
#include "text/figures.h"

static void write_table(struct output *output, const struct number_matrix *matrix,
                        const double *entries) {
    struct figures figures = figures_begin_row(output, false);
    figure_heading(&figures, "");
    for (size_t column = 0; column < matrix->count; column++)
        figure_text(&figures, "", matrix->names[column]);
    figures_end(&figures);
    for (size_t row = 0; row < matrix->count && !output->error; row++) {
        figures = figures_begin_row(output, false);
        figure_text(&figures, "", matrix->names[row]);
        for (size_t column = 0; column < matrix->count; column++)
            figure_real(&figures, "", entries[row * matrix->count + column]);
        figures_end(&figures);
    }
}

static void write_array(struct output *output, size_t count, const double *entries) {
    const char *type = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ">f8" : "<f8";
    write_npy_header(output, type, &(struct npy_shape){2, {count, count}});
    output_bytes(output, entries, count * count * sizeof *entries);
}

static bool plot(struct output *output, const struct number_matrix *matrix,
                 const struct correlation_settings *settings, const double *coefficients) {
    struct output *svg = output_open_side(output, settings->plot_path);
    const char *title =
        settings->method == PK_CORRELATION_KENDALL ? "Kendall's tau-b" : "Spearman's rho";
    if (svg)
        write_heat_map(svg, &(struct heat_map){title, matrix->names, matrix->count, coefficients});
    return svg != NULL;
}

bool write_correlations(pk_context *context, struct output *output,
                        const struct number_matrix *matrix,
                        const struct correlation_settings *settings) {
    const size_t count = matrix->count;
    double *coefficients =
        pk_pages_new(count, count * (settings->wants_p_values ? 2 : 1) * sizeof *coefficients);
    if (!coefficients)
        return fail_no_memory();
    double *p_values = settings->wants_p_values ? coefficients + count * count : NULL;
    const double *entries = p_values ? p_values : coefficients;
    progress_stage("correlating");
    bool ok = succeeded(pk_correlation_matrix(context, matrix->columns, count, matrix->rows,
                                              settings->method, coefficients, p_values)) &&
              (!settings->plot_path || plot(output, matrix, settings, coefficients));
    if (ok && settings->writes_npy)
        write_array(output, count, entries);
    else if (ok)
        write_table(output, matrix, entries);
    pk_pages_free(coefficients);
    return ok;
}
