/* The forms that are lists of numbers: one-line and the two codes. */
#include "forms/faults.h"
#include "forms/form.h"
#include "text/number_list.h"
#include "text/strings.h"

static uint32_t base_of(const struct form_settings *settings, enum form form) {
    return is_code(form) ? 0 : settings->base;
}

static bool refuse_round_brackets(const struct slice *slice) {
    if (slice->settings->has_from || !starts_with(slice->text, string_of("(")))
        return true;
    fail_at(slice->input, slice->text.data,
            "%s has round brackets, so it could be a cycle or a list", quote(slice->text).text);
    return explain("Say which, with --from cycles or --from one-line.");
}

static bool parse_text(struct slice *slice, struct draft *draft) {
    struct number_style style = {.base = base_of(slice->settings, slice->settings->from)};
    struct number_list list;
    if (!read_number_list(slice->context, slice->input, slice->text, style, &list))
        return explain_bad_list(list.text);
    /* With one number a line, as --lines writes them, a large first one is no sign of a count. */
    if (style.base == 0 && has_lone_count(&list) && shares_line(&list, 1))
        warn_of_lone_count(slice->input, &list);
    draft->values = list.values;
    draft->n = list.count;
    slice->text = list.text;
    return true;
}

bool parse_list(struct slice *slice, struct draft *draft) {
    const struct form_settings *settings = slice->settings;
    if (slice->run.array)
        draft->n = slice->run.count;
    else if (!refuse_round_brackets(slice) || !parse_text(slice, draft))
        return false;
    return !settings->has_size || settings->size == draft->n ||
           fail_at(slice->input, NULL, "the list has %s, but --size is %zu",
                   counted(draft->n, "number").text, (size_t)settings->size);
}

bool build_list(const struct slice *slice, const struct draft *draft, uint32_t *values) {
    (void)draft;
    read_npy_values(slice->context, slice->run, base_of(slice->settings, slice->settings->from),
                    values);
    return true;
}

bool write_list(const struct sink *sink, const uint32_t *values, size_t n) {
    const struct form_settings *settings = sink->settings;
    uint32_t base = base_of(settings, settings->to);
    if (settings->writes_npy)
        write_npy_values(sink->context, sink->output, values, n, base);
    else if (n > 0)
        write_number_list(sink->context, sink->output, values, n, base,
                          settings->has_lines ? '\n' : ' ');
    else if (!settings->has_lines)
        output_text(sink->output, "\n");
    return true;
}
