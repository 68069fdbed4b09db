/* From the notes of a finished match to its counts and its status. */
#ifndef MATCH_NOTES_H
#define MATCH_NOTES_H

#include "match/matching.h"

/* Drops the private notes, counts the rest, and fails at the first that the policy forbids. */
pk_status pk_judge_notes(struct matching *job, pk_match_result *result);

#endif
