/* All that has happened in a game, by tick. With the game's setup it gives the game again. */
#ifndef MINO_MATCH_HISTORY_H
#define MINO_MATCH_HISTORY_H

#include "core/tape.h"
#include "script/script.h"

enum { RELOADS_MAX = 1000 };

/* Something that holds from the end of a tick until the next note of its kind. */
typedef struct {
    int64_t tick;
    union {
        int64_t value;
        const Ruleset *ruleset;
    };
} Note;

typedef struct {
    Note *notes; /* their ticks never decrease */
    size_t count, capacity;
} Notes;

/* All zero is an empty history. It does not own its rule sets. */
typedef struct {
    Tape tape;
    Notes rulesets;  /* the one that it starts with, at tick 0, and one for each reload */
    Notes checksums; /* at tick 0, and wherever the checksum changes */
    Notes pieces;    /* Game.locked, wherever a fixed piece's successor comes into play */
} History;

/* False if out of memory. */
bool notes_add(Notes *notes, Note note);

/* The last note of this tick or before, or NULL. */
const Note *notes_at(const Notes *notes, int64_t tick);

/* Drops what comes after this tick. */
void notes_cut(Notes *notes, int64_t tick);
void history_cut(History *history, int64_t tick);

/* `to` is empty, and stays so if memory runs out. */
bool history_copy(History *to, const History *from);
void history_clear(History *history);

/* Sums what a player can see, but for the clock, colours and named values. Stored replays depend on
 * every bit of it; docs/replays.md defines it. */
uint32_t history_checksum(const Game *game);

#endif
