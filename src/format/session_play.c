/* Adding to a history, and taking back from it. */
#include "format/session_private.h"

static void cut_here(Session *session)
{
    if (session->tick < session->history.tape.length)
        session_set_practice(session, "the game was rewound");
    history_cut(&session->history, session->tick);
    session->history.rulesets.count = session->rulesets_used;
}

static bool change_rules(Session *session, const Ruleset *ruleset, Fault *fault)
{
    Notes *rulesets = &session->history.rulesets;
    if (rulesets->count > RELOADS_MAX)
        return fault_set(fault, "one game takes %d reloads at most: restart it", RELOADS_MAX);
    if (!notes_add(rulesets, (Note){.tick = session->tick, .ruleset = ruleset}))
        return out_of_memory(fault);
    if (!session_run_reloads(session, fault)) {
        rulesets->count--;
        return false;
    }
    session->jumped = true;
    session->edited = 0;
    return session_note_checksum(session, fault);
}

/* Makes the present tick the last, under the latest rules. */
static bool play_from_here(Session *session, Fault *fault)
{
    cut_here(session);
    return !session->latest || session->latest == session_ruleset(session) ||
           !game_running(session->game) || change_rules(session, session->latest, fault);
}

static bool record_input(Session *session, int64_t tick, Input input)
{
    if (input.type == INPUT_PLACE)
        session_set_practice(session, "a bot played");
    if (input.type == INPUT_PAINT || input.type == INPUT_NEXT) {
        session_set_practice(session, "the game was edited");
        session_forget_undone(session);
    }
    return tape_add(&session->history.tape, tick, input);
}

static bool record_tick(Session *session, const Input *inputs, size_t count)
{
    int64_t tick = session->tick + 1;
    Actions stale = session->jumped ? session->game->keys.held : 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions_have(stale, action) &&
            !record_input(session, tick, (Input){.type = INPUT_RELEASE, .action = action}))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!record_input(session, tick, inputs[i]))
            return false;
    session->history.tape.length = tick;
    session->jumped = false;
    return true;
}

bool session_step(Session *session, const Input *inputs, size_t count, Fault *fault)
{
    if (session->game->phase == PHASE_FAULT) {
        *fault = *session->game->policy->fault;
        return false;
    }
    if (!play_from_here(session, fault))
        return false;
    if (!game_running(session->game))
        return true;
    if (!record_tick(session, inputs, count))
        return out_of_memory(fault);
    int64_t locked = session->game->locked;
    bool ran = session_run_tick(session, fault);
    if (session->game->locked != locked)
        session_forget_undone(session);
    return session_note_checksum(session, fault) && ran;
}

bool session_play(Session *session, const Tape *tape, Fault *fault)
{
    size_t used = 0;
    for (int64_t tick = 1; tick <= tape->length && game_running(session->game); tick++) {
        size_t first = used;
        while (used < tape->count && tape->ticks[used] == tick)
            used++;
        if (!session_step(session, used > first ? tape->inputs + first : NULL, used - first, fault))
            return false;
    }
    return true;
}

bool session_edit(Session *session, Input input, Fault *fault)
{
    int64_t tick = session->tick;
    int64_t locked = session->game->locked;
    bool fine = false;
    if (tick > 0 && tick == session->edited && game_running(session->game))
        fine = (record_input(session, tick, input) || out_of_memory(fault)) &&
               session_run_until(session, tick, true, fault) &&
               session_note_checksum(session, fault);
    else
        fine = session_step(session, &input, 1, fault);
    /* An edit that joined a tick in which a piece was fixed would come before that. */
    session->edited = session->game->locked == locked ? session->tick : 0;
    return fine;
}

/* A game that has yet to begin, or has ended, has no position worth carrying over. */
static bool reload(Session *session, const Ruleset *ruleset, Fault *fault)
{
    if (session->game->phase == PHASE_FAULT &&
        !session_run_until(session, session->tick - 1, true, fault))
        return false;
    if (session->tick == 0)
        return session_start_over(session, ruleset, fault);
    if (session->game->phase == PHASE_OVER)
        return true;
    session->practice[0] = '\0';
    session_set_practice(session, "the rules were reloaded");
    cut_here(session);
    return change_rules(session, ruleset, fault);
}

bool session_reload(Session *session, Ruleset *ruleset, Fault *fault)
{
    if (!notes_add(&session->owned, (Note){.ruleset = ruleset})) {
        ruleset_free(ruleset);
        return out_of_memory(fault);
    }
    bool fine = reload(session, ruleset, fault);
    if (fine || session_ruleset(session) == ruleset) {
        session->latest = ruleset;
    } else {
        session->owned.count--;
        ruleset_free(ruleset);
    }
    return fine;
}

void session_take_over(Session *session)
{
    session->practice[0] = '\0';
    session_set_practice(session, "it began as a replay");
    cut_here(session);
    session->jumped = true;
    session->differs = -1;
}

/* ---- Undo and redo. */

bool session_can_undo(const Session *session)
{
    return session->game->locked > 0;
}

bool session_can_redo(const Session *session)
{
    return session->undone_locked > session->game->locked;
}

bool session_undo(Session *session, Fault *fault)
{
    if (!session_can_undo(session))
        return true;
    int64_t locked = session->game->locked;
    if (session->undone_locked == 0) {
        if (!history_copy(&session->undone, &session->history))
            return out_of_memory(fault);
        history_cut(&session->undone, session->tick);
        session->undone_locked = locked;
    }
    const Note *start = notes_at(&session->history.pieces, session->tick);
    if (start && start->value >= locked)
        start = notes_at(&session->history.pieces, start->tick - 1);
    session_set_practice(session, "a piece was undone");
    return session_seek(session, start ? start->tick : 0, fault) && play_from_here(session, fault);
}

bool session_redo(Session *session, Fault *fault)
{
    if (!session_can_redo(session))
        return true;
    History history = {0};
    if (!history_copy(&history, &session->undone))
        return out_of_memory(fault);
    int64_t tick = history.tape.length;
    for (size_t i = history.pieces.count; i-- > 0;)
        if (history.pieces.notes[i].value > session->game->locked)
            tick = history.pieces.notes[i].tick;

    History old = session->history;
    session->history = history;
    bool started = session_run_until(session, 0, true, fault);
    if (!started)
        session->history = old;
    history_clear(started ? &old : &history);
    return started && session_seek(session, tick, fault) && play_from_here(session, fault);
}
