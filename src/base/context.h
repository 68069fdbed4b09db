/* The context as the rest of the library uses it. Every function here takes NULL for a context. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "internal.h"
#include "permkit.h"

#include <stdatomic.h>

/* Its fields are for base/ alone. They stand here so that a call of a few nanoseconds can
 * begin inline. */
struct pk_context {
    uint32_t threads; /* 0 for the cores available */
    uint32_t isa_limit;
    pk_allocator allocator;   /* all NULL for the system's */
    struct thread_pool *pool; /* NULL unless lent, like the next */
    struct shared_pages *pages;
    pk_progress_fn *progress;
    void *progress_user;
    pk_cancel_fn *cancel;
    void *cancel_user;
    atomic_bool is_cancelled;
    uint32_t error_array, error_index, error_first_index;
};

static inline void pk_set_error_detail(pk_context *context, size_t index, size_t first_index) {
    if (!context)
        return;
    context->error_array = 0;
    context->error_index = (uint32_t)index;
    context->error_first_index = (uint32_t)first_index;
}

/* The longest array that a call takes. On 32 bits it is short enough for 32 bytes an item to fit a
 * size_t, so no size that is computed from one length can overflow. */
#define LONGEST_ARRAY (SIZE_MAX / 32 < PK_MAX_ITEMS ? SIZE_MAX / 32 : PK_MAX_ITEMS)

/* Starts a public call: forgets the last error and cancellation, and checks a length and two arrays
 * of it. A call with one array passes it twice. */
static inline pk_status pk_begin(pk_context *context, size_t n, const void *first,
                                 const void *second) {
    pk_set_error_detail(context, PK_NONE, PK_NONE);
    if (context)
        atomic_store_explicit(&context->is_cancelled, false, memory_order_relaxed);
    if (n > LONGEST_ARRAY)
        return PK_TOO_LARGE;
    return n > 0 && (!first || !second) ? PK_INVALID_ARGUMENT : PK_OK;
}

/* The status of a call whose passes disagree, because another thread writes to its input. */
#define PK_INPUT_CHANGED PK_INVALID_ARGUMENT

/* Record the entry at fault, and return the status. */
static inline pk_status pk_fail_at(pk_context *context, pk_status status, size_t index) {
    pk_set_error_detail(context, index, PK_NONE);
    return status;
}

static inline pk_status pk_fail_repeated(pk_context *context, size_t index, size_t first_index) {
    pk_set_error_detail(context, index, first_index);
    return PK_REPEATED;
}

/* Passes on the status of a step that looked at the second of a call's two arrays. */
pk_status pk_blame_second_array(pk_context *context, pk_status status);

/* A context for calls within a call: it has the parent's instruction set, memory and pool, and
 * otherwise the defaults. */
pk_context pk_child_context(const pk_context *parent);

/* The pool that was lent to the context, or NULL. */
struct thread_pool *pk_context_pool(const pk_context *context);

/* A zeroed array from the context's allocator, or NULL. Only on the calling thread. */
void *pk_allocate(pk_context *context, size_t count, size_t element_size);
void pk_release(pk_context *context, void *array);

/* Only on the calling thread. */
void pk_report_progress(const pk_context *context, uint64_t done, uint64_t total);

#endif
