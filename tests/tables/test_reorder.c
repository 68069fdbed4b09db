/* A property: whatever the dialect, reordering gives exactly the input's rows, in the list's
 * order. */
#include "common/harness.h"

#include "io/output.h"
#include "support/pages.h"
#include "tables/formats/format.h"
#include "tables/guess/guess.h"
#include "tables/join.h"

#include <stdio.h>
#include <unistd.h>

struct style {
    char delimiter;
    const char *line_end;
    size_t width, key_column;
    size_t quote_one_in; /* 0 for a file without quotes */
    size_t longest_field;
    bool has_title, has_bom;
};

static void put_field(FILE *file, uint64_t *seed, const struct style *style) {
    bool is_quoted = style->quote_one_in > 0 && draw_below(seed, style->quote_one_in) == 0;
    static const char plain[] = "abc019.-#\xc3\xa9";
    static const char wild[] = "ab,;|\t \n\r\"";
    size_t size = draw_below(seed, style->longest_field) + (style->delimiter == ' ');
    fputs(is_quoted ? "\"" : "", file);
    for (size_t i = 0; i < size; i++) {
        int byte = is_quoted ? wild[draw_below(seed, sizeof wild - 1)]
                             : plain[draw_below(seed, sizeof plain - 1)];
        fprintf(file, byte == '"' ? "\"%c" : "%c", byte);
    }
    fputs(is_quoted ? "\"" : "", file);
}

/* Each row is drawn from a seed of its own, so that it can be written again in another place. */
static void put_row(FILE *file, uint64_t seed, const struct style *style, uint32_t id) {
    seed += id * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t column = 0; column < style->width; column++) {
        if (column > 0)
            fputc(style->delimiter, file);
        if (column == style->key_column)
            fprintf(file, style->quote_one_in > 0 && id % 3 == 0 ? "\"k%u\"" : "k%u", id);
        else
            put_field(file, &seed, style);
    }
    fputs(style->line_end, file);
}

/* The rows in `order`; with `is_untidy`, among blank ones and without the last line end. */
static pk_string make_table(uint64_t seed, const struct style *style, const uint32_t *order,
                            size_t n, bool is_untidy) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fputs(style->has_bom ? "\xef\xbb\xbf" : "", file);
    if (style->has_title)
        fprintf(file, "A \"title, of sorts%s%s", style->line_end, style->line_end);
    for (size_t column = 0; column < style->width; column++)
        fprintf(file, "%.*s%s", column > 0, &style->delimiter,
                column == style->key_column ? "id" : "x");
    fputs(style->line_end, file);
    for (size_t i = 0; i < n; i++) {
        if (is_untidy && order[i] % 11 == 0)
            fprintf(file, "%.*s%s", (int)(i % 2), &style->delimiter, style->line_end);
        put_row(file, seed, style, order[i]);
    }
    fclose(file);
    return (pk_string){text, size - (is_untidy && seed % 2 ? strlen(style->line_end) : 0)};
}

static pk_string make_list(const uint32_t *order, size_t n) {
    char *text = new_array(n + 1, 12);
    size_t size = 0;
    for (size_t i = 0; i < n; i++)
        size += (size_t)sprintf(text + size, "k%u\n", order[i]);
    return (pk_string){text, size};
}

static void check_written(pk_context *context, const struct table *data, const uint32_t *positions,
                          pk_string expected) {
    char path[] = "reordered-XXXXXX";
    close(mkstemp(path));
    struct output output;
    assert_true(output_open(&output, path));
    format_text.write(context, &output, data,
                      &(struct item_order){.positions = positions, .count = data->count});
    assert_true(output_commit(&output));
    struct input written;
    assert_true(input_open_raw(&written, path));
    assert_true(strings_equal(written.text, expected));
    assert_true(input_close(&written));
    unlink(path);
}

static void check_reordering(pk_context *context, const pk_string texts[SIDES], size_t n,
                             pk_string expected) {
    const struct file_settings by_id = {.prefix = "",
                                        .purpose = FOR_COPYING,
                                        .columns = {{.name = {"id", 2}}},
                                        .key_parts = 1,
                                        .column_count = 1,
                                        .key_scope = SHARED};
    struct budget budget = budget_for(texts[REF].size + texts[DATA].size);

    struct input inputs[SIDES];
    struct table tables[SIDES] = {{.input = &inputs[REF], .settings = &by_id, .budget = &budget},
                                  {.input = &inputs[DATA], .settings = &by_id, .budget = &budget}};
    for (enum side side = REF; side < SIDES; side++)
        assert_true(input_open_memory(&inputs[side], "table", texts[side]));
    assert_true(read_pair(context, tables));
    assert_int_equal(tables[REF].count, n);
    assert_int_equal(tables[DATA].count, n);
    uint32_t *positions = new_numbers(n);
    const pk_keys keys[] = {library_keys(&tables[REF]), library_keys(&tables[DATA])};
    assert_ok(pk_match_keys(context, &keys[REF], &keys[DATA], NULL,
                            &(pk_match_result){.positions = positions}));
    check_written(context, &tables[DATA], positions, expected);
    free(positions);
    for (enum side side = REF; side < SIDES; side++) {
        table_clear(&tables[side]);
        assert_true(input_close(&inputs[side]));
    }
}

static struct style draw_style(uint64_t *seed, size_t longest_field) {
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    struct style style = {.longest_field = longest_field};
    style.delimiter = "\t;,| "[draw_below(seed, 5)];
    style.line_end = line_ends[draw_below(seed, COUNT_OF(line_ends))];
    style.width = 2 + draw_below(seed, 5);
    style.key_column = draw_below(seed, style.width);
    style.quote_one_in = (size_t[]){0, 1, 3, 20000}[draw_below(seed, 4)];
    style.has_title = draw_below(seed, 2);
    style.has_bom = draw_below(seed, 2);
    return style;
}

static void check_random_table(pk_context *context, uint64_t seed, size_t n, size_t longest_field) {
    struct style style = draw_style(&seed, longest_field);
    uint32_t *orders = new_numbers(2 * n);
    fill_shuffled(&seed, orders, n);
    fill_shuffled(&seed, orders + n, n);
    pk_string texts[] = {make_list(orders, n), make_table(seed, &style, orders + n, n, true),
                         make_table(seed, &style, orders, n, false)};
    check_reordering(context, texts, n, texts[2]);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free((void *)texts[i].data);
    free(orders);
}

static void small_tables(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 2000; seed++)
        check_random_table(NULL, seed, 1 + seed % 12, 6);
}

/* These span many pieces, so that cuts fall inside quotes; the last fields span whole pieces. */
static void large_tables_on_every_context(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (pk_context *const *context = every_context(); *context; context++) {
        for (size_t round = 0; round < 3; round++) {
            check_random_table(*context, seed++, 30000, 20);
            check_random_table(*context, seed++, 400, 3000);
        }
        check_random_table(*context, seed++, 4, 400000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_tables),
        cmocka_unit_test(large_tables_on_every_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
