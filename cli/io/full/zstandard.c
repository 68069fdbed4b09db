/* Reads and writes zstd, in any number of frames. */
#include "io/codecs.h"
#include "io/progress.h"
#include "io/report.h"

#include <zstd.h>
#include <zstd_errors.h>

enum { FRAME_SIZE = 1 << 20 };

/* A frame need not say that it has a dictionary, and then only looks damaged without it. */
static bool fail_to_decompress(const struct input *input, size_t status) {
    const ZSTD_ErrorCode code = ZSTD_getErrorCode(status);
    if (code == ZSTD_error_memory_allocation)
        return fail_no_memory();
    if (code == ZSTD_error_dictionary_wrong) {
        fail_at(input, NULL, "the zstd data needs the dictionary that it was compressed with");
        return explain("Read it through <(zstd -dc -D DICTIONARY FILE).");
    }
    fail_to_decode(input, "zstd", ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL);
    return (code == ZSTD_error_corruption_detected || code == ZSTD_error_dictionary_corrupted) &&
           explain("If it was compressed with a dictionary or --patch-from, read it through "
                   "<(zstd -dc -D DICTIONARY FILE).");
}

static bool decode_frames(const struct input *input, ZSTD_DCtx *decoder, struct store *out) {
    ZSTD_inBuffer from = {input->text.data, input->text.size, 0};
    for (;;) {
        ZSTD_outBuffer to = {0};
        to.dst = store_space(out, &to.size);
        if (!to.dst)
            return false;
        size_t status = ZSTD_decompressStream(decoder, &to, &from); /* 0 at the end of a frame */
        store_advance(out, to.pos);
        progress_update(NULL, from.pos, from.size);
        if (from.pos == from.size && status == 0)
            return true;
        if (ZSTD_isError(status) || (from.pos == from.size && to.pos < to.size))
            return fail_to_decompress(input, status);
    }
}

bool zstandard_decode(const struct input *input, const pk_context *context, struct store *out) {
    (void)context;
    ZSTD_DCtx *decoder = ZSTD_createDCtx();
    if (!decoder)
        return fail_no_memory();
    /* `zstd --long` needs a window above the library's default limit. */
    ZSTD_DCtx_setParameter(decoder, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    bool ok = decode_frames(input, decoder, out);
    ZSTD_freeDCtx(decoder);
    return ok;
}

static void *new_state(void) {
    ZSTD_CCtx *state = ZSTD_createCCtx();
    if (state)
        ZSTD_CCtx_setParameter(state, ZSTD_c_checksumFlag, 1);
    return state;
}

static void free_state(void *state) {
    ZSTD_freeCCtx(state);
}

static size_t encode_frame(void *state, pk_string block, char *out) {
    size_t size =
        ZSTD_compress2(state, out, zstandard_encoder.largest_result, block.data, block.size);
    return ZSTD_isError(size) ? 0 : size;
}

const struct encoder zstandard_encoder = {
    .block_size = FRAME_SIZE,
    .largest_result = ZSTD_COMPRESSBOUND(FRAME_SIZE),
    .new_state = new_state,
    .free_state = free_state,
    .encode = encode_frame,
};
