/* Slots: the shapes of board into which a piece can spin for good pay. A search that waited to
 * stumble on one would seldom do so, since a slot looks like a hole until it is used.
 *
 * None is known beforehand. For each turn and kick, a piece's way in is cut from solid rock, and
 * then every cell is taken away that the turn and the `spin` hook can do without. */
#ifndef MINO_BOT_AHEAD_SLOTS_H
#define MINO_BOT_AHEAD_SLOTS_H

#include "bot/ahead/tariff.h"

enum { SLOTS_MAX = 4, MARKS_MAX = 24, SLOT_REACH = 8 };

/* What a cell must be. An open one has nothing in it or above it. */
typedef enum { MARK_FILLED, MARK_EMPTY, MARK_OPEN } Need;

/* From the bottom-left corner of the piece's cut, and less than SLOT_REACH away. */
typedef struct {
    Need need;
    int x, y;
} Landmark;

typedef struct {
    Clear clear;  /* the most that it can give */
    double merit; /* its pay for each overhang that must be built, less a little for each mark */
    const Shape *shape;
    int count;
    Landmark marks[MARKS_MAX];
} Slot;

typedef struct {
    int count;
    Slot list[SLOTS_MAX]; /* the best first */
} Slots;

void slots_learn(Slots *slots, Tariff *tariff, Game *game);

#endif
