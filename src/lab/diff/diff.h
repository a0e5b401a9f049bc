/* How two rule sets differ: in their values, and in a game that is as short as can be found.
 * docs/testing.md says how the search goes. */
#ifndef MINO_LAB_DIFF_DIFF_H
#define MINO_LAB_DIFF_DIFF_H

#include "script/script.h"

#include <jansson.h>

enum { DIFF_ROUNDS = 10 }; /* a few seconds' worth */

/* A new array of {"key", "a", "b"}, each value as text or false where a side lacks it; or NULL.
 * Each has more for witness.h: see scripts/engine/compare.lua. */
json_t *diff_values(const Ruleset *a, const Ruleset *b, Fault *fault);

typedef struct {
    int64_t games, ticks; /* played under both rule sets */
    int64_t boards;       /* on which every turn within a piece's reach was tried */

    /* All NULL if no game was found in which they differ. */
    char *scenario;    /* passes under A and fails under B */
    json_t *states[2]; /* at its end, as state_json gives them */
    char *pictures[2]; /* the same, as state_print draws them */
    int widths[2];     /* of their boards */
} Diff;

/* How a search plays: only on rough boards, for turns; or also in short games of all sorts; or also
 * at later levels and in long games. */
typedef enum { DIFF_TURNS, DIFF_EARLY, DIFF_ALL } DiffScope;

/* The same arguments give the same result. False if a script failed. Clear the diff either way. */
bool diff_search(Diff *diff, const Ruleset *a, const Ruleset *b, uint64_t seed, int rounds,
                 DiffScope scope, Fault *fault);
void diff_clear(Diff *diff);

#endif
