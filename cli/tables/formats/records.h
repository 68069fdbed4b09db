/* What the formats made of records share: each says only how to read one record. */
#ifndef TABLES_FORMATS_RECORDS_H
#define TABLES_FORMATS_RECORDS_H

#include "tables/formats/format.h"

/* For one thread. */
struct record_reader {
    const struct file_settings *settings;
    const char *end;
    struct arena *arena;
    void *state;              /* the syntax's own; NULL at first */
    struct item_fields found; /* of the last record */
    const char *fault_at;
    struct phrase fault;
};

struct record_syntax {
    /* As in struct scan_steps. */
    bool (*seems_to_start)(const char *at, const char *end);
    /* Reads the record at `at`, and returns where it ends; or NULL, by way of record_fault(). */
    const char *(*read)(struct record_reader *reader, const char *at);
    void (*free_state)(void *state); /* may be NULL */
};

/* Returns NULL. */
PRINTF_LIKE(3)
const char *record_fault(struct record_reader *reader, const char *at, const char *format, ...);

/* A format's scan() and get_fields(). */
bool scan_records(const pk_context *context, struct table *table, uint32_t wanted);
void get_record_fields(const struct table *table, size_t item, struct arena *arena,
                       struct item_fields *fields);

#endif
