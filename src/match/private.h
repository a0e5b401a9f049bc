/* What match.c, match_run.c and match_play.c share. */
#ifndef MINO_MATCH_PRIVATE_H
#define MINO_MATCH_PRIVATE_H

#include "match/match.h"

struct Match {
    Setup setup; /* owns its texts; its watcher is `relay` */
    Watcher watcher;
    bool silent;

    History history;
    Notes owned;           /* the rule sets to free */
    const Ruleset *latest; /* from the last match_reload, or NULL */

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
bool match_start_game(Match *match, const Ruleset *ruleset, const Game *resume, Fault *fault);

/* Goes to tick 0 of the history, in a new game. */
bool match_run_start(Match *match, Fault *fault);

/* Runs the history's next tick, and the reloads that follow it. */
bool match_run_tick(Match *match, Fault *fault);

/* Runs those of the present tick's reloads that have not been run. */
bool match_run_reloads(Match *match, Fault *fault);

/* Runs silently up to a tick, from the present one or from the start. */
bool match_run_until(Match *match, int64_t tick, bool from_start, Fault *fault);

/* Records the game as it stands as that of the present tick, which is the last. */
bool match_note_checksum(Match *match, Fault *fault);

/* Empties the history, and starts it with these rules. If they fail to start, nothing changes. */
bool match_start_over(Match *match, const Ruleset *ruleset, Fault *fault);

void match_forget_undone(Match *match);

#endif
