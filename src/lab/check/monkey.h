/* A player who presses keys at random. With help, it also has rows filled around its pieces, and so
 * reaches clears, spins, high levels and the end of a mode under any rules. */
#ifndef MINO_LAB_CHECK_MONKEY_H
#define MINO_LAB_CHECK_MONKEY_H

#include "core/game.h"
#include "core/random.h"

typedef struct {
    Random random;
    bool helped;

    /* Its own; all zero at first. */
    int64_t locked;   /* Game.locked, plus 1, when it last made up its mind */
    int64_t deadline; /* the tick at which it is done with the piece */
    bool idle;
    Input inputs[BOARD_MAX_WIDTH * SHAPE_MAX_SIZE + 1];
} Monkey;

/* Fills `inputs` for the next tick, and returns how many there are. */
size_t monkey_think(Monkey *monkey, const Game *game);

#endif
