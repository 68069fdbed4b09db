#include "io/codecs.h"

#include "io/report.h"
#include "support/bits.h"

#include <strings.h>

#define BYTES(literal) \
    { literal, sizeof(literal) - 1 }

#define GZIP_MAGIC "\x1f\x8b"
#define ZSTD_MAGIC "\x28\xb5\x2f\xfd"
#define LZ4_MAGIC "\x04\x22\x4d\x18"

static const char EXPORT[] = "Save or export it as CSV or plain text.";
static const char UNPACK[] = "Unpack it first.";
static const char UNTAR[] = "Read it through <(tar -xOf FILE).";
static const char UNXZ[] = "Read it through <(xz -dc FILE).";

static const struct codec codecs[] = {
    {"gzip data", BYTES(GZIP_MAGIC), .suffix = ".gz", gzip_decode, &bgzf_encoder},
    {"gzip data", BYTES(GZIP_MAGIC), .suffix = ".bgz", gzip_decode, &bgzf_encoder},
    {"gzip data", BYTES(GZIP_MAGIC), .suffix = ".bgzf", gzip_decode, &bgzf_encoder},
    {"zstd data", BYTES(ZSTD_MAGIC), .suffix = ".zst", zstandard_decode, &zstandard_encoder},
    {"bzip2 data", BYTES("1AY&SY"), .magic_offset = 4, .suffix = ".bz2",
     .remedy = "Read it through <(bzip2 -dc FILE)."},
    {"xz data", BYTES("\xfd\x37zXZ\0"), .suffix = ".xz", .remedy = UNXZ},
    {"a zip archive or a workbook (.xlsx, .ods, .npz)", BYTES("PK\3\4"), .suffix = ".zip",
     .remedy = "Save a workbook as CSV; read an archive through <(unzip -p FILE)."},
    {"lzma data", BYTES("\x5d\0\0"), .remedy = UNXZ},
    {"lz4 data", BYTES(LZ4_MAGIC), .remedy = "Read it through <(lz4 -dc FILE)."},
    {"lzip data", BYTES("LZIP\1"), .remedy = "Read it through <(lzip -dc FILE)."},
    {"compress (.Z) data", BYTES("\x1f\x9d"), .remedy = "Read it through <(gzip -dc FILE)."},
    {"an empty zip archive", BYTES("PK\5\6"), .remedy = "Name a text file."},
    {"an Excel workbook (.xls)", BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), .remedy = EXPORT},
    {"a 7z archive", BYTES("7z\xbc\xaf\x27\x1c"), .remedy = UNPACK},
    {"a RAR archive", BYTES("Rar!\x1a\x07"), .remedy = UNPACK},
    {"a tar archive", BYTES("ustar\0"), .magic_offset = 257, .remedy = UNTAR},
    {"a tar archive", BYTES("ustar  \0"), .magic_offset = 257, .remedy = UNTAR},
    {"a Parquet file", BYTES("PAR1\x15"), .remedy = EXPORT},
    {"an Arrow file", BYTES("ARROW1\0"), .remedy = EXPORT},
    {"an HDF5 file", BYTES("\x89HDF\r\n"), .remedy = EXPORT},
    {"an SQLite database", BYTES("SQLite format 3\0"), .remedy = EXPORT},
    {"a PDF document", BYTES("%PDF-1."), .remedy = EXPORT},
    {"an RTF document", BYTES("{\\rtf1"), .remedy = EXPORT},
};

/* UTF-32LE comes first, since its mark starts with UTF-16LE's. */
static const struct wide_encoding {
    const char *name;
    pk_string mark;
} wide_encodings[] = {
    {"UTF-32LE", BYTES("\xff\xfe\0\0")},
    {"UTF-32BE", BYTES("\0\0\xfe\xff")},
    {"UTF-16LE", BYTES("\xff\xfe")},
    {"UTF-16BE", BYTES("\xfe\xff")},
};

static const struct codec *codec_of_magic(pk_string bytes) {
    for (const struct codec *codec = codecs; codec < codecs + COUNT_OF(codecs); codec++)
        if (bytes.size > codec->magic_offset &&
            starts_with(between(bytes.data + codec->magic_offset, end_of(bytes)), codec->magic))
            return codec;
    return NULL;
}

/* It has one of 16 magic numbers, a size, and that many bytes. */
static bool starts_with_skippable_frame(pk_string bytes) {
    return bytes.size >= sizeof(uint32_t) && (load32(bytes.data) & ~0xfU) == 0x184d2a50;
}

static pk_string after_skippable_frames(pk_string bytes) {
    enum { SIZE_AT = 4, HEADER = 8 };
    while (bytes.size >= HEADER && starts_with_skippable_frame(bytes)) {
        size_t size = min_size(HEADER + (size_t)load32(bytes.data + SIZE_AT), bytes.size);
        bytes = between(bytes.data + size, end_of(bytes));
    }
    return bytes;
}

/* zstd and LZ4 have the same skippable frames, so only what follows them tells the two apart. */
const struct codec *codec_of_content(pk_string bytes) {
    if (!starts_with_skippable_frame(bytes))
        return codec_of_magic(bytes);
    bool is_lz4 = starts_with(after_skippable_frames(bytes), string_of(LZ4_MAGIC));
    return codec_of_magic(string_of(is_lz4 ? LZ4_MAGIC : ZSTD_MAGIC));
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

bool path_has_extension(const char *path, const char *extension) {
    pk_string name = string_of(path ? path : "");
    for (const struct codec *codec; (codec = codec_of_name(name)) && codec->decode;)
        name.size -= strlen(codec->suffix);
    return has_suffix(name, extension);
}

const char *wide_encoding_of(pk_string bytes) {
    for (size_t i = 0; i < COUNT_OF(wide_encodings); i++)
        if (starts_with(bytes, wide_encodings[i].mark))
            return wide_encodings[i].name;
    return NULL;
}

/* ASCII in UTF-16 has a zero in every other byte. */
static bool looks_like_utf16(pk_string bytes) {
    enum { LEAST_EVIDENCE = 4, SAMPLE = 32 };
    size_t size = min_size(bytes.size, SAMPLE) / 2 * 2;
    size_t zeros[2] = {0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes.data[i] == 0;
    return size >= LEAST_EVIDENCE && min_size(zeros[0], zeros[1]) == 0 &&
           4 * (zeros[0] + zeros[1]) > size;
}

bool refuse_foreign_format(const struct input *input) {
    const struct codec *codec = codec_of_content(input->text);
    if (codec && !codec->decode) {
        fail_at(input, NULL, "this is %s, not text", codec->name);
        return explain("%s", codec->remedy);
    }
    if (!looks_like_utf16(input->text))
        return true;
    fail_at(input, NULL, "this looks like UTF-16 without a byte order mark");
    return explain("Read it through <(iconv -f UTF-16%s -t UTF-8 FILE).",
                   input->text.data[0] ? "LE" : "BE");
}

bool fail_to_decode(const struct input *input, const char *codec_name, const char *damage) {
    if (damage)
        return fail_at(input, NULL, "the %s data is damaged (%s)", codec_name, damage);
    fail_at(input, NULL, "the %s data is cut short after %s", codec_name,
            counted(input->text.size, "byte").text);
    return explain("Copy or download the file again.");
}
