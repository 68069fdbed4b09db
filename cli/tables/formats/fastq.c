/* FASTQ: four lines. They are @ and a name, a sequence, +, and a quality for each of its letters.
 */
#include "tables/formats/copy.h"
#include "tables/formats/records.h"

struct read {
    pk_string title, sequence, plus, quality;
};

static struct read split_read(const char *at, const char *end) {
    struct read read = {.title = line_from(at, end)};
    read.sequence = line_below(read.title, end);
    read.plus = line_below(read.sequence, end);
    read.quality = line_below(read.plus, end);
    return read;
}

/* A quality line may start with @ too, but two lines below it is a sequence. */
static bool seems_to_start(const char *at, const char *end) {
    return at < end && *at == '@' && starts_with(split_read(at, end).plus, string_of("+"));
}

static const char *read_record(struct record_reader *reader, const char *at) {
    struct read read = split_read(at, reader->end);
    if (*at != '@')
        return record_fault(reader, at,
                            "expected a FASTQ record, which starts with @, but found %s",
                            quote(read.title).text);
    if (read.plus.data < reader->end && *read.plus.data != '+')
        return record_fault(reader, read.plus.data,
                            "expected the + line of the record %s, but found %s",
                            quote(read.title).text, quote(read.plus).text);
    if (read.quality.data == reader->end)
        return record_fault(reader, at, "the file ends inside the record %s",
                            quote(read.title).text);
    if (read.quality.size != read.sequence.size)
        return record_fault(reader, read.quality.data,
                            "the record %s has a quality line of length %zu for a sequence of %zu",
                            quote(read.title).text, read.quality.size, read.sequence.size);
    take_first_word(reader, read.title);
    return skip_line_end(end_of(read.quality), reader->end);
}

static bool resembles_fastq(pk_string text) {
    return seems_to_start(text.data, end_of(text)) &&
           is_sequence(split_read(text.data, end_of(text)).sequence);
}

const struct format format_fastq = {
    .name = "fastq",
    .noun = "record",
    .start = "@",
    .extensions = (const char *const[]){".fq", ".fastq", NULL},
    .resembles = resembles_fastq,
    .syntax = &(const struct record_syntax){seems_to_start, read_record, NULL},
    .scan = scan_records,
    .get_fields = get_record_fields,
    .write = copy_items,
};
