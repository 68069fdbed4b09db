#include "io/codecs.h"

#include "io/gzip.h"
#include "io/zstandard.h"
#include "support/bits.h"

#include <strings.h>

#define BYTES(literal) \
    { literal, sizeof(literal) - 1 }

static const struct codec codecs[] = {
    {"gzip data", BYTES("\x1f\x8b"), .suffix = ".gz", gzip_decode, &bgzf_encoder},
    {"zstd data", BYTES("\x28\xb5\x2f\xfd"), .suffix = ".zst", zstandard_decode,
     &zstandard_encoder},
    {"zstd data", BYTES("\x50\x2a\x4d\x18"), .decode = zstandard_decode}, /* as pzstd starts it */
    {"bzip2 data", BYTES("1AY&SY"), .magic_offset = 4, .suffix = ".bz2",
     .remedy = "Read it through <(bzip2 -dc FILE)."},
    {"xz data", BYTES("\xfd\x37zXZ\0"), .suffix = ".xz",
     .remedy = "Read it through <(xz -dc FILE)."},
    {"a zip archive or a workbook (.xlsx, .ods, .npz)", BYTES("PK\3\4"), .suffix = ".zip",
     .remedy = "Save a workbook as CSV; read an archive through <(unzip -p FILE)."},
    {"lzma data", BYTES("\x5d\0\0"), .remedy = "Read it through <(xz -dc FILE)."},
    {"lz4 data", BYTES("\x04\x22\x4d\x18"), .remedy = "Read it through <(lz4 -dc FILE)."},
    {"lzip data", BYTES("LZIP\1"), .remedy = "Read it through <(lzip -dc FILE)."},
    {"compress (.Z) data", BYTES("\x1f\x9d"), .remedy = "Read it through <(gzip -dc FILE)."},
};

const struct codec *codec_of_content(pk_string bytes) {
    for (const struct codec *codec = codecs; codec < codecs + COUNT_OF(codecs); codec++)
        if (bytes.size >= codec->magic_offset + codec->magic.size &&
            memcmp(bytes.data + codec->magic_offset, codec->magic.data, codec->magic.size) == 0)
            return codec;
    return NULL;
}

static bool has_suffix(pk_string name, const char *suffix) {
    size_t size = strlen(suffix);
    return name.size >= size && strncasecmp(name.data + name.size - size, suffix, size) == 0;
}

static const struct codec *codec_of_name(pk_string name) {
    for (const struct codec *codec = codecs; codec < codecs + COUNT_OF(codecs); codec++)
        if (codec->suffix && has_suffix(name, codec->suffix))
            return codec;
    return NULL;
}

const struct codec *codec_of_path(const char *path) {
    return path ? codec_of_name(string_of(path)) : NULL;
}

/* "a.fa" for "a.fa.gz". Empty for NULL. */
static pk_string path_without_compression(const char *path) {
    pk_string name = string_of(path ? path : "");
    for (const struct codec *codec; (codec = codec_of_name(name)) && codec->decode;)
        name.size -= strlen(codec->suffix);
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    return has_suffix(path_without_compression(path), extension);
}
