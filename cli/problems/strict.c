#include "problems/strict.h"

#include "io/codecs.h"
#include "io/lines.h"
#include "text/decimal.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* NULL if the bytes are in none of the wrappings that the other commands undo. */
static const char *name_wrapping(pk_string bytes) {
    const struct codec *codec = codec_of_content(bytes);
    if (codec && codec->decode)
        return codec->name;
    if (wide_encoding_of(bytes))
        return "UTF-16 or UTF-32";
    return starts_with(bytes, string_of(BYTE_ORDER_MARK)) ? "a byte order mark" : NULL;
}

bool strict_begin(struct strict_reader *reader, const struct input *input) {
    *reader = (struct strict_reader){input, input->text};
    const char *wrapping = name_wrapping(input->text);
    if (wrapping)
        return fail_at(input, input->text.data, "expected plain ASCII text, but found %s",
                       wrapping);
    return refuse_foreign_format(input);
}

/* A word, or stray white space with the word after it, or else the line end that stands here. */
static pk_string offending_text(pk_string rest) {
    pk_string line = first_line(rest);
    if (line.size == 0)
        return (pk_string){rest.data, 1};
    pk_string word = first_word(trimmed(line));
    return between(line.data, end_of(word));
}

/* The rule that white space breaks at this place, or NULL. */
static const char *white_space_rule(const struct strict_reader *reader) {
    pk_string before = between(reader->input->text.data, reader->rest.data);
    pk_string line = first_line(reader->rest);
    bool starts_line = before.size == 0 || ends_with(before, string_of("\n"));
    if (starts_with(reader->rest, string_of("\r")))
        return "A test's lines end in LF alone; dos2unix or mac2unix converts them.";
    if (trimmed(line).size > 0)
        return is_space(*line.data) ? "One space stands between words, and none before them."
                                    : NULL;
    if (starts_line)
        return reader->rest.size > 0 ? "A test has no blank lines." : NULL;
    return line.size > 0 || ends_with(before, string_of(" ")) ? "No line may end in a space."
                                                              : NULL;
}

bool strict_fail(const struct strict_reader *reader, const char *format, ...) {
    struct phrase expected;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expected.text, sizeof expected.text, format, arguments);
    va_end(arguments);
    pk_string rest = reader->rest;
    fail_at(reader->input, rest.data, "expected %s, but found %s", expected.text,
            rest.size > 0 ? quote(offending_text(rest)).text : "the end of the file");
    const char *rule = white_space_rule(reader);
    return rule && explain("%s", rule);
}

static bool advance(struct strict_reader *reader, size_t size) {
    reader->rest = between(reader->rest.data + size, end_of(reader->rest));
    return true;
}

bool strict_skip(struct strict_reader *reader, char byte) {
    return reader->rest.size > 0 && *reader->rest.data == byte && advance(reader, 1);
}

bool strict_number(struct strict_reader *reader, const char *what, uint32_t least, uint32_t most,
                   uint32_t *value) {
    pk_string word = first_word(reader->rest);
    uint64_t number;
    if (parse_decimal(word, &number) != DECIMAL_OK || number < least || number > most)
        return strict_fail(reader, "%s, from %" PRIu32 " to %" PRIu32, what, least, most);
    if (word.size > 1 && *word.data == '0')
        return strict_fail(reader, "%s without leading zeros", what);
    *value = (uint32_t)number;
    return advance(reader, word.size);
}

static bool is_lower_case(pk_string word) {
    for (size_t i = 0; i < word.size; i++)
        if (word.data[i] < 'a' || word.data[i] > 'z')
            return false;
    return true;
}

bool strict_name(struct strict_reader *reader, const char *what, size_t longest) {
    pk_string word = first_word(reader->rest);
    if (word.size == 0 || word.size > longest || !is_lower_case(word))
        return strict_fail(reader, "%s of 1 to %zu lower-case Latin letters", what, longest);
    return advance(reader, word.size);
}

static bool end_line(struct strict_reader *reader) {
    return strict_skip(reader, '\n') || strict_fail(reader, "a line end");
}

bool strict_counted_lines(struct strict_reader *reader, const char *noun, uint32_t most,
                          bool read_line(struct strict_reader *)) {
    struct phrase what = {""};
    phrase_add(&what, "the number of %ss", noun);
    uint32_t count = 0;
    if (!strict_number(reader, what.text, 1, most, &count) || !end_line(reader))
        return false;
    for (uint32_t line = 1; line <= count; line++) {
        if (reader->rest.size == 0)
            return strict_fail(reader, "%s %" PRIu32 " of %" PRIu32, noun, line, count);
        if (!read_line(reader) || !end_line(reader))
            return false;
    }
    return reader->rest.size == 0 ||
           strict_fail(reader, "the end of the file after %s", counted(count, noun).text);
}
