#include "perms/forms/line_input.h"

#include "io/files.h"
#include "io/lines.h"
#include "io/report.h"
#include "perms/forms/gap_list.h"
#include "support/bits.h"
#include "support/pages.h"

#include <errno.h>

/* The bytes that continue a line, or 0. A last line is not continued but cut short. */
static size_t continuation_size(const char *at, const char *end) {
    size_t line_end = *at == '\\' ? line_end_size(at + 1, end) : 0;
    return line_end > 0 && at + 1 + line_end < end ? 1 + line_end : 0;
}

/* Each line end that is taken out comes back as a blank line, after the joined one. */
static pk_string copy_joined(pk_string text, char *copy) {
    const char *end = end_of(text);
    char *out = copy;
    size_t owed = 0;
    for (const char *at = text.data; at < end;) {
        size_t continuation = continuation_size(at, end), line_end = line_end_size(at, end);
        if (continuation > 0) {
            at += continuation;
            owed++;
        } else if (line_end > 0) {
            at += line_end;
            out = (char *)memset(out, '\n', owed + 1) + owed + 1;
            owed = 0;
        } else {
            *out++ = *at++;
        }
    }
    return between(copy, out);
}

bool join_continued_lines(struct input *input, char **copy) {
    *copy = NULL;
    if (!has_byte(input->text, '\\'))
        return true;
    *copy = pk_pages_new(STORE_PADDING + input->text.size + STORE_PADDING, 1);
    if (!*copy)
        return fail_no_memory();
    input->text = copy_joined(input->text, *copy + STORE_PADDING);
    return true;
}

/* Half of what a pipe holds, so that its writer need not wait while a block is worked on. */
enum { BLOCK_SIZE = 32 << 10 };

static bool can_start_lists(char byte) {
    return is_digit(byte) || is_space(byte) || is_one_of(byte, COMMAS "+.\"()[]{}");
}

/* Stops the reading as soon as the stream has shown that it needs no decoding. */
static bool is_plain_start(void *user, pk_string piece) {
    enum { TELLING_BYTES = 4 };
    size_t *plain_bytes = user; /* SIZE_MAX after any other */
    for (size_t i = 0; i < piece.size && *plain_bytes < TELLING_BYTES; i++)
        *plain_bytes = can_start_lists(piece.data[i]) ? *plain_bytes + 1 : SIZE_MAX;
    return *plain_bytes == TELLING_BYTES;
}

static pk_string contents(const struct line_stream *stream) {
    return (pk_string){stream->buffer + STORE_PADDING, stream->size};
}

/* Starts a new buffer with these bytes, and at least as much room again. */
static bool move_to_larger(struct line_stream *stream, pk_string bytes) {
    size_t room = max_size(2 * bytes.size, BLOCK_SIZE);
    char *buffer = pk_pages_new(STORE_PADDING + room + STORE_PADDING, 1);
    if (!buffer)
        return fail_no_memory();
    memcpy(buffer + STORE_PADDING, bytes.data, bytes.size);
    pk_pages_free(stream->buffer);
    *stream = (struct line_stream){buffer, room, bytes.size, 0, stream->has_gap_lists};
    return true;
}

static bool fill(struct line_stream *stream, struct input *input) {
    while (input->is_partial && stream->size < stream->room) {
        ptrdiff_t count = read_some(input->file, stream->buffer + STORE_PADDING + stream->size,
                                    stream->room - stream->size);
        if (count < 0)
            return fail_to_read(input, errno);
        stream->size += (size_t)count;
        input->is_partial = count > 0;
    }
    return true;
}

enum { LONGEST_LINE_END = 3 };

/* The size of the longest block that a text starts with, or 0. Its last bytes are left out, since
 * they may be only part of a line end. */
static size_t block_size(pk_string text) {
    const char *line_end = NULL;
    for (const char *at = end_of(text) - LONGEST_LINE_END; at >= text.data; at--) {
        if (is_line_end(*at))
            line_end = at;
        else if (*at == '\\')
            line_end = NULL;
        else if (line_end && !is_space(*at) && !is_comma(*at))
            return between(text.data, line_end).size + line_end_size(line_end, end_of(text));
    }
    return 0;
}

static size_t next_block_size(const struct line_stream *stream) {
    pk_string text = contents(stream);
    size_t size = block_size(text);
    const char *open =
        stream->has_gap_lists ? find_open_gap_list((pk_string){text.data, size}) : NULL;
    return open ? block_size(between(text.data, open + LONGEST_LINE_END)) : size;
}

static bool read_block(struct line_stream *stream, struct input *input) {
    while (fill(stream, input)) {
        stream->given = input->is_partial ? next_block_size(stream) : stream->size;
        input->text = (pk_string){contents(stream).data, stream->given};
        if (stream->given > 0 || !input->is_partial)
            return true;
        if (!move_to_larger(stream, contents(stream)))
            return false;
    }
    return false;
}

bool line_stream_open(struct line_stream *stream, struct input *input, const char *path) {
    struct input_bounds bounds = {SIZE_MAX, is_plain_start, &(size_t){0}};
    if (!input_open_until(input, path, bounds))
        return false;
    bool ok =
        !input->is_partial || (move_to_larger(stream, input->text) && read_block(stream, input));
    return ok || (input_close(input) && ok);
}

/* Most texts have only LF, which a simpler loop counts many times as fast. */
static size_t lines_through_block(const struct input *input) {
    pk_string text = input->text;
    if (has_byte(text, '\r'))
        return input_line_of(input, end_of(text)) - 1;
    size_t lines = input->lines_before;
    for (size_t begin = 0; begin < text.size; begin += UINT8_MAX) {
        uint8_t count = 0;
        for (size_t i = begin; i < min_size(begin + UINT8_MAX, text.size); i++)
            count = (uint8_t)(count + (text.data[i] == '\n'));
        lines += count;
    }
    return lines;
}

bool line_stream_advance(struct line_stream *stream, struct input *input) {
    input->lines_before = lines_through_block(input);
    stream->size -= stream->given;
    memmove(stream->buffer + STORE_PADDING, contents(stream).data + stream->given, stream->size);
    return read_block(stream, input);
}

void line_stream_free(struct line_stream *stream) {
    pk_pages_free(stream->buffer);
}
