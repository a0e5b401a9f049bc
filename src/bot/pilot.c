#include "bot/pilot.h"

#include "bot/cockpit.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

/* What decides whether inputs that were meant for one tick do the same in a later one. */
typedef struct {
    Phase phase;
    int64_t spawns;
    Piece piece;
    int top;
    Row rows[BOARD_MAX_ROWS];
} Stance;

struct Pilot {
    Cockpit *cockpit;
    const Match *match;
    int seat;
    bool asked;    /* and the answer has not been taken */
    int64_t tick;  /* of the match at that time, */
    Stance stance; /* and of the game */
};

Pilot *pilot_new(const Match *match, int seat, const BotOptions *options, Fault *fault)
{
    Pilot *pilot = calloc(1, sizeof *pilot);
    if (!pilot) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    pilot->match = match;
    pilot->seat = seat;
    if ((pilot->cockpit = cockpit_new(match, seat, options, fault)))
        return pilot;
    free(pilot);
    return NULL;
}

void pilot_free(Pilot *pilot)
{
    if (pilot)
        cockpit_free(pilot->cockpit);
    free(pilot);
}

static void note_stance(Stance *stance, const Game *game)
{
    stance->phase = game->phase;
    stance->spawns = game->spawns;
    stance->piece = game->piece;
    stance->top = game->board.top;
    memcpy(stance->rows, game->board.rows, (size_t)stance->top * sizeof(Row));
}

static bool stands_alike(const Stance *then, const Game *now)
{
    return then->phase == now->phase && then->spawns == now->spawns &&
           memcmp(&then->piece, &now->piece, sizeof now->piece) == 0 &&
           then->top == now->board.top &&
           memcmp(then->rows, now->board.rows, (size_t)then->top * sizeof(Row)) == 0;
}

/* A late move holds while nothing has changed. Otherwise a bot would never move where frames are
 * slow: ticks then come in twos, and its answer to the first is always late. */
static bool is_stale(const Pilot *pilot, const Thought *thought)
{
    return thought->status == BOT_READY && pilot->tick != match_tick(pilot->match) &&
           (thought->inputs.count == 0 ||
            !stands_alike(&pilot->stance, match_game(pilot->match, pilot->seat)));
}

static void ask(Pilot *pilot, bool withdrawn)
{
    pilot->asked = true;
    pilot->tick = match_tick(pilot->match);
    note_stance(&pilot->stance, match_game(pilot->match, pilot->seat));
    cockpit_ask(pilot->cockpit, withdrawn);
}

/* An answer that holds for the next tick, or NULL while the bot is at work. */
static const Thought *hear(Pilot *pilot, double patience)
{
    double deadline = clock_now() + patience;
    if (!pilot->asked)
        ask(pilot, false);
    const Thought *thought = cockpit_hear(pilot->cockpit, patience);
    if (!thought || !is_stale(pilot, thought))
        return thought;
    ask(pilot, thought->inputs.count > 0);
    return cockpit_hear(pilot->cockpit, deadline - clock_now());
}

void pilot_ask(Pilot *pilot)
{
    hear(pilot, 0);
}

BotStatus pilot_poll(Pilot *pilot, double patience, BotInputs *inputs, Fault *fault)
{
    const Thought *thought = hear(pilot, patience);
    if (!thought)
        return BOT_THINKING;
    pilot->asked = false;
    *inputs = thought->inputs;
    if (thought->status != BOT_READY)
        *fault = thought->fault;
    return thought->status;
}
