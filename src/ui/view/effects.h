/* Flashes, trails, sparks, call-outs and sounds. They follow the game and never hold it up. */
#ifndef MINO_UI_VIEW_EFFECTS_H
#define MINO_UI_VIEW_EFFECTS_H

#include "ui/view/calls.h"

enum { EFFECTS_MAX = 96 };

typedef enum { EFFECT_NONE, EFFECT_LOCK, EFFECT_TRAIL, EFFECT_ROW } EffectType;

typedef struct {
    EffectType type;
    double start; /* 0 until it is first drawn */
    Piece piece;
    int number; /* the rows fallen, or the row cleared */
    int power;  /* of that row's clear */
} Effect;

/* All zero is none. */
typedef struct {
    Effect list[EFFECTS_MAX];
    int next; /* the oldest */
    Calls calls;
    bool muted;
    bool warned; /* of the stack's height, which has not come down since */

    /* The latest clear. Its power is its lines, or more if a call-out makes much of it. */
    int power;
    double struck; /* 0 until it is first drawn */
} Effects;

/* Drops all but what a game that has just started has called out. */
void effects_reset(Effects *effects);

void effects_hear(Effects *effects, App *app, Hook hook, const Game *game, const Event *event);
void effects_draw(Effects *effects, App *app, const Rules *rules, const Layout *layout);

/* Gives the call-outs a place beside the well. Without one they are drawn over it. */
void effects_draw_calls(Effects *effects, App *app, Box box);

/* Where to draw the well in this frame: a large clear knocks it down a little. */
Layout effects_knock(const Effects *effects, const App *app, Layout layout);

/* Sounds an alarm as a well's `danger` begins. */
void effects_warn(Effects *effects, App *app, float danger);

#endif
