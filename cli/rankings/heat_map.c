#include "rankings/heat_map.h"

#include "io/utf8.h"
#include "text/svg.h"

#include <math.h>
#include <unistr.h>
#include <uniwidth.h>

/* ---- Colours ---- */

/* Shades run from -STEPS to STEPS. */
enum { STEPS = 20, NA_SHADE = STEPS + 1 };

static int shade_of(double entry) {
    return isnan(entry) ? NA_SHADE : (int)((entry + 1) * (double)STEPS + 0.5) - STEPS;
}

/* From red through white to blue, which the colour-blind can tell apart too; NA is grey. */
static uint32_t colour_of(int shade) {
    static const int white[] = {247, 247, 247};
    static const int red[] = {178, 36, 28};
    static const int blue[] = {23, 80, 143};
    if (shade == NA_SHADE)
        return 0xa0a0a0;
    const int *full = shade < 0 ? red : blue;
    int depth = shade < 0 ? -shade : shade;
    uint32_t colour = 0;
    for (size_t i = 0; i < 3; i++)
        colour = colour << 8 | (uint32_t)(white[i] + (full[i] - white[i]) * depth / STEPS);
    return colour;
}

/* ---- Names ---- */

enum { MOST_CHARACTERS = 32, LONGEST_CHARACTER = 4 };

struct label {
    char text[(MOST_CHARACTERS + 1) * LONGEST_CHARACTER + 1];
    int width; /* in tenths of the font's size; a generous guess, since the viewer picks the font */
};

static int width_of(uint32_t code_point) {
    if (code_point < 0x80 && strchr("mwMW@%", (int)code_point))
        return 10;
    if (code_point >= 0x80)
        return uc_width(code_point, "UTF-8") > 1 ? 11 : 8;
    return code_point >= 'A' && code_point <= 'Z' ? 8 : 7;
}

/* Names often differ only at their ends, so a long one loses its middle. */
static struct label label_of(pk_string name) {
    size_t count = 0;
    for (size_t i = 0; i < name.size; i++)
        count += (name.data[i] & 0xc0) != 0x80;
    struct label label = {0};
    size_t size = 0;
    for (size_t i = 0, seen = 0; i < name.size && size + LONGEST_CHARACTER < sizeof label.text;
         i++) {
        bool is_start = (name.data[i] & 0xc0) != 0x80;
        seen += is_start;
        if (count <= MOST_CHARACTERS || seen < MOST_CHARACTERS / 2 ||
            count - seen < MOST_CHARACTERS / 2)
            label.text[size++] = (char)(name.data[i] != '\0' ? name.data[i] : '\1');
        else if (is_start && seen == MOST_CHARACTERS / 2)
            size += (size_t)u8_uctomb((uint8_t *)label.text + size, 0x2026, 3);
    }
    for (size_t i = 0; i < size;) {
        uint32_t code_point;
        size_t length = decode_utf8((pk_string){label.text + i, size - i}, &code_point);
        label.width += width_of(length > 0 ? code_point : '@');
        i += length > 0 ? length : 1;
    }
    return label;
}

/* ---- The page ---- */

enum {
    GAP = 6,
    SIDE_FOR_FIGURES = 34,
    /* The title and the legend, before they are scaled. */
    MARGIN = 16,
    TITLE_WIDTH = 160,
    TITLE_HEIGHT = 44,
    LEGEND_WIDTH = 84,
    LEGEND_STEP = 4,
    BAR_WIDTH = 16,
    BAR_HEIGHT = (2 * STEPS + 1) * LEGEND_STEP,
    LEGEND_HEIGHT = BAR_HEIGHT + 2 * BAR_WIDTH,
};

struct page {
    int side, font_size; /* of a cell, and of a name */
    int angle;           /* by which the names on top are turned */
    int left, top, frame_width, frame_height;
    int scale; /* a large map is first seen from afar, so its title and legend grow with it */
    int width, height;
};

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int widest_label(struct map_axis axis, int font_size) {
    int widest = 0;
    for (size_t i = 0; i < axis.count; i++)
        widest = larger(widest, label_of(axis.names[i]).width * font_size / 10);
    return widest;
}

static struct page lay_out(const struct heat_map *map) {
    int count = larger((int)map->down.count, (int)map->across.count);
    struct page page = {.side = count <= 4 ? 100 : larger(11, 560 / larger(count, 9))};
    if (count <= 24)
        page.side = larger(page.side, SIDE_FOR_FIGURES);
    page.font_size = page.side >= SIDE_FOR_FIGURES ? 12 : page.side >= 14 ? 11 : 9;
    page.frame_width = (int)map->across.count * page.side;
    page.frame_height = (int)map->down.count * page.side;
    page.scale =
        1 + (page.frame_width < page.frame_height ? page.frame_width : page.frame_height) / 1000;
    int widest = widest_label(map->across, page.font_size);
    page.angle = widest < page.side ? 0 : page.side >= SIDE_FOR_FIGURES ? 45 : 90;
    int slanted = page.angle == 45 ? widest * 5 / 7 : 0;
    page.left = MARGIN * page.scale + widest_label(map->down, page.font_size) + GAP;
    page.top = TITLE_HEIGHT * page.scale + page.font_size + (page.angle == 90 ? widest : slanted);
    page.width = larger(page.left + page.frame_width + larger(LEGEND_WIDTH * page.scale, slanted),
                        TITLE_WIDTH);
    page.height = page.top + larger(page.frame_height, LEGEND_HEIGHT) + MARGIN * page.scale;
    return page;
}

/* Lengths from here on are from the top left corner of the cells. */

/* From the middle of a line of text. */
static int to_baseline(int font_size) {
    return font_size * 35 / 100;
}

static void draw_row_name(struct output *svg, pk_string name, int middle, const struct page *page) {
    output_format(svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", -GAP,
                  middle + to_baseline(page->font_size));
    svg_text(svg, label_of(name).text);
    output_text(svg, "</text>\n");
}

static void draw_column_name(struct output *svg, pk_string name, int middle,
                             const struct page *page) {
    output_format(svg, "<text transform=\"translate(%d %d) rotate(%d)\"%s>",
                  middle + (page->angle == 90 ? to_baseline(page->font_size) : 0), -GAP,
                  -page->angle, page->angle == 0 ? " text-anchor=\"middle\"" : "");
    svg_text(svg, label_of(name).text);
    output_text(svg, "</text>\n");
}

static void draw_names(struct output *svg, const struct heat_map *map, const struct page *page) {
    output_format(svg, "<g font-size=\"%d\">\n", page->font_size);
    for (size_t i = 0; i < map->down.count || i < map->across.count; i++) {
        int middle = (int)i * page->side + page->side / 2;
        if (i < map->down.count)
            draw_row_name(svg, map->down.names[i], middle, page);
        if (i < map->across.count)
            draw_column_name(svg, map->across.names[i], middle, page);
    }
    output_text(svg, "</g>\n");
}

/* The cells of one shade in a row are the dashes of one thick line, which keeps the file small. */
static void draw_shade(struct output *svg, const struct heat_map *map, size_t row, int shade) {
    const double *entries = map->entries + row * map->across.count;
    bool has_begun = false;
    for (size_t column = 0; column < map->across.count; column++) {
        if (shade_of(entries[column]) != shade)
            continue;
        if (!has_begun)
            output_format(svg, "<path stroke=\"#%06x\" d=\"", colour_of(shade));
        has_begun = true;
        output_format(svg, "M%zu %zuh1", column, row);
    }
    if (has_begun)
        output_text(svg, "\"/>\n");
}

static void draw_cells(struct output *svg, const struct heat_map *map, const struct page *page) {
    output_format(svg,
                  "<g transform=\"scale(%d) translate(0 .5)\" shape-rendering=\"crispEdges\">\n",
                  page->side);
    for (size_t row = 0; row < map->down.count; row++)
        for (int shade = -STEPS; shade <= NA_SHADE; shade++)
            draw_shade(svg, map, row, shade);
    output_format(svg, "</g>\n<rect width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"gray\"/>\n",
                  page->frame_width, page->frame_height);
}

static void draw_figures(struct output *svg, const struct heat_map *map, const struct page *page) {
    int font_size = page->side > 50 ? 13 : 10;
    output_format(svg, "<g text-anchor=\"middle\" font-size=\"%d\">\n", font_size);
    for (size_t k = 0; k < map->down.count * map->across.count; k++) {
        double entry = map->entries[k];
        output_format(svg, "<text x=\"%d\" y=\"%d\"%s>",
                      (int)(k % map->across.count) * page->side + page->side / 2,
                      (int)(k / map->across.count) * page->side + page->side / 2 +
                          to_baseline(font_size),
                      fabs(entry) > 0.7 ? " fill=\"white\"" : "");
        if (isnan(entry))
            output_text(svg, "NA</text>\n");
        else
            output_format(svg, "%.2f</text>\n", fabs(entry) < 0.005 ? 0 : entry);
    }
    output_text(svg, "</g>\n");
}

static void draw_swatch(struct output *svg, int y, int height, int shade) {
    output_format(svg, "<rect y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", y, BAR_WIDTH,
                  height, colour_of(shade));
}

static void draw_legend(struct output *svg, const struct page *page) {
    enum { TO_BASELINE = 4, NA_TOP = BAR_HEIGHT + BAR_WIDTH };
    output_format(svg, "<g transform=\"translate(%d) scale(%d)\">\n",
                  page->frame_width + MARGIN * page->scale, page->scale);
    for (int shade = STEPS; shade >= -STEPS; shade--) {
        int y = (STEPS - shade) * LEGEND_STEP;
        draw_swatch(svg, y, LEGEND_STEP, shade);
        if (shade % (STEPS / 2) == 0)
            output_format(svg, "<text x=\"%d\" y=\"%d\">%g</text>\n", BAR_WIDTH + GAP,
                          y + LEGEND_STEP / 2 + TO_BASELINE, (double)shade / (double)STEPS);
    }
    draw_swatch(svg, NA_TOP, BAR_WIDTH, NA_SHADE);
    output_format(svg, "<text x=\"%d\" y=\"%d\">NA</text>\n</g>\n", BAR_WIDTH + GAP,
                  NA_TOP + BAR_WIDTH / 2 + TO_BASELINE);
}

void write_heat_map(struct output *svg, const struct heat_map *map) {
    struct page page = lay_out(map);
    svg_begin(svg, page.width, page.height, map->title);
    output_format(svg, "<text transform=\"scale(%d)\" x=\"%d\" y=\"%d\" font-size=\"15\">",
                  page.scale, MARGIN, TITLE_HEIGHT - MARGIN);
    svg_text(svg, map->title);
    output_format(svg, "</text>\n<g transform=\"translate(%d %d)\">\n", page.left, page.top);
    draw_names(svg, map, &page);
    draw_cells(svg, map, &page);
    if (page.side >= SIDE_FOR_FIGURES)
        draw_figures(svg, map, &page);
    draw_legend(svg, &page);
    output_text(svg, "</g>\n");
    svg_end(svg);
}
