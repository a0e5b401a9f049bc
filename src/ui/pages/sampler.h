/* The small board of the settings page: a real game under a player's settings as they are just now.
 * It has no gravity, and leaves no replay or record. */
#ifndef MINO_UI_PAGES_SAMPLER_H
#define MINO_UI_PAGES_SAMPLER_H

#include "ui/app.h"

typedef struct Sampler Sampler;

/* Handling that is left to the rules is as these have it. They and the app outlive the sampler.
 * NULL if out of memory. */
Sampler *sampler_new(App *app, int player, const Rules *rules);
void sampler_free(Sampler *sampler);

/* Whether the player's keys play on it. */
void sampler_hand_over(Sampler *sampler, bool in_hand);
bool sampler_in_hand(const Sampler *sampler);

/* False if the signal is of no action's key. */
bool sampler_signal(Sampler *sampler, const Signal *signal);

/* Returns when it is next due. Out of hand it stands still, or `shows` slides from wall to wall. */
double sampler_update(Sampler *sampler, double now, bool shows);
void sampler_draw(Sampler *sampler, Box box);

#endif
