/* A hand on the keys. It makes one stroke at a time, at a limited rate. The same code drives the
 * real game and the copies in which strokes are tried out, so the two agree. */
#ifndef MINO_BOT_HAND_H
#define MINO_BOT_HAND_H

#include "bot/bot.h"

#define NO_KEY ACTION_COUNT

typedef enum { UNTIL_NOW, UNTIL_WALL, UNTIL_REST, UNTIL_FIXED } Until;

/* A key, and how long it stays down. With NO_KEY the hand just waits. */
typedef struct {
    Action key;
    Until until;
} Stroke;

typedef struct {
    double interval; /* ticks from one press to the next */
    double free_at;  /* the first tick in which it may press again */
    Stroke stroke;   /* the one under way, or {NO_KEY, UNTIL_NOW} */
} Hand;

#define NO_STROKE ((Stroke){NO_KEY, UNTIL_NOW})

/* Whether a stroke can begin in the next tick. A piece is in play. */
bool hand_ready(const Hand *hand, const Game *game);

/* Each adds inputs for the next tick: to begin a stroke, to carry on, or to let go of the key. */
void hand_begin(Hand *hand, const Game *game, Stroke stroke, BotInputs *inputs);
void hand_go_on(Hand *hand, const Game *game, BotInputs *inputs);
void hand_let_go(Hand *hand, BotInputs *inputs);

#endif
