/* The context as the rest of the library uses it. Every function here takes NULL for a context. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "permkit.h"

/* Starts a public call: forgets the last error and cancellation, and checks a length and two arrays
 * of it. A call with one array passes it twice. */
pk_status pk_begin(pk_context *context, size_t n, const void *first, const void *second);

/* Record the entry at fault, and return the status. */
pk_status pk_fail_at(pk_context *context, pk_status status, size_t index);
pk_status pk_fail_repeated(pk_context *context, size_t index, size_t first_index);

/* Passes on the status of a step that looked at the second of a call's two arrays. */
pk_status pk_blame_second_array(pk_context *context, pk_status status);

/* A zeroed array from the context's allocator, or NULL. Only on the calling thread. */
void *pk_allocate(pk_context *context, size_t count, size_t element_size);
void pk_release(pk_context *context, void *array);

/* Only on the calling thread. */
void pk_report_progress(const pk_context *context, uint64_t done, uint64_t total);

/* Whether to give up and return PK_CANCELLED. A long loop asks at least every few milliseconds.
 * Worker 0, the calling thread, asks the user's callback; other workers see its last answer. Once
 * true it stays true until the next pk_begin(), so pass the status on before any public call. */
bool pk_is_cancelled(const pk_context *context, uint32_t worker);

/* PK_CANCELLED if pk_is_cancelled() has been true in this call, otherwise PK_OK. */
pk_status pk_cancel_status(const pk_context *context);

#endif
