/* Rankings of items that have numbers and no keys. Free the rankings even after a failure. */
#ifndef RANKINGS_NUMBERED_H
#define RANKINGS_NUMBERED_H

#include "perms/forms/form.h"
#include "rankings/rankings.h"
#include "tables/table.h"

/* Entry i of each file is the rank of item i, counted from `base`. The files are open, and unread.
 */
bool rank_by_vectors(pk_context *context, struct table_files *files, uint32_t base,
                     struct rankings *rankings);

/* Each file is a permutation that lists the items from first to last. */
bool rank_by_permutations(pk_context *context, const struct form_settings *settings,
                          const char *const paths[SIDES], const struct phrase names[SIDES],
                          struct rankings *rankings);

#endif
