#include "rankings/permutations.h"

#include "perms/forms/source.h"
#include "support/pages.h"

/* Items past the end of the permutation are fixed points, which cycles leave out. */
static void rank_items(struct permutation perm, double *ranks, size_t count) {
    for (size_t place = 0; place < count; place++)
        ranks[place < perm.n ? perm.values[place] : place] = (double)place + 1;
}

bool rank_by_permutations(pk_context *context, const struct form_settings *settings,
                          const char *const paths[SIDES], const struct phrase names[SIDES],
                          struct rankings *rankings) {
    struct permutation perms[SIDES] = {0};
    bool ok = load_permutation(context, settings, paths[REF], &perms[REF]) &&
              load_permutation(context, settings, paths[DATA], &perms[DATA]);
    if (ok && perms[REF].n != perms[DATA].n && !is_cycles(settings->from))
        ok = fail("%s has %s, but %s has %zu", names[REF].text, counted(perms[REF].n, "item").text,
                  names[DATA].text, perms[DATA].n);
    ok = ok && rankings_new(rankings, max_size(perms[REF].n, perms[DATA].n));
    for (enum side side = REF; side < SIDES; side++) {
        if (ok)
            rank_items(perms[side], rankings->ranks[side], rankings->count);
        pk_pages_free(perms[side].values);
    }
    return ok;
}
