/* FASTA: a line that starts with >, and the lines up to the next such. */
#include "tables/formats/copy.h"
#include "tables/formats/records.h"

static bool starts_record(const char *at, const char *end) {
    return at < end && *at == '>';
}

static const char *read_record(struct record_reader *reader, const char *at) {
    pk_string title = line_from(at, reader->end);
    if (!starts_record(at, reader->end))
        return record_fault(reader, at,
                            "expected a FASTA record, which starts with >, but found %s",
                            quote(title).text);
    take_first_word(reader, title);
    for (at = end_of(title); (at = memchr(at, '>', (size_t)(reader->end - at))); at++)
        if (is_line_end(at[-1]))
            return at;
    return reader->end;
}

static bool resembles_fasta(pk_string text) {
    return starts_record(text.data, end_of(text)) &&
           is_sequence(line_below(line_from(text.data, end_of(text)), end_of(text)));
}

const struct format format_fasta = {
    .name = "fasta",
    .noun = "record",
    .start = ">",
    .extensions = (const char *const[]){".fa", ".fasta", ".fna", ".faa", NULL},
    .resembles = resembles_fasta,
    .syntax = &(const struct record_syntax){starts_record, read_record, NULL},
    .scan = scan_records,
    .get_fields = get_record_fields,
    .write = copy_items,
};
