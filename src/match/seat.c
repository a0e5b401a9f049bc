/* Running a history as it stands: again from its start, or to watch or verify it. */
#include "match/private.h"

#include <inttypes.h>

bool match_start_game(Match *match, const Ruleset *ruleset, const Game *resume, Fault *fault)
{
    Setup setup = match->setup;
    if (resume) {
        setup.resume = resume;
        setup.board = setup.queue = NULL;
    }
    Game *game = ruleset_start(ruleset, &setup, fault);
    if (!game)
        return false;
    if (match->game)
        ruleset_end(match->game);
    match->game = game;
    return true;
}

bool match_run_reloads(Match *match, Fault *fault)
{
    const Notes *rulesets = &match->history.rulesets;
    for (; match->rulesets_used < rulesets->count; match->rulesets_used++) {
        const Note *next = &rulesets->notes[match->rulesets_used];
        if (next->tick > match->tick)
            break;
        if (!match_start_game(match, next->ruleset, match->game, fault))
            return false;
    }
    return true;
}

bool match_run_start(Match *match, Fault *fault)
{
    if (!match_start_game(match, match->history.rulesets.notes[0].ruleset, NULL, fault))
        return false;
    match->tick = 0;
    match->inputs_used = 0;
    match->rulesets_used = 1;
    return match_run_reloads(match, fault);
}

/* A replay's file does not hold these notes, so they are made when a tick first runs. */
static bool note_piece(Match *match)
{
    Notes *pieces = &match->history.pieces;
    const Game *game = match->game;
    Note last = pieces->count ? pieces->notes[pieces->count - 1] : (Note){0};
    return game->locked <= last.value || match->tick <= last.tick || !game_piece(game) ||
           notes_add(pieces, (Note){.tick = match->tick, .value = game->locked});
}

bool match_run_tick(Match *match, Fault *fault)
{
    const Tape *tape = &match->history.tape;
    size_t first = match->inputs_used;
    match->tick++;
    while (match->inputs_used < tape->count && tape->ticks[match->inputs_used] == match->tick)
        match->inputs_used++;
    size_t count = match->inputs_used - first;
    if (!game_step(match->game, count ? tape->inputs + first : NULL, count)) {
        *fault = *match->game->policy->fault;
        return false;
    }
    return match_run_reloads(match, fault) && (note_piece(match) || out_of_memory(fault));
}

bool match_run_until(Match *match, int64_t tick, bool from_start, Fault *fault)
{
    match->silent = true;
    bool fine = !from_start || match_run_start(match, fault);
    while (fine && match->tick < tick)
        fine = match_run_tick(match, fault);
    match->silent = false;
    return fine;
}

/* ---- Watching. */

static void compare_checksum(Match *match)
{
    const Note *recorded = notes_at(&match->history.checksums, match->tick);
    if ((match->differs < 0 || match->tick < match->differs) && recorded &&
        recorded->value != history_checksum(match->game))
        match->differs = match->tick;
}

bool match_advance(Match *match, Fault *fault)
{
    if (match->tick >= match->history.tape.length)
        return true;
    bool fine = match_run_tick(match, fault);
    compare_checksum(match);
    return fine;
}

bool match_seek(Match *match, int64_t tick, Fault *fault)
{
    int64_t length = match->history.tape.length;
    tick = tick < 0 ? 0 : tick > length ? length : tick;
    match->jumped = true;
    match->edited = 0;
    return match_run_until(match, tick, tick < match->tick, fault);
}

int64_t match_piece_start(const Match *match)
{
    const Note *start = notes_at(&match->history.pieces, match->tick - 1);
    return start ? start->tick : 0;
}

bool match_verify(Match *match, Fault *fault)
{
    match->differs = -1;
    bool fine = match_seek(match, 0, fault);
    if (fine)
        compare_checksum(match);
    while (fine && match->differs < 0 && match->tick < match->history.tape.length)
        fine = match_advance(match, fault);
    if (match->differs < 0)
        return fine;
    return fault_set(fault, "the game differs from the recording at tick %" PRId64 "%s%s",
                     match->differs, fine ? "" : "\n", fine ? "" : fault->message);
}

int64_t match_differs(const Match *match)
{
    return match->differs;
}
