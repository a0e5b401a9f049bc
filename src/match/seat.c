#include "match/seat.h"

#include <stdlib.h>
#include <string.h>

/* What the engine's own part is taken to cost, in the scripts' steps. */
enum { TICK_WORK = 4, INPUT_WORK = 8, RELOAD_WORK = 200000 };

static void relay(void *context, Hook hook, const Game *game, const Event *event)
{
    Seat *seat = context;
    if (hook == ON_SEND && seat->sending) {
        Input message = {INPUT_MESSAGE, .seat = (int)event->number, .message = event->text};
        seat->mislaid |= !tape_add(&seat->outbox, 0, message);
    }
    if (!seat->silent && seat->watcher.hear)
        seat->watcher.hear(seat->watcher.context, hook, game, event);
}

static bool copy_text(const char **text)
{
    return !*text || (*text = strdup(*text));
}

bool seat_init(Seat *seat, const Setup *setup, Fault *fault)
{
    *seat = (Seat){.setup = *setup, .watcher = setup->watcher, .fork = -1};
    seat->setup.watcher = (Watcher){relay, seat};
    int copied = copy_text(&seat->setup.board);
    copied += copy_text(&seat->setup.board_name);
    copied += copy_text(&seat->setup.queue);
    return copied == 3 || out_of_memory(fault);
}

void seat_free_rulesets(Seat *seat, const Ruleset *keep)
{
    Notes *owned = &seat->owned;
    size_t count = owned->count;
    owned->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (owned->notes[i].ruleset == keep)
            owned->notes[owned->count++] = owned->notes[i];
        else
            ruleset_free((Ruleset *)owned->notes[i].ruleset);
    }
}

void seat_clear(Seat *seat)
{
    keyframes_cut(&seat->keyframes, -1, seat->at.game);
    ruleset_end(seat->at.game);
    seat_free_rulesets(seat, NULL);
    free(seat->owned.notes);
    history_clear(&seat->history);
    history_clear(&seat->undone);
    tape_clear(&seat->outbox);
    free((char *)seat->setup.board);
    free((char *)seat->setup.board_name);
    free((char *)seat->setup.queue);
}

const Ruleset *seat_ruleset(const Seat *seat)
{
    return seat->history.rulesets.notes[seat->at.rulesets_used - 1].ruleset;
}

static void move_to(Seat *seat, Cursor place)
{
    if (seat->at.game != place.game)
        keyframes_release(&seat->keyframes, seat->at.game);
    seat->at = place;
    seat->marker = (Marker){0};
}

static void open_outbox(Seat *seat)
{
    tape_cut(&seat->outbox, 0);
    seat->sending = true;
    seat->mislaid = false;
}

bool seat_post(Seat *seat, Fault *fault)
{
    Tape *sent = &seat->history.sent;
    for (size_t i = 0; i < seat->outbox.count && !seat->mislaid; i++)
        if (seat->at.sent++ == sent->count)
            seat->mislaid = !tape_add(sent, seat->at.tick, seat->outbox.inputs[i]);
    return !seat->mislaid || out_of_memory(fault);
}

static Game *start_game(Seat *seat, const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    open_outbox(seat);
    Game *game = ruleset_start(ruleset, setup, fault);
    seat->sending = false;
    return game;
}

bool seat_start(Seat *seat, const Ruleset *ruleset, Fault *fault)
{
    Game *game = start_game(seat, ruleset ? ruleset : seat->history.rulesets.notes[0].ruleset,
                            &seat->setup, fault);
    if (game)
        move_to(seat, (Cursor){game, .rulesets_used = 1});
    return game && (ruleset || (seat_post(seat, fault) && seat_run_reloads(seat, fault)));
}

bool seat_run_reloads(Seat *seat, Fault *fault)
{
    const Notes *rulesets = &seat->history.rulesets;
    while (seat->at.rulesets_used < rulesets->count &&
           rulesets->notes[seat->at.rulesets_used].tick <= seat->at.tick) {
        Cursor next = seat->at;
        Setup setup = seat->setup;
        setup.resume = next.game;
        setup.board = setup.queue = NULL;
        next.work += RELOAD_WORK;
        next.game = start_game(seat, rulesets->notes[next.rulesets_used++].ruleset, &setup, fault);
        if (!next.game)
            return false;
        move_to(seat, next);
        if (!seat_post(seat, fault))
            return false;
    }
    return true;
}

/* A replay's file does not hold these notes, so they are made when a tick first runs. */
static bool note_piece(Seat *seat)
{
    Notes *pieces = &seat->history.pieces;
    const Cursor *at = &seat->at;
    Note last = pieces->count ? pieces->notes[pieces->count - 1] : (Note){0};
    return at->game->locked <= last.value || at->tick <= last.tick || !game_piece(at->game) ||
           notes_add(pieces, (Note){.tick = at->tick, .value = at->game->locked});
}

bool seat_run_inputs(Seat *seat, Inputs inputs, Fault *fault)
{
    seat->at.tick++;
    open_outbox(seat);
    bool ran = game_step(seat->at.game, inputs.list, inputs.count);
    seat->sending = false;
    if (!ran)
        *fault = *seat->at.game->policy->fault;
    return ran && seat_post(seat, fault);
}

bool seat_run_tick(Seat *seat, Fault *fault)
{
    const Tape *tape = &seat->history.tape;
    Cursor *at = &seat->at;
    size_t first = at->inputs_used;
    while (at->inputs_used < tape->count && tape->ticks[at->inputs_used] == at->tick + 1)
        at->inputs_used++;
    size_t count = at->inputs_used - first;
    int64_t work = game_work(at->game);
    if (!seat_run_inputs(seat, (Inputs){count ? tape->inputs + first : NULL, count}, fault))
        return false;
    at->work += game_work(at->game) - work + TICK_WORK + INPUT_WORK * (int64_t)count;
    if (!seat_run_reloads(seat, fault))
        return false;
    if (!seat->twin)
        keyframes_offer(&seat->keyframes, at);
    return note_piece(seat) || out_of_memory(fault);
}

bool seat_approach(Seat *seat, int64_t tick, bool afresh, Fault *fault)
{
    const Keyframe *keyframe = keyframes_at(&seat->keyframes, tick);
    if (!afresh && seat->at.tick <= tick && (!keyframe || keyframe->cursor.tick <= seat->at.tick))
        return true;
    if (keyframe) {
        game_restore(keyframe->cursor.game, &keyframe->image);
        move_to(seat, keyframe->cursor);
    }
    seat->silent = true;
    bool fine = keyframe ? seat_run_reloads(seat, fault) : seat_start(seat, NULL, fault);
    seat->silent = false;
    return fine;
}

bool seat_run_until(Seat *seat, int64_t tick, Fault *fault)
{
    bool fine = true;
    seat->silent = true;
    while (fine && seat->at.tick < tick)
        fine = seat_run_tick(seat, fault);
    seat->silent = false;
    return fine;
}

bool seat_agrees(Seat *seat)
{
    const Cursor *at = &seat->at;
    const Note *seen = notes_at(&seat->history.checksums, at->tick);
    char mark = marks_at(&seat->history.marks, at->tick);
    return (!seen || seen->value == checksum_seen(at->game)) &&
           (mark == NO_MARK || mark == checksum_mark(&seat->marker, at->game, false));
}
