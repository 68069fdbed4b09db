#include "text/pieces.h"

#include "support/bits.h"

enum { PIECE_SIZE = 128 << 10, PIECES_PER_THREAD = 4 };

size_t count_pieces(pk_string text) {
    return divide_up(text.size, PIECE_SIZE);
}

static size_t next_start(pk_string text, size_t at, size_t limit, const struct byte_set *set) {
    while (at > 0 && at < limit && !(is_in(set, text.data[at - 1]) && !is_in(set, text.data[at])))
        at++;
    return at;
}

pk_string nth_piece(pk_string text, size_t index, const struct byte_set *separators) {
    size_t limit = min_size((index + 1) * PIECE_SIZE, text.size);
    size_t begin = next_start(text, index * PIECE_SIZE, limit, separators);
    size_t end = begin < limit ? next_start(text, limit, text.size, separators) : begin;
    return (pk_string){text.data + begin, end - begin};
}

uint32_t threads_for(const pk_context *context, size_t shares) {
    return shares < 2 ? 1 : (uint32_t)min_size(pk_context_threads(context), shares);
}

void run_on_pieces(const pk_context *context, size_t count, pk_task_fn *task, void *shared) {
    pk_run_tasks(threads_for(context, count / PIECES_PER_THREAD), count, task, shared);
}
