/* A hand on the keys. It makes one stroke at a time, at a limited rate. The same code drives the
 * real game and the copies in which strokes are tried out, so the two agree unless the hand errs.
 *
 * A stroke is chosen first and comes a little later. A hand that errs is late by a random number of
 * ticks, and sets out early by the mean of that, so it is on time on average. It is as late
 * to end a tap of a side, which may then repeat. */
#ifndef MINO_BOT_HAND_H
#define MINO_BOT_HAND_H

#include "bot/bot.h"

#define NO_KEY ACTION_COUNT
#define SIDES (1U << ACTION_LEFT | 1U << ACTION_RIGHT)

typedef enum { UNTIL_NOW, UNTIL_SHIFT, UNTIL_WALL, UNTIL_REST, UNTIL_FIXED, UNTIL_ENTRY } Until;

/* A key, and how long it stays down. With NO_KEY the hand just waits. */
typedef struct {
    Action key;
    Until until;
    Actions kept; /* stay down until the next stroke; but once a piece is in play, only a side */
} Stroke;

#define NO_STROKE ((Stroke){.key = NO_KEY})

typedef struct {
    double interval; /* ticks from one press to the next */
    double lag;      /* by how many a stroke is late, on average */
    bool errs;       /* or else each is late by just that */
    double free_at;  /* the first tick in which it may set out to press again */
    Actions down;
    Stroke stroke; /* the one under way, or the last */
    int64_t due;   /* the tick in which that comes, or 0 once it has */
    int64_t lifts; /* with a side that was only tapped still down: the tick in which it comes up */
    int column;    /* of the piece, as it began */
} Hand;

/* `jitter` is the standard deviation of a stroke's timing, in ticks like `interval`. */
Hand hand_new(double interval, double jitter);

/* The direction that stays down under the piece in play, or NO_KEY. */
Action hand_side(const Hand *hand, const Game *game);

/* Whether a stroke can begin in the next tick. Between pieces, and with a side down, that may be
 * before the hand is free: a press then waits its turn. */
bool hand_ready(const Hand *hand, const Game *game);

/* The last tick up to which the hand only waits to be free, if the game stands still meanwhile. */
int64_t hand_rests_until(const Hand *hand);

/* Each adds inputs for the next tick: to begin a stroke, to carry on, or to let go of all keys. It
 * is too late then to stop a press that is on its way, which becomes a tap. */
void hand_begin(Hand *hand, const Game *game, Stroke stroke, BotInputs *inputs);
void hand_go_on(Hand *hand, const Game *game, BotInputs *inputs);
void hand_let_go(Hand *hand, BotInputs *inputs);

#endif
