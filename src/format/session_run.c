/* Running a history as it stands: again from its start, or to watch or verify it. */
#include "format/session_private.h"

#include <inttypes.h>

bool session_start_game(Session *session, const Ruleset *ruleset, const Game *resume, Fault *fault)
{
    Setup setup = session->setup;
    if (resume) {
        setup.resume = resume;
        setup.board = setup.queue = NULL;
    }
    Game *game = ruleset_start(ruleset, &setup, fault);
    if (!game)
        return false;
    if (session->game)
        ruleset_end(session->game);
    session->game = game;
    return true;
}

bool session_run_reloads(Session *session, Fault *fault)
{
    const Notes *rulesets = &session->history.rulesets;
    for (; session->rulesets_used < rulesets->count; session->rulesets_used++) {
        const Note *next = &rulesets->notes[session->rulesets_used];
        if (next->tick > session->tick)
            break;
        if (!session_start_game(session, next->ruleset, session->game, fault))
            return false;
    }
    return true;
}

bool session_run_start(Session *session, Fault *fault)
{
    if (!session_start_game(session, session->history.rulesets.notes[0].ruleset, NULL, fault))
        return false;
    session->tick = 0;
    session->inputs_used = 0;
    session->rulesets_used = 1;
    return session_run_reloads(session, fault);
}

/* A replay's file does not hold these notes, so they are made when a tick first runs. */
static bool note_piece(Session *session)
{
    Notes *pieces = &session->history.pieces;
    const Game *game = session->game;
    Note last = pieces->count ? pieces->notes[pieces->count - 1] : (Note){0};
    return game->locked <= last.value || session->tick <= last.tick || !game_piece(game) ||
           notes_add(pieces, (Note){.tick = session->tick, .value = game->locked});
}

bool session_run_tick(Session *session, Fault *fault)
{
    const Tape *tape = &session->history.tape;
    size_t first = session->inputs_used;
    session->tick++;
    while (session->inputs_used < tape->count && tape->ticks[session->inputs_used] == session->tick)
        session->inputs_used++;
    size_t count = session->inputs_used - first;
    if (!game_step(session->game, count ? tape->inputs + first : NULL, count)) {
        *fault = *session->game->policy->fault;
        return false;
    }
    return session_run_reloads(session, fault) && (note_piece(session) || out_of_memory(fault));
}

bool session_run_until(Session *session, int64_t tick, bool from_start, Fault *fault)
{
    session->silent = true;
    bool fine = !from_start || session_run_start(session, fault);
    while (fine && session->tick < tick)
        fine = session_run_tick(session, fault);
    session->silent = false;
    return fine;
}

/* ---- Watching. */

static void compare_checksum(Session *session)
{
    const Note *recorded = notes_at(&session->history.checksums, session->tick);
    if ((session->differs < 0 || session->tick < session->differs) && recorded &&
        recorded->value != history_checksum(session->game))
        session->differs = session->tick;
}

bool session_advance(Session *session, Fault *fault)
{
    if (session->tick >= session->history.tape.length)
        return true;
    bool fine = session_run_tick(session, fault);
    compare_checksum(session);
    return fine;
}

bool session_seek(Session *session, int64_t tick, Fault *fault)
{
    int64_t length = session->history.tape.length;
    tick = tick < 0 ? 0 : tick > length ? length : tick;
    session->jumped = true;
    session->edited = 0;
    return session_run_until(session, tick, tick < session->tick, fault);
}

int64_t session_piece_start(const Session *session)
{
    const Note *start = notes_at(&session->history.pieces, session->tick - 1);
    return start ? start->tick : 0;
}

bool session_verify(Session *session, Fault *fault)
{
    session->differs = -1;
    bool fine = session_seek(session, 0, fault);
    if (fine)
        compare_checksum(session);
    while (fine && session->differs < 0 && session->tick < session->history.tape.length)
        fine = session_advance(session, fault);
    if (session->differs < 0)
        return fine;
    return fault_set(fault, "the game differs from the recording at tick %" PRId64 "%s%s",
                     session->differs, fine ? "" : "\n", fine ? "" : fault->message);
}

int64_t session_differs(const Session *session)
{
    return session->differs;
}
