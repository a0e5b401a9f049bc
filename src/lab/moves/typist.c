#include "lab/moves/typist.h"

#include "format/input_text.h"

#include <stdlib.h>

enum { PATIENCE = 20000 }; /* ticks, for anything that should happen by itself */

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    (void)game;
    Typist *typist = context;
    if (hook == ON_FIX && !typist->fixed) {
        typist->fixed = true;
        typist->piece = event->piece;
    }
}

bool typist_start(Typist *typist, const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    *typist = (Typist){.game = ruleset_start(ruleset, setup, fault)};
    if (typist->game)
        typist->game->watcher = (Watcher){hear, typist};
    return typist->game;
}

void typist_clear(Typist *typist)
{
    ruleset_end(typist->game);
    tape_clear(&typist->tape);
    *typist = (Typist){0};
}

bool typist_fine(const Typist *typist, Fault *fault)
{
    if (typist->out_of_memory)
        return fault_set(fault, "out of memory");
    if (typist->game->phase == PHASE_FAULT)
        *fault = *typist->game->policy->fault;
    return typist->game->phase != PHASE_FAULT;
}

void typist_mark(Typist *typist, Bookmark *mark)
{
    typist->out_of_memory |= !game_save(typist->game, &mark->image);
    mark->inputs = typist->tape.count;
    mark->ticks = typist->tape.length;
}

void typist_return(Typist *typist, const Bookmark *mark)
{
    if (typist->out_of_memory || typist->game->phase == PHASE_FAULT)
        return;
    game_restore(typist->game, &mark->image);
    typist->tape.count = mark->inputs;
    typist->tape.length = mark->ticks;
    typist->fixed = false;
}

static bool running(const Typist *typist)
{
    return game_running(typist->game) && !typist->out_of_memory;
}

static bool in_play(const Typist *typist)
{
    return running(typist) && game_piece(typist->game) && !typist->fixed;
}

static bool offers(const Typist *typist, Action key)
{
    return actions_have(typist->game->rules->actions, key);
}

static void add(Typist *typist, InputType type, Action key)
{
    Input input = {.type = type, .action = key};
    typist->out_of_memory |= !tape_add(&typist->tape, typist->tape.length + 1, input);
}

/* Runs a tick, with Down held or not, in which a key is tapped unless it is ACTION_COUNT. */
static void tick(Typist *typist, bool down, Action key)
{
    size_t cursor = typist->tape.count;
    if (offers(typist, ACTION_DOWN) && down != actions_have(typist->game->keys.held, ACTION_DOWN))
        add(typist, down ? INPUT_PRESS : INPUT_RELEASE, ACTION_DOWN);
    if (key != ACTION_COUNT) {
        add(typist, INPUT_PRESS, key);
        add(typist, INPUT_RELEASE, key);
    }
    typist->tape.length++;
    size_t count = typist->tape.count - cursor;
    game_step(typist->game, count ? &typist->tape.inputs[cursor] : NULL, count);
}

bool typist_await(Typist *typist)
{
    for (int left = PATIENCE; left > 0 && running(typist) && !game_piece(typist->game); left--)
        tick(typist, false, ACTION_COUNT);
    typist->fixed = false;
    return in_play(typist);
}

void typist_wait(Typist *typist, int ticks)
{
    for (; ticks > 0 && in_play(typist); ticks--)
        tick(typist, false, ACTION_COUNT);
}

void typist_tap(Typist *typist, Action key)
{
    if (in_play(typist))
        tick(typist, false, key);
}

static bool is_above(const Typist *typist, int y)
{
    return in_play(typist) && typist->game->piece.y > y && !typist->game->resting;
}

/* Holding Down is short to write, and tapping it cannot overshoot. */
void typist_sink(Typist *typist, int y)
{
    const Game *game = typist->game;
    Speed speed = game->pace.soft_drop;
    bool exact = speed.rows <= speed.ticks || y <= game_ghost(game).y;
    bool taps = game->rules->soft_drop.tap && offers(typist, ACTION_DOWN) &&
                (!exact || game->piece.y - y <= 2);
    for (int left = PATIENCE; left > 0 && is_above(typist, y); left--)
        tick(typist, !taps, taps ? ACTION_DOWN : ACTION_COUNT);
}

static bool settle(Typist *typist)
{
    const Game *game = typist->game;
    for (int left = PATIENCE; left > 0 && typist->fixed && running(typist); left--)
        if (game->keys.held || (game->phase == PHASE_CLEARING && game->pending.chain))
            tick(typist, false, ACTION_COUNT);
        else
            break;
    return typist->fixed && game->phase != PHASE_FAULT;
}

bool typist_fix(Typist *typist)
{
    if (offers(typist, ACTION_DROP))
        typist_tap(typist, ACTION_DROP);
    for (int left = PATIENCE; left > 0 && in_play(typist); left--)
        tick(typist, true, ACTION_COUNT);
    return settle(typist);
}

bool typist_place(Typist *typist, const Piece *piece)
{
    game_step(typist->game, &(Input){.type = INPUT_PLACE, .piece = *piece}, 1);
    return settle(typist);
}

char *typist_text(const Typist *typist)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        tape_write(&typist->tape, typist->game->rules, 1, typist->tape.length, out);
        fclose(out);
    }
    return text;
}
