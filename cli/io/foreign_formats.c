#include "io/foreign_formats.h"

#include "io/codecs.h"
#include "io/report.h"
#include "support/bits.h"

#define BYTES(literal) \
    { literal, sizeof(literal) - 1 }

static const char EXPORT[] = "Save or export it as CSV or plain text.";

static const struct format {
    size_t offset;
    pk_string magic;
    const char *name, *remedy;
} formats[] = {
    {0, BYTES("PK\5\6"), "an empty zip archive", "Name a text file."},
    {0, BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "an Excel workbook (.xls)", EXPORT},
    {0, BYTES("7z\xbc\xaf\x27\x1c"), "a 7z archive", "Unpack it first."},
    {0, BYTES("Rar!\x1a\x07"), "a RAR archive", "Unpack it first."},
    {257, BYTES("ustar\0"), "a tar archive", "Read it through <(tar -xOf FILE)."},
    {257, BYTES("ustar  \0"), "a tar archive", "Read it through <(tar -xOf FILE)."},
    {0, BYTES("PAR1\x15"), "a Parquet file", EXPORT},
    {0, BYTES("ARROW1\0"), "an Arrow file", EXPORT},
    {0, BYTES("\x89HDF\r\n"), "an HDF5 file", EXPORT},
    {0, BYTES("SQLite format 3\0"), "an SQLite database", EXPORT},
    {0, BYTES("%PDF-1."), "a PDF document", EXPORT},
    {0, BYTES("{\\rtf1"), "an RTF document", EXPORT},
};

static bool has_magic(pk_string bytes, const struct format *format) {
    return bytes.size >= format->offset + format->magic.size &&
           memcmp(bytes.data + format->offset, format->magic.data, format->magic.size) == 0;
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

static bool refuse(const struct input *input, const char *name, const char *remedy) {
    fail_at(input, NULL, "this is %s, not text", name);
    return explain("%s", remedy);
}

bool refuse_foreign_format(const struct input *input) {
    const struct codec *codec = codec_of_content(input->text);
    if (codec && !codec->decode)
        return refuse(input, codec->name, codec->remedy);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_magic(input->text, &formats[i]))
            return refuse(input, formats[i].name, formats[i].remedy);
    if (!looks_like_utf16(input->text))
        return true;
    fail_at(input, NULL, "this looks like UTF-16 without a byte order mark");
    return explain("Read it through <(iconv -f UTF-16%s -t UTF-8 FILE).",
                   input->text.data[0] ? "LE" : "BE");
}
