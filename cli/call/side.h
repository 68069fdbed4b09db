/* The two files of a command that pairs them. */
#ifndef CALL_SIDE_H
#define CALL_SIDE_H

/* BOTH_SIDES marks an option without a prefix, and the only file of any other command. */
enum side { REF, DATA, SIDES, BOTH_SIDES = SIDES };

static inline enum side other_side(enum side side) {
    return side == REF ? DATA : REF;
}

/* As in --ref-key, --data-key and --key. */
static inline const char *side_prefix(enum side side) {
    return side == REF ? "ref-" : side == DATA ? "data-" : "";
}

#endif
