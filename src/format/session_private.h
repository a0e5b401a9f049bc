/* What session.c, session_run.c and session_play.c share. */
#ifndef MINO_FORMAT_SESSION_PRIVATE_H
#define MINO_FORMAT_SESSION_PRIVATE_H

#include "format/session.h"

struct Session {
    Setup setup; /* owns its texts; its watcher is `relay` */
    Watcher watcher;
    bool silent;

    History history;
    Notes owned;           /* the rule sets to free */
    const Ruleset *latest; /* from the last session_reload, or NULL */

    Game *game;
    int64_t tick;
    size_t inputs_used, rulesets_used; /* of the history's */

    History undone;        /* the history before the first of a run of undos */
    int64_t undone_locked; /* the pieces fixed in it; 0 if there is nothing to redo */

    bool jumped;    /* the keys that the game holds may not be those that the player does */
    int64_t edited; /* the tick that further edits may join, or 0 */
    int64_t differs;
    char practice[NAME_SIZE];
};

static inline bool out_of_memory(Fault *fault)
{
    return fault_set(fault, "out of memory");
}

/* Replaces the game with a new one, which goes on from `resume` unless that is NULL. */
bool session_start_game(Session *session, const Ruleset *ruleset, const Game *resume, Fault *fault);

/* Goes to tick 0 of the history, in a new game. */
bool session_run_start(Session *session, Fault *fault);

/* Runs the history's next tick, and the reloads that follow it. */
bool session_run_tick(Session *session, Fault *fault);

/* Runs those of the present tick's reloads that have not been run. */
bool session_run_reloads(Session *session, Fault *fault);

/* Runs silently up to a tick, from the present one or from the start. */
bool session_run_until(Session *session, int64_t tick, bool from_start, Fault *fault);

/* Records the game as it stands as that of the present tick, which is the last. */
bool session_note_checksum(Session *session, Fault *fault);

/* Empties the history, and starts it with these rules. If they fail to start, nothing changes. */
bool session_start_over(Session *session, const Ruleset *ruleset, Fault *fault);

void session_forget_undone(Session *session);

#endif
