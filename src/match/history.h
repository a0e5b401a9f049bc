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

/* A character for each tick from `first`: see match/checksum.h. */
typedef struct {
    char *text; /* with no terminator */
    int64_t first;
    size_t count, capacity;
} Marks;

/* All zero is an empty history. It does not own its rule sets. */
typedef struct {
    Tape tape;
    Tape sent;       /* its messages, each with the seat that it is for, or 0 for the others */
    Notes rulesets;  /* the one that it starts with, at tick 0, and one for each reload */
    Notes checksums; /* at tick 0, and wherever the checksum changes */
    Notes pieces;    /* Game.locked, wherever a fixed piece's successor comes into play */
    Marks marks;
} History;

/* False if out of memory. */
bool notes_add(Notes *notes, Note note);

/* The last note of this tick or before, or NULL. */
const Note *notes_at(const Notes *notes, int64_t tick);

/* Sets the marks of so many ticks from this one, and drops those after them. False if out of
 * memory. */
bool marks_set(Marks *marks, int64_t tick, const char *text, size_t count);

/* NO_MARK if the tick has none. */
char marks_at(const Marks *marks, int64_t tick);

/* Drops what comes after this tick. */
void notes_cut(Notes *notes, int64_t tick);
void history_cut(History *history, int64_t tick);

/* Adds what another history has in the ticks from `first` to `last`, with which it then ends. False
 * if out of memory. */
bool history_append(History *to, const History *from, int64_t first, int64_t last);
void history_clear(History *history);

#endif
