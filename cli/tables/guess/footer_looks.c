#include "tables/guess/footer_looks.h"

#include "tables/guess/looks.h"
#include "tables/guess/margins.h"

enum { LONGEST_FOOTER = 8 };

/* What a row has that prose lacks, as bits. */
enum { HAS_QUOTES = 1, HAS_TAB = 2, HAS_NUMBER = 4, HAS_GAP = 8 };

struct row {
    struct row_shape shape;
    uint32_t marks;
    bool starts_filled, starts_with_phrase;
};

/* Marks matter only between spaces, where a sentence may be as wide as a row. */
static struct row look_at(const struct layout *layout, struct row_shape shape) {
    pk_string text = between(shape.start, shape.line_end);
    pk_string first = trimmed(field_in(layout->dialect, text, 0).content);
    struct row row = {shape, 0, first.size > 0, first_word(first).size < first.size};
    if (layout->dialect.delimiter != SPACE_RUNS)
        return row;
    row.marks = memchr(text.data, '\t', text.size) ? HAS_TAB : 0;
    for (struct row_reader reader = start_row(layout->dialect, text.data, end_of(text));
         !reader.has_ended;) {
        struct field field = read_field(&reader);
        enum cell_kind kind = kind_of_cell(field.content);
        row.marks |= is_quoted(field)   ? HAS_QUOTES
                     : kind == NUMBER   ? HAS_NUMBER
                     : kind == NO_VALUE ? HAS_GAP
                                        : 0;
    }
    return row;
}

/* What the rows above some point have in common. */
struct rows_seen {
    size_t count, narrowest, widest;
    uint32_t marks;
    bool has_phrase;
};

static void add_row(struct rows_seen *seen, struct row row) {
    *seen = (struct rows_seen){seen->count + 1, min_size(seen->narrowest, row.shape.width),
                               max_size(seen->widest, row.shape.width), seen->marks & row.marks,
                               seen->has_phrase || row.starts_with_phrase};
}

/* One row with a number in it is too little to go by. */
static bool lacks_marks(struct row row, const struct rows_seen *above) {
    return row.marks == 0 && above->marks != 0 && (above->count > 1 || above->marks != HAS_NUMBER);
}

/* A spreadsheet pads a line of text to the table's width. */
static bool is_unusual(const struct layout *layout, struct row row, const struct rows_seen *above) {
    return row.shape.width != layout->width || row.shape.filled == 1 || lacks_marks(row, above);
}

static bool is_prose(const struct layout *layout, struct row row, const struct rows_seen *above) {
    bool is_shortest = row.shape.width < above->narrowest;
    bool is_one_cell = row.shape.filled == 1 && row.starts_filled;
    bool lacks_key = layout->key_parts > 0 && layout->columns[0] > 0;
    bool is_sentence =
        layout->dialect.delimiter == SPACE_RUNS && row.shape.width > above->widest + 2;
    return is_sentence || (is_one_cell && (is_shortest || lacks_key)) ||
           (row.starts_with_phrase && (is_shortest || !above->has_phrase)) ||
           lacks_marks(row, above);
}

struct place {
    const char *row; /* NULL if there is none */
    size_t rows_above;
};

/* The unusual rows since the last usual one. */
struct ending {
    bool has_begun;
    struct rows_seen above;
    struct place after_gap; /* the first that stands below a blank row */
    struct place prose;     /* the first from which all are prose */
};

static void extend(struct ending *ending, const struct layout *layout, struct row row,
                   size_t rows_above, bool is_after_gap) {
    if (is_after_gap && !ending->after_gap.row)
        ending->after_gap = (struct place){row.shape.start, rows_above};
    if (!is_prose(layout, row, &ending->above))
        ending->prose.row = NULL;
    else if (!ending->prose.row)
        ending->prose = (struct place){row.shape.start, rows_above};
    ending->has_begun = true;
}

/* A footer is short, and hardly longer than its table. */
static bool could_start_footer(struct place place, size_t rows) {
    return place.row && rows - place.rows_above <= min_size(LONGEST_FOOTER, place.rows_above + 1);
}

static struct rows_seen start_with_header(const struct layout *layout) {
    uint32_t marks = HAS_TAB;
    if (layout->header)
        marks = look_at(layout, measure_row(layout->dialect, layout->names, layout->end)).marks;
    return (struct rows_seen){.narrowest = SIZE_MAX,
                              .marks = (marks & (HAS_QUOTES | HAS_TAB)) | HAS_NUMBER};
}

/* Most files end in a usual row, and are not read again. */
static bool may_have_footer(const struct layout *layout) {
    pk_string line = last_filled_line(between(layout->body, layout->end));
    if (is_list(layout) || line.size == 0)
        return false;
    struct rows_seen seen = start_with_header(layout);
    add_row(&seen, look_at(layout, first_row(layout)));
    seen.count++;
    return is_unusual(layout, look_at(layout, measure_row(layout->dialect, line.data, layout->end)),
                      &seen);
}

const char *find_likely_footer(const struct layout *layout) {
    if (!may_have_footer(layout))
        return NULL;
    struct rows_seen seen = start_with_header(layout);
    struct row last = look_at(layout, first_row(layout));
    struct ending ending = {0};
    for (struct row_shape next;
         (next = next_filled_row(layout->dialect, last.shape.next, layout->end)).start <
         layout->end;) {
        struct row row = look_at(layout, next);
        add_row(&seen, last);
        if (!ending.has_begun)
            ending.above = seen;
        if (is_unusual(layout, row, &ending.above))
            extend(&ending, layout, row, seen.count, next.start > last.shape.next);
        else
            ending = (struct ending){0};
        last = row;
    }
    if (could_start_footer(ending.prose, seen.count + 1))
        return ending.prose.row;
    if (could_start_footer(ending.after_gap, seen.count + 1))
        return ending.after_gap.row;
    bool stands_out =
        last.shape.width < seen.narrowest || (ending.has_begun && is_prose(layout, last, &seen));
    return seen.count > 0 && stands_out ? last.shape.start : NULL;
}
