/* FASTA and FASTQ. */
#include "tables/formats/records.h"

/* For what only guesses. */
static const struct dialect any_ends = {.line_ends = ENDS_ANY};

static pk_string line_below(struct dialect dialect, pk_string line, const char *end) {
    return line_in(dialect, skip_line_end(end_of(line), end), end);
}

/* The key is the first word after the mark that starts the line. */
static void take_first_word(struct record_reader *reader, pk_string line) {
    const char *word = skip_blanks(line.data + 1, end_of(line));
    reader->found.fields[0] = plain_field(between(
        word, find_stop(split_at(reader->settings->dialect, SPACE_RUNS), word, end_of(line))));
    reader->found.key_parts = 1;
}

/* Whether a line could only be a sequence of bases or amino acids. */
static bool is_sequence(pk_string line) {
    for (size_t i = 0; i < line.size; i++)
        if (!(line.data[i] >= 'A' && line.data[i] <= 'Z') && !is_one_of(line.data[i], "acgtun*-."))
            return false;
    return line.size > 0;
}

static bool starts_fasta(const char *at, const char *end) {
    return at < end && *at == '>';
}

/* A line that starts with >, and the lines up to the next such. */
static const char *read_fasta(struct record_reader *reader, const char *at) {
    const struct dialect dialect = reader->settings->dialect;
    pk_string title = line_in(dialect, at, reader->end);
    if (!starts_fasta(at, reader->end))
        return record_fault(reader, at,
                            "expected a FASTA record, which starts with >, but found %s",
                            quote(title).text);
    take_first_word(reader, title);
    for (at = end_of(title); (at = memchr(at, '>', (size_t)(reader->end - at))); at++)
        if (has_line_end(dialect, between(title.data, at)))
            return at;
    return reader->end;
}

static bool resembles_fasta(pk_string text) {
    return starts_fasta(text.data, end_of(text)) &&
           is_sequence(line_below(any_ends, first_line(text), end_of(text)));
}

const struct format format_fasta = {
    .name = "fasta",
    .noun = "record",
    .start = ">",
    .extensions = (const char *const[]){".fa", ".fasta", ".fna", ".faa", NULL},
    .resembles = resembles_fasta,
    .second_mark = '>',
    .syntax = &(const struct record_syntax){starts_fasta, read_fasta, NULL},
    .scan = scan_records,
    .get_fields = get_record_fields,
    .write = copy_items,
};

/* The four lines of a FASTQ record: @ and a name, a sequence, +, and a quality for each letter. */
struct read {
    pk_string title, sequence, plus, quality;
};

static struct read split_read(struct dialect dialect, const char *at, const char *end) {
    struct read read = {.title = line_in(dialect, at, end)};
    read.sequence = line_below(dialect, read.title, end);
    read.plus = line_below(dialect, read.sequence, end);
    read.quality = line_below(dialect, read.plus, end);
    return read;
}

/* A quality line may start with @ too, but two lines below it is a sequence. */
static bool seems_to_start_fastq(const char *at, const char *end) {
    return at < end && *at == '@' &&
           starts_with(split_read(any_ends, at, end).plus, string_of("+"));
}

/* Whether the record is sound, but for a sequence or a quality of several lines. */
static bool is_wrapped(struct read read, const char *end) {
    pk_string rest = between(read.sequence.data, end);
    size_t lines = 0;
    size_t letters = 0;
    size_t qualities = 0;
    for (; rest.size > 0 && !is_one_of(*rest.data, "+@"); lines++)
        letters += take_line(&rest).size;
    if (!starts_with(take_line(&rest), string_of("+")))
        return false;
    for (; rest.size > 0 && qualities < letters; lines++)
        qualities += take_line(&rest).size;
    return lines > 2 && qualities == letters && (rest.size == 0 || is_one_of(*rest.data, "@\r\n"));
}

static const char *fail_read(struct record_reader *reader, struct read read) {
    const char *at = read.title.data;
    if (*at != '@')
        return record_fault(reader, at,
                            "expected a FASTQ record, which starts with @, but found %s",
                            quote(read.title).text);
    if (is_wrapped(read, reader->end))
        return record_fault(reader, at,
                            "the record %s is wrapped: its sequence or quality has several lines\n"
                            "Write each record as four lines first, as seqkit seq -w 0 does.",
                            quote(read.title).text);
    if (read.plus.data < reader->end && *read.plus.data != '+')
        return record_fault(reader, read.plus.data,
                            "expected the + line of the record %s, but found %s",
                            quote(read.title).text, quote(read.plus).text);
    if (read.quality.data == reader->end)
        return record_fault(reader, at, "the file ends inside the record %s",
                            quote(read.title).text);
    return record_fault(reader, read.quality.data,
                        "the record %s has a quality line of length %zu for a sequence of %zu",
                        quote(read.title).text, read.quality.size, read.sequence.size);
}

static const char *read_fastq(struct record_reader *reader, const char *at) {
    struct read read = split_read(reader->settings->dialect, at, reader->end);
    if (*at != '@' || read.quality.data == reader->end || *read.plus.data != '+' ||
        read.quality.size != read.sequence.size)
        return fail_read(reader, read);
    take_first_word(reader, read.title);
    return skip_line_end(end_of(read.quality), reader->end);
}

static bool resembles_fastq(pk_string text) {
    return seems_to_start_fastq(text.data, end_of(text)) &&
           is_sequence(split_read(any_ends, text.data, end_of(text)).sequence);
}

const struct format format_fastq = {
    .name = "fastq",
    .noun = "record",
    .start = "@",
    .extensions = (const char *const[]){".fq", ".fastq", NULL},
    .resembles = resembles_fastq,
    .second_mark = '+',
    .syntax = &(const struct record_syntax){seems_to_start_fastq, read_fastq, NULL},
    .scan = scan_records,
    .get_fields = get_record_fields,
    .write = copy_items,
};
