/* Every public function that does work, behind one signature, for the rules that hold for all. */
#ifndef TESTS_EVERY_CALL_H
#define TESTS_EVERY_CALL_H

#include "common/harness.h"

enum { KEY_ROOM = 24 };

/* Arguments that suit any of the functions. */
struct arguments {
    size_t n;
    uint32_t *in;    /* a permutation, a code or a rank */
    uint32_t *other; /* a second permutation */
    uint32_t *ends;  /* cut `in` into cycles */
    char (*letters)[KEY_ROOM];
    pk_string *ref, *data; /* the same keys, in the orders of `in` and `other` */
    uint32_t *out;         /* zeros, with room for all the outputs one after another */
};

enum input_kind { TAKES_PERMUTATION, TAKES_CODE, TAKES_RANK, TAKES_KEYS, TAKES_REPEATED_KEYS };

struct public_call {
    const char *name;
    /* One of these is set. */
    pk_status (*run)(pk_context *context, const struct arguments *arguments);
    pk_status (*transform)(pk_context *context, const uint32_t *in, size_t n, uint32_t *out);
    enum input_kind input;
    bool may_overlap;    /* `out` may be `in` */
    bool takes_anything; /* no input of the right size is an error */
    size_t large_size;   /* in place of the usual one, or 0 */
};

/* Ends in one without a name. */
extern const struct public_call every_call[];

size_t large_size_of(const struct public_call *call);
bool takes_keys(const struct public_call *call);

/* The same each time for a call and an n, which is 10 or more. */
struct arguments new_arguments(const struct public_call *call, size_t n);
void free_arguments(struct arguments *arguments);

/* Puts a fault into the input, unless the call takes anything. */
void spoil_arguments(const struct arguments *arguments);

pk_status make_call(const struct public_call *call, pk_context *context,
                    const struct arguments *arguments);

/* Entries in `out`; `in` has as many. */
size_t output_room(size_t n);

#endif
