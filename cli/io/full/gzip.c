/* Reads any gzip, and writes BGZF: gzip in members of at most 64 KiB that each state their size, so
 * that tabix can seek in it. An empty member marks the end.
 *
 * libdeflate is faster, but only zlib can read a member that does not fit in memory, and say what
 * is wrong with one. That takes inflate(), since gzread() stops without an error at a damaged later
 * member. */
#include "io/codecs.h"
#include "io/progress.h"
#include "io/report.h"
#include "support/bits.h"
#include "support/parallel.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <limits.h>
#include <zlib.h>

enum { GZIP_WRAPPER_ONLY = 16 };

/* From section 4.1 of the SAM specification. A block leaves room for data that does not shrink. */
enum { BGZF_BLOCK = 0xff00, BGZF_MEMBER = 1 << 16, BGZF_HEADER = 18, BGZF_TRAILER = 8, LEVEL = 6 };

/* Every header is as this one, but for the member's size less 1 in its last two bytes. */
static const char END_MARKER[] = "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0\x1b\0"
                                 "\x03\0"
                                 "\0\0\0\0\0\0\0\0";

static bool fail_to_inflate(const struct input *input, const z_stream *stream, int status) {
    if (status == Z_MEM_ERROR)
        return fail_no_memory();
    const char *damage = stream->msg ? stream->msg : zError(status);
    return fail_to_decode(input, "gzip", status == Z_BUF_ERROR ? NULL : damage);
}

/* Inflates the member at `*offset`, and moves that past it. */
static bool inflate_member(const struct input *input, size_t *offset, z_stream *stream,
                           struct store *out) {
    for (;;) {
        size_t available;
        Bytef *space = (Bytef *)store_space(out, &available);
        if (!space)
            return false;
        stream->next_in = (const Bytef *)input->text.data + *offset;
        stream->avail_in = (uInt)min_size(input->text.size - *offset, UINT_MAX);
        stream->next_out = space;
        stream->avail_out = (uInt)available;
        int status = inflate(stream, Z_NO_FLUSH);
        store_advance(out, (size_t)(stream->next_out - space));
        *offset = (size_t)((const char *)stream->next_in - input->text.data);
        progress_update(NULL, *offset, input->text.size);
        if (status == Z_STREAM_END)
            return inflateReset(stream) == Z_OK;
        if (status != Z_OK)
            return fail_to_inflate(input, stream, status);
    }
}

/* Tape and block devices pad a file with zeros. */
static bool only_zeros_from(pk_string bytes, size_t offset) {
    while (offset < bytes.size && bytes.data[offset] == 0)
        offset++;
    return offset == bytes.size;
}

/* For a member that is at least as long as this header. */
static bool is_bgzf(const char *member) {
    enum { FLAGS = 3, HAS_EXTRA_FIELD = 4, EXTRA_FIELD = 12 };
    return member[FLAGS] & HAS_EXTRA_FIELD && memcmp(member + EXTRA_FIELD, "BC\x02\0", 4) == 0;
}

/* A BGZF member states its own size and that of its content. So many can be inflated at once, each
 * into its place. */
struct member {
    pk_string bytes;
    char *content;
    size_t content_size;
    bool is_sound;
};

enum { MOST_MEMBERS = 256 };

/* Takes the sizes on trust. Returns false unless `bytes` start with a member that has the usual
 * header and some content. */
static bool measure_member(pk_string bytes, struct member *member) {
    enum { MAGIC_AND_FLAGS = 4 };
    if (bytes.size < BGZF_HEADER || memcmp(bytes.data, END_MARKER, MAGIC_AND_FLAGS) != 0 ||
        !is_bgzf(bytes.data))
        return false;
    size_t size = (load32(bytes.data + BGZF_HEADER - 4) >> 16) + 1;
    if (size < BGZF_HEADER + BGZF_TRAILER || size > bytes.size)
        return false;
    *member = (struct member){{bytes.data, size}, .content_size = load32(bytes.data + size - 4)};
    return member->content_size > 0;
}

/* Lists the first members of `bytes`, as many as fit the store's free space. */
static size_t place_members(pk_string bytes, struct store *out, struct member *members) {
    size_t count = 0, available;
    char *space = store_space(out, &available);
    for (; space && count < MOST_MEMBERS; count++) {
        struct member *member = &members[count];
        if (!measure_member(bytes, member) || member->content_size > available)
            break;
        member->content = space;
        space += member->content_size;
        available -= member->content_size;
        bytes = between(end_of(member->bytes), end_of(bytes));
    }
    return count;
}

static void inflate_in_place(void *members, size_t index, uint32_t worker) {
    (void)worker;
    struct member *member = (struct member *)members + index;
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    size_t used;
    member->is_sound = state &&
                       libdeflate_gzip_decompress_ex(state, member->bytes.data, member->bytes.size,
                                                     member->content, member->content_size, &used,
                                                     NULL) == LIBDEFLATE_SUCCESS &&
                       used == member->bytes.size;
    libdeflate_free_decompressor(state);
}

/* Inflates some members at `*offset`, perhaps none, and moves that past them. Returns false if it
 * stopped at one that is not as it says. It reports nothing, and leaves such a member to zlib. */
static bool inflate_together(const struct input *input, const pk_context *context, size_t *offset,
                             struct store *out) {
    struct member members[MOST_MEMBERS];
    size_t count =
        place_members(between(input->text.data + *offset, end_of(input->text)), out, members);
    pk_run_tasks(count > 1 ? pk_context_threads(context) : 1, count, inflate_in_place, members);
    for (size_t i = 0; i < count; i++) {
        if (!members[i].is_sound)
            return false;
        store_advance(out, members[i].content_size);
        *offset += members[i].bytes.size;
    }
    progress_update(NULL, *offset, input->text.size);
    return true;
}

static bool inflate_members(const struct input *input, const pk_context *context, z_stream *stream,
                            struct store *out) {
    bool lacks_end_marker = false;
    /* Only until one is wrong, since each wastes the work on those after it. */
    bool trusts_sizes = true;
    for (size_t offset = 0; !only_zeros_from(input->text, offset);) {
        const size_t start = offset, size_before = out->size;
        trusts_sizes = trusts_sizes && inflate_together(input, context, &offset, out);
        if (offset == start && !inflate_member(input, &offset, stream, out))
            return false;
        lacks_end_marker = is_bgzf(input->text.data + start) && out->size > size_before;
    }
    if (lacks_end_marker) {
        warn_at(input, NULL, "this BGZF file has no end marker, so it may be truncated");
        explain("Copy or download the file again.");
    }
    return true;
}

bool gzip_decode(const struct input *input, const pk_context *context, struct store *out) {
    z_stream stream = {0};
    int status = inflateInit2(&stream, MAX_WBITS + GZIP_WRAPPER_ONLY);
    if (status != Z_OK)
        return fail_to_inflate(input, &stream, status);
    bool ok = inflate_members(input, context, &stream, out);
    inflateEnd(&stream);
    return ok;
}

static void *new_state(void) {
    return libdeflate_alloc_compressor(LEVEL);
}

static void free_state(void *state) {
    libdeflate_free_compressor(state);
}

static void put_little_endian(char *out, size_t value, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        out[i] = (char)(value >> CHAR_BIT * i);
}

static size_t encode_member(void *state, pk_string block, char *out) {
    memcpy(out, END_MARKER, sizeof END_MARKER - 1);
    if (block.size == 0)
        return sizeof END_MARKER - 1;
    size_t body = libdeflate_deflate_compress(state, block.data, block.size, out + BGZF_HEADER,
                                              BGZF_MEMBER - BGZF_HEADER - BGZF_TRAILER);
    size_t size = BGZF_HEADER + body + BGZF_TRAILER;
    char *trailer = out + BGZF_HEADER + body;
    put_little_endian(out + BGZF_HEADER - 2, size - 1, 2);
    put_little_endian(trailer, crc32_z(0, (const Bytef *)block.data, block.size), 4);
    put_little_endian(trailer + 4, block.size, 4);
    return body > 0 ? size : 0;
}

const struct encoder bgzf_encoder = {
    .block_size = BGZF_BLOCK,
    .largest_result = BGZF_MEMBER,
    .ends_with_empty_block = true,
    .new_state = new_state,
    .free_state = free_state,
    .encode = encode_member,
};
