/* The forms that are lists of numbers: one-line and the two codes. */
#include "io/strings.h"
#include "perms/forms/faults.h"
#include "perms/forms/form.h"
#include "text/decimal.h"
#include "text/number_list.h"
#include "text/number_runs.h"

/* A longer line repays the start of the reader that uses vectors and threads. */
enum { LONGEST_SHORT_LINE = 1024 };

static bool refuse_round_brackets(const struct slice *slice) {
    if (slice->settings->has_from || !starts_with(slice->text, string_of("(")))
        return true;
    fail_at(slice->input, slice->text.data,
            "%s has round brackets, so it could be a cycle or a list", quote(slice->text).text);
    return explain("Say which, with --from cycles or --from one-line.");
}

/* Codes that are joined make a valid code, so nothing else would show the mistake. */
static void warn_of_several_codes(const struct slice *slice, struct draft *draft) {
    const struct form_settings *settings = slice->settings;
    if (!settings->offers_each || !is_code(settings->from) || settings->has_size ||
        !has_list_on_each_line(slice))
        return;
    draft->has_warned = true;
    warn_at(slice->input, slice->text.data,
            "each line is a code by itself, but all are read as one");
    explain("Add --each to read them one by one, or --size %zu to read them as one.", draft->n);
}

static bool parse_any_text(struct slice *slice, uint32_t base, struct draft *draft) {
    struct number_style style = {.base = base, .is_lenient = true};
    struct number_list list;
    if (!read_number_list(slice->context, slice->input, slice->text, style, &list))
        return explain_bad_list(list.text);
    /* With one number a line, as --lines writes them, a large first one is no sign of a count. */
    if (base == 0 && has_lone_count(&list) && shares_line(&list, 1))
        warn_of_lone_count(slice->input, &list);
    buffer_free(&draft->list);
    draft->list = (struct buffer){list.values, list.count};
    draft->n = list.count;
    slice->text = list.text;
    warn_of_several_codes(slice, draft);
    return true;
}

static bool parse_text(struct slice *slice, struct draft *draft) {
    uint32_t base = base_of(slice->settings, slice->settings->from);
    if (!slice->settings->is_each || slice->text.size > LONGEST_SHORT_LINE)
        return parse_any_text(slice, base, draft);
    return buffer_reserve(&draft->list, room_for_list(slice->text)) &&
           (read_short_list(&slice->text, base, draft->list.values, &draft->n) ||
            parse_any_text(slice, base, draft));
}

bool parse_list(struct slice *slice, struct draft *draft) {
    const struct form_settings *settings = slice->settings;
    if (slice->run.array)
        draft->n = slice->run.count;
    else if (!refuse_round_brackets(slice) || !parse_text(slice, draft))
        return false;
    return !settings->has_size || settings->size == draft->n ||
           fail_at(slice->input, settings->is_each ? slice->text.data : NULL,
                   "the list has %s, but --size is %zu", counted(draft->n, "number").text,
                   (size_t)settings->size);
}

bool build_list(const struct slice *slice, const struct draft *draft, uint32_t *values) {
    (void)draft;
    read_npy_values(slice->context, slice->run, base_of(slice->settings, slice->settings->from),
                    values);
    return true;
}

/* As format_decimals(), for numbers below 100. */
static char *format_small_numbers(char *out, const uint32_t *values, size_t n, uint32_t base) {
    for (size_t i = 0; i < n; i++) {
        uint32_t value = values[i] + base;
        *out = (char)('0' + value / 10);
        out += value >= 10;
        *out++ = (char)('0' + value % 10);
        *out++ = ' ';
    }
    return out;
}

static void write_short_list(struct output *output, const uint32_t *values, size_t n,
                             uint32_t base) {
    char text[SHORT_OUTPUT * (LONGEST_DECIMAL + 1)];
    char *out = n < 100 ? format_small_numbers(text, values, n, base)
                        : format_decimals(text, values, n, base, ' ');
    out -= n > 0;
    *out++ = '\n';
    output_bytes(output, text, (size_t)(out - text));
}

bool write_list(const struct sink *sink, const uint32_t *values, size_t n) {
    const struct form_settings *settings = sink->settings;
    uint32_t base = base_of(settings, settings->to);
    if (settings->writes_npy)
        write_npy_values(sink->context, sink->output, values, n, base);
    else if (n == 0 ? !settings->has_lines : settings->is_each && n <= SHORT_OUTPUT)
        write_short_list(sink->output, values, n, base);
    else if (n > 0)
        write_number_list(sink->context, sink->output, values, n, base,
                          settings->has_lines ? '\n' : ' ');
    return true;
}
