#include "tables/formats/item_scan.h"

#include "io/progress.h"
#include "support/pages.h"
#include "text/pieces.h"

#include <stdlib.h>

struct job {
    struct item_scan scan;
    const struct scan_steps *steps;
    struct piece *pieces;
    size_t piece_count;
};

static void count_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct job *job = shared;
    const struct layout *layout = &job->scan.table->layout;
    pk_string text = nth_piece(between(layout->body, layout->end), index, &job->scan.line_ends);
    struct piece piece = {.begin = text.data, .limit = end_of(text)};
    while (index > 0 && job->steps->seems_to_start && piece.begin < piece.limit &&
           !job->steps->seems_to_start(piece.begin, layout->end))
        piece.begin = next_line(piece.begin, piece.limit);
    job->steps->count(&job->scan, &piece);
    job->pieces[index] = piece;
    progress_update(NULL, index, 2 * job->piece_count);
}

/* Mends the cuts that fell inside items, and gives each piece its part of `*total` places. */
static bool join_pieces(const struct job *job, size_t *total) {
    const char *reached = job->scan.table->layout.body;
    for (struct piece *piece = job->pieces; piece < job->pieces + job->piece_count; piece++) {
        if (piece->begin != reached) {
            piece->begin = reached;
            memset(piece->odd_rows, 0, sizeof piece->odd_rows);
            job->steps->count(&job->scan, piece);
        }
        if (piece->odd_rows[BAD_ROW] || piece->arena.has_failed)
            return false;
        reached = piece->reached;
        piece->first = *total;
        *total += piece->room;
    }
    return true;
}

static void fill_piece(void *shared, size_t index, uint32_t worker) {
    (void)worker;
    const struct job *job = shared;
    job->steps->fill(&job->scan, &job->pieces[index]);
    progress_update(NULL, job->piece_count + index, 2 * job->piece_count);
}

static void move_down(union span *spans, size_t to, const struct piece *piece) {
    if (spans && piece->first > to)
        memmove(spans + to, spans + piece->first, piece->count * sizeof *spans);
}

/* Hands all that the pieces have to the table, and closes the gaps that unused room has left. */
static void gather(const struct job *job, struct table *table) {
    table->row_count = 0;
    for (struct piece *piece = job->pieces; piece < job->pieces + job->piece_count; piece++) {
        move_down(job->scan.rows, table->row_count, piece);
        move_down(job->scan.keys, table->row_count, piece);
        table->row_count += piece->count;
        if (piece->count > 0)
            table->last_row = piece->last_row;
        for (size_t kind = 0; kind < ODD_ROW_KINDS; kind++)
            if (!table->odd_rows[kind])
                table->odd_rows[kind] = piece->odd_rows[kind];
        arena_adopt(&table->arena, &piece->arena);
        free(piece->records);
    }
}

bool scan_items(const pk_context *context, struct table *table, uint32_t wanted,
                const struct scan_steps *steps) {
    struct job job = {
        .scan = {table, wanted, scanner_for(context), byte_set_of(LINE_ENDS), NULL, NULL},
        .steps = steps,
        .piece_count = count_pieces(between(table->layout.body, table->layout.end)),
    };
    if (!(job.pieces = pk_pages_new(job.piece_count, sizeof *job.pieces)))
        return run_out_of_memory(table);
    run_on_pieces(context, job.piece_count, count_piece, &job);
    size_t total = 0;
    if (join_pieces(&job, &total) && allocate_items(table, total, wanted)) {
        job.scan.rows = wanted & WANT_ROWS ? table->rows : NULL;
        job.scan.keys = wanted & WANT_KEYS ? table->keys : NULL;
        run_on_pieces(context, job.piece_count, fill_piece, &job);
    }
    gather(&job, table);
    pk_pages_free(job.pieces);
    return !table->odd_rows[BAD_ROW] && !lacks_memory(table) &&
           check_item_count(table, table->row_count);
}
