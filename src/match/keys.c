#include "match/keys.h"

#include "base/context.h"
#include "internal.h"
#include "support/bits.h"

static const pk_string invalid_key = {NULL, 1};

pk_status pk_check_layout(const pk_keys *list) {
    if (!list || (uint32_t)list->layout > PK_KEYS_CALLBACK)
        return PK_INVALID_ARGUMENT;
    if (list->count > LONGEST_ARRAY)
        return PK_TOO_LARGE;
    bool has_source = list->layout == PK_KEYS_CALLBACK ? list->get != NULL : list->entries != NULL;
    bool has_buffers = list->buffers || list->buffer_count == 0;
    return list->count == 0 || (has_source && has_buffers) ? PK_OK : PK_INVALID_ARGUMENT;
}

/* Only a callback may mark a null by its size. */
static void get_strings(const pk_string *strings, size_t count, pk_string *restrict views) {
    for (size_t i = 0; i < count; i++)
        views[i] = is_null_key(strings[i]) ? invalid_key : strings[i];
}

/* A buffer that is not there holds only the empty key. */
static pk_string buffer_at(const pk_keys *list, size_t index) {
    bool exists = index < list->buffer_count && list->buffers[index].data;
    return exists ? list->buffers[index] : (pk_string){"", 0};
}

static pk_string slice(pk_string buffer, uint64_t begin, uint64_t end) {
    if (begin > end || end > buffer.size)
        return invalid_key;
    return (pk_string){buffer.data + begin, (size_t)(end - begin)};
}

/* Arrow recommends aligned arrays, but does not promise them. */
PK_INLINE uint64_t offset_at(const char *offsets, size_t index, size_t width) {
    uint32_t narrow;
    uint64_t wide;
    memcpy(width == sizeof narrow ? (void *)&narrow : &wide, offsets + index * width, width);
    return width == sizeof narrow ? narrow : wide;
}

PK_INLINE void get_by_offsets(const pk_keys *list, size_t width, size_t first, size_t count,
                              pk_string *restrict views) {
    pk_string buffer = buffer_at(list, 0);
    for (size_t i = 0; i < count; i++)
        views[i] = slice(buffer, offset_at(list->entries, first + i, width),
                         offset_at(list->entries, first + i + 1, width));
}

/* A key of up to 12 bytes follows its size, in place of the other three fields. */
struct arrow_view {
    uint32_t size, prefix, buffer, offset;
};

static void get_arrow_views(const pk_keys *list, size_t first, size_t count,
                            pk_string *restrict views) {
    for (size_t i = 0; i < count; i++) {
        struct arrow_view view;
        const char *bytes = (const char *)list->entries + (first + i) * sizeof view;
        memcpy(&view, bytes, sizeof view);
        if (view.size <= sizeof view - sizeof view.size)
            views[i] = (pk_string){bytes + sizeof view.size, view.size};
        else
            views[i] =
                slice(buffer_at(list, view.buffer), view.offset, (uint64_t)view.offset + view.size);
    }
}

/* Goes by bytes of the bitmap, most of which hold no null. */
static void mark_nulls(const uint8_t *validity, size_t first_bit, size_t count, pk_string *views) {
    size_t end_bit = first_bit + count;
    for (size_t byte = first_bit / 8; 8 * byte < end_bit; byte++) {
        for (uint32_t nulls = (uint8_t)~validity[byte]; nulls != 0; nulls &= nulls - 1) {
            size_t bit = 8 * byte + lowest_one(nulls);
            if (bit >= first_bit && bit < end_bit)
                views[bit - first_bit] = (pk_string){NULL, PK_NULL_KEY};
        }
    }
}

void pk_get_keys(const pk_keys *list, size_t first, size_t count, pk_string *views) {
    switch (list->layout) {
    case PK_KEYS_STRINGS:
        get_strings((const pk_string *)list->entries + first, count, views);
        break;
    case PK_KEYS_OFFSETS32:
        get_by_offsets(list, sizeof(uint32_t), first, count, views);
        break;
    case PK_KEYS_OFFSETS64:
        get_by_offsets(list, sizeof(uint64_t), first, count, views);
        break;
    case PK_KEYS_ARROW_VIEWS:
        get_arrow_views(list, first, count, views);
        break;
    case PK_KEYS_CALLBACK:
        list->get(list->user, first, count, views);
        break;
    }
    if (list->validity)
        mark_nulls(list->validity + list->validity_offset / 8, list->validity_offset % 8 + first,
                   count, views);
}

bool pk_get_all_keys(const pk_keys *list, pk_string *views) {
    for (size_t first = 0; first < list->count; first += KEY_BATCH) {
        size_t count = min_size(KEY_BATCH, list->count - first);
        pk_get_keys(list, first, count, views + first);
        for (size_t i = first; i < first + count; i++)
            if (!is_valid_key(views[i]))
                return false;
    }
    return true;
}

void pk_prefetch_key(const pk_keys *list, size_t index) {
    static const size_t entry_sizes[] = {
        [PK_KEYS_STRINGS] = sizeof(pk_string),
        [PK_KEYS_OFFSETS32] = sizeof(uint32_t),
        [PK_KEYS_OFFSETS64] = sizeof(uint64_t),
        [PK_KEYS_ARROW_VIEWS] = sizeof(struct arrow_view),
    };
    if (list->layout == PK_KEYS_CALLBACK)
        list->get(list->user, index, 0, &(pk_string){0});
    else
        __builtin_prefetch((const char *)list->entries + index * entry_sizes[list->layout]);
}
