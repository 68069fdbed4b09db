/* What the program and the Python package may use of the library beyond permkit.h. Both link the
 * library in. The shared library exports none of this, so any release may change it. */
#ifndef PERMKIT_INTERNAL_H
#define PERMKIT_INTERNAL_H

#include "permkit.h"

/* Sets views[0..list->count-1] to a list's keys; a null key has the size PK_NULL_KEY. Returns false
 * if a key leaves its buffer. The list's layout must be a known one. */
bool pk_get_all_keys(const pk_keys *list, pk_string *views);

#endif
