#include "text/words.h"

#include "io/fatal.h"
#include "io/progress.h"
#include "io/report.h"
#include "io/strings.h"
#include "support/bits.h"
#include "support/pages.h"
#include "text/pieces.h"

#include <stdatomic.h>

struct word_piece {
    pk_string text;
    size_t first, count;
    pk_string rejected; /* its data is NULL if there is none */
};

static void count_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct word_scan *scan = shared;
    struct word_piece *piece = &scan->pieces[index];
    piece->text = nth_piece(scan->text, index, &scan->separators);
    piece->count = scanner_for(scan->context)->count_words(&scan->separators, piece->text);
}

bool word_scan_begin(struct word_scan *scan, const pk_context *context, pk_string text,
                     const char *separators) {
    *scan = (struct word_scan){
        .context = context,
        .text = text,
        .separators = byte_set_of(separators),
        .pieces = pk_pages_new(count_pieces(text), sizeof *scan->pieces),
        .piece_count = count_pieces(text),
    };
    if (!scan->pieces)
        return fail_no_memory();
    run_on_pieces(context, scan->piece_count, count_piece, scan);
    for (size_t i = 0; i < scan->piece_count; i++) {
        scan->pieces[i].first = scan->count;
        scan->count += scan->pieces[i].count;
    }
    return require_item_limit(scan->count);
}

struct cursor {
    const struct scanner *scanner;
    const struct byte_set *separators;
    pk_string rest;
    const char *open_word; /* the start of a word that an earlier window left unfinished */
};

/* Lists the words that end in the next window. */
static size_t next_words(struct cursor *cursor, pk_string *restrict words) {
    pk_string window = {cursor->rest.data, min_size(cursor->rest.size, SCAN_WINDOW)};
    cursor->rest = between(end_of(window), end_of(cursor->rest));
    uint16_t edges[SCAN_ROOM];
    size_t edge_count =
        cursor->scanner->find_edges(cursor->separators, window, cursor->open_word != NULL, edges);
    if (cursor->rest.size == 0 && (edge_count + (cursor->open_word != NULL)) % 2 == 1)
        edges[edge_count++] = (uint16_t)window.size;
    if (edge_count == 0)
        return 0;
    size_t count = 0;
    size_t edge = 0;
    if (cursor->open_word)
        words[count++] = between(cursor->open_word, window.data + edges[edge++]);
    for (; edge + 1 < edge_count; edge += 2)
        words[count++] = between(window.data + edges[edge], window.data + edges[edge + 1]);
    cursor->open_word = edge < edge_count ? window.data + edges[edge] : NULL;
    return count;
}

struct delivery {
    struct word_scan *scan;
    word_batch_fn *take;
    void *shared;
};

static void deliver_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct delivery *delivery = shared;
    const struct word_scan *scan = delivery->scan;
    struct word_piece *piece = &scan->pieces[index];
    struct cursor cursor = {scanner_for(scan->context), &scan->separators, piece->text, NULL};
    pk_string words[SCAN_WINDOW / 2 + 1];
    size_t done = scan->take_run
                      ? scan->take_run(delivery->shared, piece->first, piece->count, &cursor.rest)
                      : 0;
    do {
        size_t count = next_words(&cursor, words);
        if (cursor.rest.size == 0 ? done + count != piece->count : done + count > piece->count)
            fatal_input_changed(piece->text.data);
        size_t accepted = delivery->take(delivery->shared, piece->first + done, words, count);
        if (accepted < count) {
            piece->rejected = words[accepted];
            return;
        }
        done += count;
    } while (cursor.rest.size > 0);
    progress_update(NULL, index, scan->piece_count);
}

bool word_scan_run(struct word_scan *scan, word_batch_fn *take, void *shared, pk_string *rejected) {
    run_on_pieces(scan->context, scan->piece_count, deliver_piece,
                  &(struct delivery){scan, take, shared});
    for (size_t i = 0; i < scan->piece_count; i++) {
        if (scan->pieces[i].rejected.data) {
            *rejected = scan->pieces[i].rejected;
            return false;
        }
    }
    return true;
}

void word_scan_free(struct word_scan *scan) {
    pk_pages_free(scan->pieces);
}

pk_string nth_word(pk_string text, const char *separators, size_t index) {
    struct byte_set set = byte_set_of(separators);
    struct cursor cursor = {&scanner_portable, &set, text, NULL};
    pk_string words[SCAN_WINDOW / 2 + 1];
    while (cursor.rest.size > 0) {
        size_t count = next_words(&cursor, words);
        if (index < count)
            return words[index];
        index -= count;
    }
    return cursor.rest;
}

struct splitting {
    pk_string *strings;
    bool keeps_space;
    atomic_bool has_blanks;
};

static size_t keep_batch(void *shared, size_t first, const pk_string *words, size_t count) {
    struct splitting *splitting = shared;
    pk_string *strings = splitting->strings + first;
    bool keeps_space = splitting->keeps_space;
    for (size_t i = 0; i < count; i++) {
        strings[i] = words[i];
        if ((uint8_t)words[i].data[0] > ' ' && (uint8_t)end_of(words[i])[-1] > ' ')
            continue;
        pk_string content = trimmed(words[i]);
        if (!keeps_space || content.size == 0)
            strings[i] = content;
        if (content.size == 0)
            splitting->has_blanks = true;
    }
    return count;
}

static void drop_blanks(struct string_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->strings[i].size > 0)
            list->strings[kept++] = list->strings[i];
    list->count = kept;
}

static bool collect(struct word_scan *scan, enum split_rule rule, struct string_list *list) {
    list->strings = pk_pages_new(scan->count, sizeof *list->strings);
    if (!list->strings)
        return fail_no_memory();
    list->count = scan->count;
    struct splitting splitting = {.strings = list->strings,
                                  .keeps_space = rule == SPLIT_WHOLE_LINES};
    word_scan_run(scan, keep_batch, &splitting, &(pk_string){0});
    if (splitting.has_blanks)
        drop_blanks(list);
    return true;
}

bool split_text(const pk_context *context, pk_string text, enum split_rule rule,
                struct string_list *list) {
    *list = (struct string_list){0};
    struct word_scan scan;
    bool ok =
        word_scan_begin(&scan, context, text, rule == SPLIT_WORDS ? WHITE_SPACE : LINE_ENDS) &&
        collect(&scan, rule, list);
    word_scan_free(&scan);
    return ok;
}
