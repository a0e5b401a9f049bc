/* Input text: "left,cw drop +down wait 30 -down". */
#ifndef MINO_FORMAT_INPUT_TEXT_H
#define MINO_FORMAT_INPUT_TEXT_H

#include "core/game.h"

#include <stdio.h>

enum { INPUT_TEXT_MAX = 16 << 20, TAPE_MAX_TICKS = 2000000000 };

/* Inputs in order, each with its tick. All zero is an empty tape. */
typedef struct {
    Input *inputs;
    int64_t *ticks; /* from 1; never decreasing */
    size_t count, capacity;
    int64_t length; /* in ticks; inputs after it wait for a tick that is yet to be added */
} Tape;

void tape_clear(Tape *tape);

/* Appends an input, and leaves `length` alone. False if out of memory. */
bool tape_add(Tape *tape, int64_t tick, Input input);

/* Appends what the text says, after the ticks already there. `name` is what a fault calls it. */
bool tape_parse(Tape *tape, const char *name, const char *text, Fault *fault);

/* Writes the presses and releases of ticks `first` to `last` as text on one line. */
void tape_write(const Tape *tape, int64_t first, int64_t last, FILE *out);

/* Runs the game's next tick with the tape's inputs for it, as game_step does. `cursor` is the index
 * of the first input not yet used: 0 at the start. */
bool tape_step(const Tape *tape, size_t *cursor, Game *game);

#endif
