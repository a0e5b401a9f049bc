/* Adding to a history, and taking back from it. */
#include "match/private.h"

static void cut_here(Match *match)
{
    if (match->tick < match->history.tape.length)
        match_set_practice(match, "the game was rewound");
    history_cut(&match->history, match->tick);
    match->history.rulesets.count = match->rulesets_used;
}

static bool change_rules(Match *match, const Ruleset *ruleset, Fault *fault)
{
    Notes *rulesets = &match->history.rulesets;
    if (rulesets->count > RELOADS_MAX)
        return fault_set(fault, "one game takes %d reloads at most: restart it", RELOADS_MAX);
    if (!notes_add(rulesets, (Note){.tick = match->tick, .ruleset = ruleset}))
        return out_of_memory(fault);
    if (!match_run_reloads(match, fault)) {
        rulesets->count--;
        return false;
    }
    match->jumped = true;
    match->edited = 0;
    return match_note_checksum(match, fault);
}

/* Makes the present tick the last, under the latest rules. */
static bool play_from_here(Match *match, Fault *fault)
{
    cut_here(match);
    return !match->latest || match->latest == match_ruleset(match, 0) ||
           !game_running(match->game) || change_rules(match, match->latest, fault);
}

static bool record_input(Match *match, int64_t tick, Input input)
{
    if (input.type == INPUT_PLACE)
        match_set_practice(match, "a bot played");
    if (input.type == INPUT_PAINT || input.type == INPUT_NEXT) {
        match_set_practice(match, "the game was edited");
        match_forget_undone(match);
    }
    return tape_add(&match->history.tape, tick, input);
}

static bool record_tick(Match *match, const Input *inputs, size_t count)
{
    int64_t tick = match->tick + 1;
    Actions stale = match->jumped ? match->game->keys.held : 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions_have(stale, action) &&
            !record_input(match, tick, (Input){.type = INPUT_RELEASE, .action = action}))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!record_input(match, tick, inputs[i]))
            return false;
    match->history.tape.length = tick;
    match->jumped = false;
    return true;
}

bool match_step(Match *match, const Input *inputs, size_t count, Fault *fault)
{
    if (match->game->phase == PHASE_FAULT) {
        *fault = *match->game->policy->fault;
        return false;
    }
    if (!play_from_here(match, fault))
        return false;
    if (!game_running(match->game))
        return true;
    if (!record_tick(match, inputs, count))
        return out_of_memory(fault);
    int64_t locked = match->game->locked;
    bool ran = match_run_tick(match, fault);
    if (match->game->locked != locked)
        match_forget_undone(match);
    return match_note_checksum(match, fault) && ran;
}

bool match_play(Match *match, const Tape *tape, Fault *fault)
{
    size_t used = 0;
    for (int64_t tick = 1; tick <= tape->length && game_running(match->game); tick++) {
        size_t first = used;
        while (used < tape->count && tape->ticks[used] == tick)
            used++;
        if (!match_step(match, used > first ? tape->inputs + first : NULL, used - first, fault))
            return false;
    }
    return true;
}

bool match_edit(Match *match, Input input, Fault *fault)
{
    int64_t tick = match->tick;
    int64_t locked = match->game->locked;
    bool fine = false;
    if (tick > 0 && tick == match->edited && game_running(match->game))
        fine = (record_input(match, tick, input) || out_of_memory(fault)) &&
               match_run_until(match, tick, true, fault) && match_note_checksum(match, fault);
    else
        fine = match_step(match, &input, 1, fault);
    /* An edit that joined a tick in which a piece was fixed would come before that. */
    match->edited = match->game->locked == locked ? match->tick : 0;
    return fine;
}

/* A game that has yet to begin, or has ended, has no position worth carrying over. */
static bool reload(Match *match, const Ruleset *ruleset, Fault *fault)
{
    if (match->game->phase == PHASE_FAULT && !match_run_until(match, match->tick - 1, true, fault))
        return false;
    if (match->tick == 0)
        return match_start_over(match, ruleset, fault);
    if (match->game->phase == PHASE_OVER)
        return true;
    match->practice[0] = '\0';
    match_set_practice(match, "the rules were reloaded");
    cut_here(match);
    return change_rules(match, ruleset, fault);
}

bool match_reload(Match *match, Ruleset *ruleset, Fault *fault)
{
    if (!notes_add(&match->owned, (Note){.ruleset = ruleset})) {
        ruleset_free(ruleset);
        return out_of_memory(fault);
    }
    bool fine = reload(match, ruleset, fault);
    if (fine || match_ruleset(match, 0) == ruleset) {
        match->latest = ruleset;
    } else {
        match->owned.count--;
        ruleset_free(ruleset);
    }
    return fine;
}

void match_take_over(Match *match)
{
    match->practice[0] = '\0';
    match_set_practice(match, "it began as a replay");
    cut_here(match);
    match->jumped = true;
    match->differs = -1;
}

/* ---- Undo and redo. */

bool match_can_undo(const Match *match)
{
    return match->game->locked > 0;
}

bool match_can_redo(const Match *match)
{
    return match->undone_locked > match->game->locked;
}

bool match_undo(Match *match, Fault *fault)
{
    if (!match_can_undo(match))
        return true;
    int64_t locked = match->game->locked;
    if (match->undone_locked == 0) {
        if (!history_copy(&match->undone, &match->history))
            return out_of_memory(fault);
        history_cut(&match->undone, match->tick);
        match->undone_locked = locked;
    }
    const Note *start = notes_at(&match->history.pieces, match->tick);
    if (start && start->value >= locked)
        start = notes_at(&match->history.pieces, start->tick - 1);
    match_set_practice(match, "a piece was undone");
    return match_seek(match, start ? start->tick : 0, fault) && play_from_here(match, fault);
}

bool match_redo(Match *match, Fault *fault)
{
    if (!match_can_redo(match))
        return true;
    History history = {0};
    if (!history_copy(&history, &match->undone))
        return out_of_memory(fault);
    int64_t tick = history.tape.length;
    for (size_t i = history.pieces.count; i-- > 0;)
        if (history.pieces.notes[i].value > match->game->locked)
            tick = history.pieces.notes[i].tick;

    History old = match->history;
    match->history = history;
    bool started = match_run_until(match, 0, true, fault);
    if (!started)
        match->history = old;
    history_clear(started ? &old : &history);
    return started && match_seek(match, tick, fault) && play_from_here(match, fault);
}
