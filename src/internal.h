/* What the program and the Python package may use of the library beyond permkit.h. Both link the
 * library in. The shared library exports none of this, so any release may change it. */
#ifndef PERMKIT_INTERNAL_H
#define PERMKIT_INTERNAL_H

#include "permkit.h"

struct shared_pages;
struct thread_pool;

/* Lets the context's calls use threads and pages that outlast them, which spares each call the cost
 * of new ones. Either may be NULL. Calls that share a pool must not run at the same time. */
void pk_context_lend(pk_context *context, struct thread_pool *pool, struct shared_pages *pages);

/* Sets views[0..list->count-1] to a list's keys; a null key has the size PK_NULL_KEY. Returns false
 * if a key leaves its buffer. The list's layout must be a known one. */
bool pk_get_all_keys(const pk_keys *list, pk_string *views);

#endif
