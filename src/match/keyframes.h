/* Images of a seat's game at some of its ticks, so that a seek need not start from the beginning.
 * They lie evenly by the work between them, and are thinned out to stay within a fixed memory. */
#ifndef MINO_MATCH_KEYFRAMES_H
#define MINO_MATCH_KEYFRAMES_H

#include "script/script.h"

enum { KEYFRAMES_MAX_BYTES = 48 << 20 };

/* How far a history has been run. */
typedef struct {
    Game *game;
    int64_t tick;
    size_t inputs_used, rulesets_used, sent;
    int64_t work; /* since tick 0, in about the steps of the sandbox */
} Cursor;

typedef struct {
    Cursor cursor;
    Image image;
    size_t bytes; /* with its game's, if it was the first to keep that alive */
} Keyframe;

/* All zero is none. An image is good only for its own game, so a game that a keyframe has is not
 * ended until that goes; whoever plays in it as well says so, as `in_play`. */
typedef struct {
    Keyframe *list; /* by tick */
    size_t count, capacity, bytes;
} Keyframes;

/* Keeps one here, if those nearest are far enough away and there is memory for it. */
void keyframes_offer(Keyframes *keyframes, const Cursor *here);

/* The last of this tick or before, or NULL. */
const Keyframe *keyframes_at(const Keyframes *keyframes, int64_t tick);

/* Drops those after this tick. */
void keyframes_cut(Keyframes *keyframes, int64_t tick, const Game *in_play);

/* Ends a game that is no longer in play, unless a keyframe has it. */
void keyframes_release(const Keyframes *keyframes, Game *game);

#endif
