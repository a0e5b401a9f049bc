/* Flashes, trails, sparks, call-outs and sounds. They follow the game and never hold it up. */
#ifndef MINO_UI_VIEW_EFFECTS_H
#define MINO_UI_VIEW_EFFECTS_H

#include "ui/view/view.h"

enum { EFFECTS_MAX = 96, CALLS_MAX = 3 };

typedef enum { EFFECT_NONE, EFFECT_LOCK, EFFECT_TRAIL, EFFECT_ROW } EffectType;

typedef struct {
    EffectType type;
    double start; /* 0 until it is first drawn */
    Piece piece;
    int number; /* the rows fallen, or the row cleared */
} Effect;

typedef struct {
    char text[2 * NAME_SIZE];
    double start; /* likewise */
} Call;

/* All zero is none. */
typedef struct {
    Effect list[EFFECTS_MAX];
    int next; /* the oldest */
    int call_count;
    Call calls[CALLS_MAX];
    bool muted;
    int64_t call_tick; /* those of one tick are shown together */
} Effects;

/* Drops all but what a game that has just started has called out. */
void effects_reset(Effects *effects);

void effects_hear(Effects *effects, App *app, Hook hook, const Game *game, const Event *event);
void effects_draw(Effects *effects, App *app, const Rules *rules, const Layout *layout);
void effects_draw_calls(Effects *effects, App *app, Box box);

#endif
