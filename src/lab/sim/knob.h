/* What a flag or a sweep can set besides the rules: who plays, and how. */
#ifndef MINO_LAB_SIM_KNOB_H
#define MINO_LAB_SIM_KNOB_H

#include "bot/bot.h"

typedef enum {
    KNOB_BOT,
    KNOB_THINK,
    KNOB_HANDS,
    KNOB_REACTION,
    KNOB_JITTER,
    KNOB_PACE,
    KNOB_COUNT,
} Knob;

typedef const char *Knobs[KNOB_COUNT]; /* a text for each, or NULL */

extern const char *const knob_names[KNOB_COUNT];

/* The knob of this name, or KNOB_COUNT. */
Knob knob_find(const char *name);

/* Sets one option from its text, which it may keep. `rate` is the rules'. A fault starts with the
 * knob's name. */
bool knob_set(BotOptions *bot, Knob knob, const char *text, double rate, Fault *fault);
bool knobs_set(BotOptions *bot, const Knobs texts, double rate, Fault *fault);

/* After knobs_set, adds what the bot's file says and then, in a match, the usual pace. What does
 * not apply to this bot ends as 0. */
bool knobs_complete(BotOptions *bot, const Knobs texts, bool in_match, Fault *fault);

/* A lag, written as a rule file's delay; NULL is 0. A fault starts with "lag". */
bool lag_read(const char *text, double rate, int *ticks, Fault *fault);

#endif
