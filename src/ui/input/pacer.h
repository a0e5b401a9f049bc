/* Turns real time into ticks, and gives each input to the tick in which it came. Frames play no
 * part in that, so the game is the same at any frame rate. Times are in seconds. */
#ifndef MINO_UI_INPUT_PACER_H
#define MINO_UI_INPUT_PACER_H

#include "core/game.h"

enum { PACER_INPUTS = 128 };

/* All zero is stopped, with nothing waiting. */
typedef struct {
    double rate;   /* ticks a second; 0 while stopped */
    double origin; /* tick n is due n / rate after it */
    int64_t ticks; /* run since then */
    size_t count;
    Input inputs[PACER_INPUTS];
    double times[PACER_INPUTS];
} Pacer;

/* A new rate counts from now; the same one changes nothing. Inputs that wait are kept. */
void pacer_set_rate(Pacer *pacer, double rate, double now);

/* When the next tick is due, or INFINITY. */
double pacer_due(const Pacer *pacer);

/* Keeps a press or release, first seen at `time`, until a tick takes it. */
void pacer_add(Pacer *pacer, Input input, double time);

/* If a tick is due, counts it and hands over its inputs, each with its moment. Call it until it
 * returns false. */
bool pacer_tick(Pacer *pacer, double now, Input inputs[PACER_INPUTS], size_t *count);

#endif
