/* The inputs of many ticks. */
#ifndef MINO_CORE_TAPE_H
#define MINO_CORE_TAPE_H

#include "core/game.h"

/* Inputs in order, each with its tick. It owns their messages. All zero is an empty tape. */
typedef struct {
    Input *inputs;
    int64_t *ticks; /* from 1; never decreasing */
    size_t count, capacity;
    int64_t length; /* in ticks; inputs after it wait for a tick that is yet to be added */
} Tape;

void tape_clear(Tape *tape);

/* Appends an input, and leaves `length` alone. False if out of memory. */
bool tape_add(Tape *tape, int64_t tick, Input input);

/* Keeps only the first so many inputs, and leaves `length` alone. */
void tape_cut(Tape *tape, size_t count);

/* How many inputs it has in this tick and those before. */
size_t tape_count_until(const Tape *tape, int64_t tick);

/* Those of one tick. They last until the tape changes. */
Inputs tape_at(const Tape *tape, int64_t tick);

/* Runs the game's next tick with the tape's inputs for it, as game_step does. `cursor` is the index
 * of the first input not yet used: 0 at the start. */
bool tape_step(const Tape *tape, size_t *cursor, Game *game);

#endif
