/* What a replay holds to show that a game has not drifted. docs/replays.md defines both. */
#ifndef MINO_MATCH_CHECKSUM_H
#define MINO_MATCH_CHECKSUM_H

#include "script/script.h"

/* Sums what a player can see, but for the clock, colours and named values. Stored replays depend on
 * every bit of it. */
uint32_t checksum_seen(const Game *game);

/* A mark sums all of a game, its scripts' variables too, in one character. Any change to what it
 * covers, or to how the engine holds a game, takes a new method; older marks are then passed over.
 */
enum { MARK_METHOD = 1, NO_MARK = '.' };

/* What is kept from one tick's mark to the next. All zero at first, and after a jump. */
typedef struct {
    bool known;
    int64_t work;     /* of the scripts, when their variables were last looked at */
    uint64_t scripts; /* what that gave */
    int64_t owed;
} Marker;

/* NO_MARK for a game that has failed; and, if `thrifty`, often enough to keep the cost down when
 * scripts keep much and run in every tick. */
char checksum_mark(Marker *marker, Game *game, bool thrifty);

#endif
