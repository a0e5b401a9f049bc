#include "ui/input/pacer.h"

#include <math.h>

/* To be later than a slow frame can explain is a stall. */
static const double stall = 0.04;

/* Time lost beyond this is not made up, because the player could not see those ticks. */
static const double longest_catch_up = 0.1;

void pacer_set_rate(Pacer *pacer, double rate, double now)
{
    if (rate == pacer->rate)
        return;
    pacer->rate = rate;
    pacer->origin = now;
    pacer->ticks = 0;
}

double pacer_due(const Pacer *pacer)
{
    return pacer->rate > 0 ? pacer->origin + (double)(pacer->ticks + 1) / pacer->rate : INFINITY;
}

/* The earliest time that keeps an input behind those of its action that wait. */
static double earliest(const Pacer *pacer, Action action)
{
    double time = pacer_due(pacer);
    for (size_t i = 0; i < pacer->count; i++)
        if (pacer->inputs[i].action == action)
            time = fmax(time, pacer->times[i]);
    return time;
}

void pacer_add(Pacer *pacer, Input input, double time)
{
    /* Room is kept for a release of each action. */
    bool release = input.type == INPUT_RELEASE;
    if (pacer->count >= (size_t)(release ? PACER_INPUTS : PACER_INPUTS - ACTIONS_MAX))
        return;
    /* Nobody knows when in a stall a key came up. To take the latest moment would let auto-repeat
     * turn a tap into a slide, so take the earliest. */
    if (release && time - pacer_due(pacer) > stall)
        time = earliest(pacer, input.action);
    pacer->inputs[pacer->count] = input;
    pacer->times[pacer->count++] = time;
}

bool pacer_tick(Pacer *pacer, double now, Input inputs[PACER_INPUTS], size_t *count)
{
    double due = pacer_due(pacer);
    if (now < due)
        return false;
    pacer->ticks++;
    if (now - due > longest_catch_up) {
        pacer->origin = due = now;
        pacer->ticks = 0;
    }
    size_t kept = 0;
    *count = 0;
    for (size_t i = 0; i < pacer->count; i++) {
        if (pacer->times[i] <= due) {
            double early = floor((due - pacer->times[i]) * pacer->rate * TICK_PARTS);
            inputs[*count] = pacer->inputs[i];
            inputs[(*count)++].moment = (int)fmax(1, TICK_PARTS - early);
        } else {
            pacer->inputs[kept] = pacer->inputs[i];
            pacer->times[kept++] = pacer->times[i];
        }
    }
    pacer->count = kept;
    return true;
}
