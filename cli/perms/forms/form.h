/* The table of forms. Each form of a permutation is parsed from an excerpt of an input, built into
 * a list of values, and written from one. */
#ifndef PERMS_FORMS_FORM_H
#define PERMS_FORMS_FORM_H

#include "io/progress.h"
#include "npy/numbers.h"

/* In the order of the choices of --from and --to. */
enum form { FORM_ONE_LINE, FORM_CYCLES, FORM_INVERSION_TABLE, FORM_LEHMER, FORM_RANK, FORM_GAP };

static inline bool is_code(enum form form) {
    return form == FORM_INVERSION_TABLE || form == FORM_LEHMER;
}

static inline bool is_cycles(enum form form) {
    return form == FORM_CYCLES || form == FORM_GAP;
}

struct form_settings {
    enum form from, to;
    bool has_from, has_size;
    uint64_t size;
    uint32_t base;
    bool has_lines, writes_npy;
    bool is_each;     /* each line, or row of a .npy file, is a permutation */
    bool is_one_pass; /* under that, so a stream need not be kept */
    bool offers_each; /* the command has --each, but was not given it */
};

/* What a form's numbers count from. */
static inline uint32_t base_of(const struct form_settings *settings, enum form form) {
    return is_code(form) ? 0 : form == FORM_GAP ? 1 : settings->base;
}

/* Among many permutations, the stages of one are too short to show. */
static inline void announce_stage(const struct form_settings *settings, const char *name) {
    if (!settings->is_each)
        progress_stage(name);
}

/* An array that serves one permutation after another. All zeros is an empty one. */
struct buffer {
    uint32_t *values;
    size_t room;
};

/* Makes room for `count` values, and may lose those that were there. */
bool buffer_reserve(struct buffer *buffer, size_t count);
void buffer_free(struct buffer *buffer);

/* The part of an input that holds one permutation. */
struct excerpt {
    pk_context *context;
    const struct form_settings *settings;
    const struct input *input;
    pk_string text;     /* trimmed */
    struct npy_run run; /* in place of the text, if `run.array` is set */
};

/* As the library lists them. */
struct cycles {
    uint32_t *elements, *ends;
    size_t element_count, count;
};

void cycles_free(struct cycles *cycles);

/* What parsing finds. Its memory follows the length of the text and not the numbers in it, so that
 * a size can be refused before anything of that size is allocated. */
struct parsed {
    size_t n;
    struct buffer list; /* a list in a text is read into this, and needs no building */
    struct cycles cycles;
    bool has_warned; /* a warning is given once for a file, not for each line */
};

/* Up to this many numbers are written from the stack, since threads take longer to start. */
enum { SHORT_OUTPUT = 512 };

/* Where permutations go, and in which form. */
struct form_writer {
    pk_context *context;
    const struct form_settings *settings;
    struct output *output;
};

/* May narrow the excerpt to where the entries stand. The caller frees `*parsed`. */
typedef bool form_parse_fn(struct excerpt *excerpt, struct parsed *parsed);

/* Fills parsed->n values. They are valid, unless the form is a list. */
typedef bool form_build_fn(const struct excerpt *excerpt, const struct parsed *parsed,
                           uint32_t *values);

/* Takes valid values. */
typedef bool form_write_fn(const struct form_writer *writer, const uint32_t *values, size_t n);

form_parse_fn parse_list, parse_cycles, parse_rank;
form_build_fn build_list, build_cycles, build_rank;
form_write_fn write_list, write_cycles, write_rank;

struct form_methods {
    const char *meaning;
    bool is_list; /* and so fit for a .npy file */
    form_parse_fn *parse;
    form_build_fn *build;
    form_write_fn *write;
};

/* Both by enum form. The names end in NULL, as the choices of an option do. */
extern const struct form_methods form_table[];
extern const char *const form_names[];

/* The list that a form is built as, and written from. */
static inline enum form list_form(enum form form) {
    return form_table[form].is_list ? form : FORM_ONE_LINE;
}

typedef pk_status conversion_fn(pk_context *context, const uint32_t *in, size_t n, uint32_t *out);

/* The library's function from one list to another. */
conversion_fn *list_conversion(enum form from, enum form to);

/* Reports the entry that a library call refused with PK_OUT_OF_RANGE or PK_REPEATED. */
bool fail_bad_value(const struct excerpt *excerpt, const uint32_t *values, size_t n,
                    pk_status status);

/* Reports an entry of a list of positions that is not among so many rows. */
bool fail_bad_position(const struct excerpt *excerpt, const uint32_t *values, size_t index,
                       size_t rows);

/* Adds the hint for a 0 among values that count from 1. */
bool explain_zero(void);

/* Whether the excerpt's whole input is two or more lines, each by itself a valid list of two or
 * more numbers. */
bool has_list_on_each_line(const struct excerpt *excerpt);

/* Reports a rank of n! or more, whose digits are in `input` unless that is NULL. */
bool fail_rank_too_large(const struct input *input, pk_string digits, size_t n);

/* Fails unless a permutation of n items can have this form. */
bool require_form_limit(enum form form, uint64_t n);

#endif
