/* A game and its history. Going back re-runs the history from the start in a new Lua state, which
 * restores everything, the scripts' own variables included.
 *
 * A session stands at some tick of its history: at the end while it is played, anywhere while it is
 * watched. A function that returns false sets the fault, and leaves a game that can be shown. */
#ifndef MINO_FORMAT_SESSION_H
#define MINO_FORMAT_SESSION_H

#include "format/history.h"

typedef struct Session Session;

/* Starts a game. The rule set stays the caller's and outlives the session. The setup is copied, and
 * has no `resume`. Its watcher hears each tick that is played, and none that is re-run. */
Session *session_new(const Ruleset *ruleset, const Setup *setup, Fault *fault);

/* A session at tick 0 of a history, which it takes with its rule sets, even if it fails. */
Session *session_open(History *history, const Setup *setup, Fault *fault);

void session_free(Session *session);

/* Forgets the history, and starts over with this seed under the rules now in force. */
bool session_restart(Session *session, uint64_t seed, Fault *fault);

void session_watch(Session *session, Watcher watcher);

/* These change with any call that takes a Session that is not const: do not keep them. Only the
 * session steps the game. */
Game *session_game(const Session *session);
const Ruleset *session_ruleset(const Session *session);
const Setup *session_setup(const Session *session);
const History *session_history(const Session *session);
const Tape *session_tape(const Session *session); /* its `length` is that of the history */

int64_t session_tick(const Session *session);

/* ---- Playing. Each of these drops what the history has after the present tick. If that drops
 * the last session_reload, it is done again here, so going back never brings old rules back. */

/* As game_step, and records the tick. After a jump (undo, redo, seek, reload, take over) it first
 * releases the keys that were held then, so that none stays down by itself. */
bool session_step(Session *session, const Input *inputs, size_t count, Fault *fault);

/* Plays all of a tape's ticks, or until the game is over. */
bool session_play(Session *session, const Tape *tape, Fault *fault);

/* Makes an INPUT_PAINT or INPUT_NEXT show at once, while a run of edits takes at most one tick. */
bool session_edit(Session *session, Input input, Fault *fault);

/* Goes on under other rules, from this position or, if a hook has failed, from the tick before.
 * At tick 0 the game starts afresh; one that is over gets them at the next restart or undo.
 * The session owns the rule set from now on, and frees it on failure. */
bool session_reload(Session *session, Ruleset *ruleset, Fault *fault);

/* Makes the present tick of a replay the end of its history, to play on from there. */
void session_take_over(Session *session);

/* Undo goes back to when the last piece fixed came into play. What it takes back can be redone
 * until another piece is fixed. Each does nothing if it can't. */
bool session_can_undo(const Session *session);
bool session_can_redo(const Session *session);
bool session_undo(Session *session, Fault *fault);
bool session_redo(Session *session, Fault *fault);

/* ---- Watching. These leave the history as it is. */

/* Plays the history's next tick, if there is one, for the watcher to hear. */
bool session_advance(Session *session, Fault *fault);

/* Goes silently to a tick, or to the nearer end of the history. */
bool session_seek(Session *session, int64_t tick, Fault *fault);

/* The last tick before the present one in which a fixed piece's successor came into play, or 0. */
int64_t session_piece_start(const Session *session);

/* Runs the whole history, and stops at the first tick whose state is not the one recorded. */
bool session_verify(Session *session, Fault *fault);

/* The first tick that session_advance or session_verify has found to differ, or -1. */
int64_t session_differs(const Session *session);

/* ---- Records. */

/* Why this game sets no record, in words that follow "No record: "; NULL if it may set one. The
 * session itself notices a given board or queue, placements, edits, undo, reloads and taking over.
 */
const char *session_practice(const Session *session);

/* Adds a reason that only the caller knows: "a bot played". It lasts until a restart. */
void session_set_practice(Session *session, const char *reason);

#endif
