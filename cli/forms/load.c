#include "forms/load.h"

#include "call/common_options.h"
#include "forms/cycles.h"
#include "forms/faults.h"
#include "forms/rank.h"
#include "npy/numbers.h"
#include "support/bits.h"
#include "text/number_list.h"
#include "text/strings.h"

static uint32_t base_of_entries(const struct source *source) {
    return is_code(source->form) ? 0 : call_base(source->call);
}

static bool load_npy(struct source *source) {
    if (!read_npy_numbers(&source->input, 1, &source->array))
        return false;
    source->n = source->array.count;
    source->values = source_new_result(source);
    if (source->values)
        read_npy_values(source->call->context, npy_row(&source->array, 0), base_of_entries(source),
                        source->values);
    return source->values != NULL;
}

static bool refuse_round_brackets(const struct source *source) {
    pk_string text = trimmed(source->input.text);
    if (call_has(source->call, &option_from) || !starts_with(text, string_of("(")))
        return true;
    fail_at(&source->input, text.data, "%s has round brackets, so it could be a cycle or a list",
            quote(text).text);
    return explain("Say which, with --from cycles or --from one-line.");
}

static bool load_text_list(struct source *source) {
    if (!refuse_round_brackets(source))
        return false;
    struct number_list list;
    if (!read_number_list(source->call->context, &source->input, source->input.text,
                          (struct number_style){.base = base_of_entries(source)}, &list))
        return explain_bad_list(list.text);
    /* With a number on each line, as --lines writes them, a large first one is no sign of a count.
     */
    if (base_of_entries(source) == 0 && has_lone_count(&list) && shares_line(&list, 1))
        warn_of_lone_count(&source->input, &list);
    source->values = list.values;
    source->n = list.count;
    source->list_text = list.text;
    return true;
}

static bool load_list(struct source *source) {
    if (!(is_npy(source->input.text) ? load_npy(source) : load_text_list(source)))
        return false;
    size_t size = call_number(source->call, &option_size, source->n);
    return size == source->n || fail_at(&source->input, NULL, "the list has %s, but --size is %zu",
                                        counted(source->n, "number").text, size);
}

/* Textbooks write the cycle (1 2 3) as (123), which we can only read as one fixed point. */
static void warn_of_joined_digits(const struct source *source, const struct cycles *cycles) {
    enum { LEAST_JOINED = 10 };
    if (cycles->count < cycles->element_count || cycles->count == cycles->least_size ||
        cycles->least_size < LEAST_JOINED)
        return;
    pk_string text = trimmed(source->input.text);
    warn_at(&source->input, text.data, "every cycle in %s has one element: this is the identity",
            quote(text).text);
    explain("If each digit is an element, put spaces between them.");
}

static bool load_cycles(struct source *source, size_t default_size) {
    const struct call *call = source->call;
    struct cycles cycles;
    if (!read_cycles(call->context, &source->input, call_base(call), &cycles))
        return false;
    warn_of_joined_digits(source, &cycles);
    size_t padded = max_size(cycles.least_size, default_size == NO_SIZE ? 0 : default_size);
    source->n = call_number(call, &option_size, padded);
    source->values = source_new_result(source);
    source->is_checked = true;
    bool ok =
        source->values && permutation_of_cycles(call->context, &source->input, call_base(call),
                                                &cycles, source->n, source->values);
    cycles_free(&cycles);
    return ok;
}

static bool load_rank(struct source *source, size_t default_size) {
    source->n = call_number(source->call, &option_size, default_size);
    if (source->n == NO_SIZE)
        return fail("--from rank needs --size N, the number of items");
    if (!require_form_limit(FORM_RANK, source->n))
        return false;
    source->values = source_new_result(source);
    source->is_checked = true;
    return source->values &&
           read_rank(source->call->context, &source->input, source->n, source->values);
}

/* An empty input more often comes from a program that failed than from a list of no items. */
static bool refuse_empty_input(const struct source *source, size_t default_size) {
    if (trimmed(source->input.text).size > 0 ||
        call_number(source->call, &option_size, default_size) == 0)
        return true;
    fail_at(&source->input, NULL, "the input is empty; expected a permutation");
    return call_has(source->call, &option_size) || default_size != NO_SIZE
               ? false
               : explain("If it has no items, add --size 0.");
}

bool load_source(struct source *source, size_t default_size) {
    enum form from = call_from(source->call);
    if (!refuse_empty_input(source, default_size))
        return false;
    if (held_form(from) == from)
        return load_list(source);
    if (is_npy(source->input.text))
        return fail_at(&source->input, NULL,
                       "a .npy file holds a list of numbers, and cannot be read with --from %s",
                       form_name(from));
    return from == FORM_CYCLES ? load_cycles(source, default_size)
                               : load_rank(source, default_size);
}
