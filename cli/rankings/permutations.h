/* Rankings from two permutations, each of which lists the items from first to last. */
#ifndef RANKINGS_PERMUTATIONS_H
#define RANKINGS_PERMUTATIONS_H

#include "perms/forms/form.h"
#include "rankings/rankings.h"

/* Free the rankings even after a failure. */
bool rank_by_permutations(pk_context *context, const struct form_settings *settings,
                          const char *const paths[SIDES], const struct phrase names[SIDES],
                          struct rankings *rankings);

#endif
