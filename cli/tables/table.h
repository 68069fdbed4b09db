/* One file as a list of items with keys: the value that each stage fills in, and hands on. */
#ifndef TABLES_TABLE_H
#define TABLES_TABLE_H

#include "io/input.h"
#include "io/report.h"
#include "npy/array.h"
#include "support/bits.h"
#include "tables/arena.h"
#include "tables/settings.h"

/* What has shown a header that no option, name or rule declares. */
enum header_evidence {
    HEADER_NOT_GUESSED,
    WORD_ABOVE_NUMBERS,
    LAST_OF_COMMENTS,
    /* Than a file with a header, which is to move alike. */
    ONE_ROW_MORE,
    ONE_ROW_MORE_IN_DOUBT, /* since it is just like a row, or the other header is a comment */
};

/* Where a file's parts are, and how its rows split. From the top, a file has a title, a header, a
 * body and a footer. Any of them may be empty. */
struct layout {
    const struct format *format;
    struct dialect dialect;  /* its delimiter is 0 unless the format is text */
    bool is_delimiter_given; /* by an option or a sep= line */
    const char *start;       /* below the lines that are known to be a title */
    const char *header;      /* its first row; NULL if there is none */
    const char *names;       /* where its first name starts, in whichever row */
    const char *body, *end;
    size_t header_rows;
    enum header_evidence header_evidence;
    bool has_comments;        /* as a title that no option declares */
    bool has_rule;            /* as the header's last row */
    const char *rival_header; /* of an earlier table, which the search passed over */
    size_t width;             /* fields in a row */
    size_t named_width;       /* as many as the header accounts for */
    size_t header_shift;      /* the first columns, which have no name: 1 under a short header */
    bool is_one_short;        /* the rows have one more field than the header, shifted or not */
    bool has_row_names;       /* column 1 surely holds R's names for the rows */
    bool must_be_even;        /* the reading rests on that, so any other row is an error */
    enum empty_rows empty_rows;
    const struct missing_marks *marks;
    size_t columns[MOST_COLUMNS]; /* those of the settings, from 0 */
    size_t key_parts, column_count;
};

static inline bool is_text(const struct layout *layout) {
    return layout->dialect.delimiter != 0;
}

static inline bool is_list(const struct layout *layout) {
    return layout->dialect.delimiter == NO_DELIMITER;
}

/* Whether each row starts and ends with a bar, so that its first and last fields are no columns. */
static inline bool is_boxed(const struct layout *layout) {
    return layout->has_rule && layout->dialect.delimiter == '|' &&
           *skip_blanks(layout->names, layout->end) == '|';
}

static inline struct row_shape first_row(const struct layout *layout) {
    return next_filled_row(layout->dialect, layout->body, layout->end);
}

/* The fields that a row needs to hold the columns that are read; at least 1. */
static inline size_t least_width(const struct layout *layout) {
    size_t width = 1;
    for (size_t i = 0; i < layout->column_count; i++)
        width = max_size(width, layout->columns[i] + 1);
    return width;
}

/* One allowance for all the searching that a run does, so that guesses and hints take time in
 * proportion to the input. Everything spends it, but only a search stops when it is gone. */
struct budget {
    size_t left; /* bytes of text that may still be examined */
};

static inline struct budget budget_for(size_t input_size) {
    enum { AT_LEAST = 64 << 20, PASSES = 4 };
    return (struct budget){AT_LEAST + PASSES * input_size};
}

/* Returns whether any is left. */
static inline bool spend(struct budget *budget, size_t bytes) {
    budget->left -= min_size(bytes, budget->left);
    return budget->left > 0;
}

/* What a stage has to say, as a value. Its first line is the matter, and any others are advice. */
struct remark {
    const char *at;  /* in the file; NULL if it is about no one line */
    bool is_warning; /* of one among the doubts; otherwise it is a note */
    char text[3072];
};

/* The rows that a scan has noticed. Each is the first of its kind, or NULL. */
enum odd_row {
    BAD_ROW,    /* where the scan stopped */
    JOINED_ROW, /* its quotes may only be ditto or inch marks */
    LONG_ROW,   /* it has more fields than the header; not every row is measured */
    SHORT_ROW,
    UNSPLIT_ROW, /* it has one field */
    EMPTY_ROW,   /* it was left out, and has delimiters or quotes */
    BLANK_LINE,  /* it was left out, and has neither */
    RUNAWAY_KEY, /* --key-pattern gave up on it */
    ODD_ROW_KINDS,
};

enum { MOST_DOUBTS = 8 };

struct table {
    const struct input *input;
    const struct file_settings *settings;
    struct budget *budget;
    struct layout layout;
    size_t count; /* of items */
    union span *keys;
    struct arena arena;
    /* With their line ends. For REF, they are found only when a message or a result needs them. */
    union span *rows;
    size_t row_count;
    pk_string last_row;
    const char *odd_rows[ODD_ROW_KINDS];
    /* If the items are columns: all the header's fields, and the first that is an item. */
    struct field *names;
    size_t name_count, first_item;
    struct npy_array array; /* if the file is one */

    bool has_run_out_of_memory;
    struct remark fault;               /* why the file cannot be read */
    struct remark doubts[MOST_DOUBTS]; /* why it might be read otherwise; and notes */
    size_t doubt_count;
    bool is_doubt_last; /* and not the fault, for advise() */
};

static inline bool lacks_memory(const struct table *table) {
    return table->has_run_out_of_memory || table->arena.has_failed;
}

static inline bool has_failed(const struct table *table) {
    return *table->fault.text || lacks_memory(table);
}

static inline bool is_array(const struct table *table) {
    return table->array.data != NULL;
}

static inline bool has_column_items(const struct table *table) {
    return table->settings->has_column_items;
}

PK_INLINE pk_string key_at(const struct table *table, size_t item) {
    return span_text(table->input->text.data, table->keys[item]);
}

PK_INLINE pk_string row_at(const struct table *table, size_t row) {
    return span_text(table->input->text.data, table->rows[row]);
}

/* For a message about the first item, before the rows are known. */
static inline const char *start_of_items(const struct table *table) {
    return is_text(&table->layout) ? first_row(&table->layout).start : table->layout.body;
}

/* All above the header, or above the body. It is empty if that is only blank rows. */
pk_string title_of(const struct table *table);

/* With the blank rows above it; empty if there is none. */
pk_string footer_of(const struct table *table);

/* As the header has it, for a column from 0; empty if there is none. */
pk_string name_of_column(const struct layout *layout, size_t column);

/* Of the lines that are not blank, which are all that a footer counts: the last, which is empty if
 * there is none, and their number down to the end of the file. */
pk_string last_filled_line(struct dialect dialect, pk_string lines);
size_t count_filled_lines(const struct table *table, const char *from);

/* The line that starts at `at`, without its end. */
static inline pk_string line_at(const struct table *table, const char *at) {
    return line_in(table->settings->dialect, at, end_of(table->input->text));
}

/* These return false, as fail() does. advise() adds a line to the fault or doubt that came last. */
PRINTF_LIKE(3) bool set_fault(struct table *table, const char *at, const char *format, ...);
PRINTF_LIKE(2) bool advise(struct table *table, const char *format, ...);
bool run_out_of_memory(struct table *table);

/* A note is for what is too slight for a warning. */
PRINTF_LIKE(4)
void add_remark(struct table *table, bool is_warning, const char *at, const char *format, ...);

#define add_doubt(table, ...) add_remark(table, true, __VA_ARGS__)

bool has_doubt_at(const struct table *table, const char *at);

bool check_item_count(struct table *table, size_t count);

/* The line that starts at `at`, ready for a message. */
struct phrase quote_line(const struct table *table, const char *at);

/* What a scan is to keep of each item, as bits. */
enum { WANT_KEYS = 1, WANT_ROWS = 2 };

/* Makes room in `keys`, `rows` or both. */
bool allocate_items(struct table *table, size_t count, uint32_t wanted);

/* An unread table of the same file, for trying other settings. */
struct table table_under(const struct table *table, const struct file_settings *settings);

/* Ends a trial. If it `is_better`, the table takes its reading and keeps its own settings. Returns
 * whether that happened. */
bool table_end_trial(struct table *table, struct table *trial, bool is_better);

/* Frees and forgets what was read. */
void table_clear(struct table *table);

/* The one or two files of a command, with all that their tables point to. A file alone is DATA.
 * Start from zeros, fill in the settings, and do not move it while a file is open. */
struct table_files {
    struct file_settings settings[SIDES];
    struct input inputs[SIDES];
    struct table tables[SIDES];
    struct budget budget;
    struct missing_marks marks;
};

/* Leaves the table unread. These two report their faults. */
bool open_table(struct table_files *files, enum side side, const char *path);

/* Closes those that are open, and fails if one has changed meanwhile. */
bool close_tables(struct table_files *files);

#endif
